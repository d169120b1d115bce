import math

import numpy as np
import pytest

from etude.robot_config.config import load_config
from etude.robots.guard import Ending, GuardedMove
from etude.robots.kinematics import Chain, rotation, turn_between
from etude.robots.pr2.supervisor import InsaneController, Limits, Request, Supervisor
from etude.robots.servo import STIFFNESS, TURN_SPEED, ArmState
from etude.robots.sim.pr2_model import description

CHAIN = Chain(description(), "torso_lift_link", "l_gripper_tool_frame")
LIMITS = load_config().pr2.guard.model_dump()
OUT = np.array([0.5, 0.3, 1.3, -1.7, 3.3, -1.2, 1.9])
STILL = np.zeros(7)
FORWARD = GuardedMove((0.15, 0.0, 0.0), 0.1, 40, relative=True)


class Arm:
    """Unless it is stuck, it is at each target a period later, but for the lead that friction would take up."""

    def __init__(self, **limits):
        self.seconds, self.joints, self.desired, self.is_stuck = 100.0, OUT, OUT, False
        self.supervisor = Supervisor(Limits(**LIMITS | limits), CHAIN, lambda: self.seconds)
        self.cells, self.samples, self.is_heard, self.outcomes = [9000] + [2000] * 43, [(0.0, 0.0, 9.8)], True, []
        self.run(0.06)

    def begin(self, move, orientation=()):
        self.supervisor.begin(Request(move, orientation, self.outcomes.append))

    def run(self, seconds):
        for _ in range(round(seconds * 100)):
            self.seconds += 0.01
            if self.is_heard:
                self.supervisor.beat()
            if self.cells:
                self.supervisor.note_pressure(self.seconds, self.cells)
            if self.samples:
                self.supervisor.note_accelerations(self.seconds, self.samples)
            state = ArmState(self.joints, STILL, self.desired, STILL)
            self.waypoints = self.supervisor.step(self.seconds, state, state.efforts())
            self.desired = self.waypoints[0].joints
            self.joints = self.joints if self.is_stuck else self.desired

    def travelled(self):
        return CHAIN.place(self.joints).position - CHAIN.place(OUT).position

    def effort(self):
        return np.abs(STIFFNESS * (self.desired - self.joints)).max()


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        (GuardedMove((0.1, 0, 0), 0.3, 40, relative=True), "speed limit"),
        (GuardedMove((0.1, 0, 0), 0.0, 40, relative=True), "speed limit"),
        (GuardedMove((0.1, 0, 0), 0.1, 61, relative=True), "force limit"),
        (GuardedMove((0.1, 0, 0), 0.1, math.nan, relative=True), "force limit"),
        (GuardedMove((0.8, 0, 0), 0.1, 40, relative=True), "reach"),
        (GuardedMove((0.1, 0, 0), 0.1, 40), "reach"),
        (GuardedMove((0.6, math.nan, 0), 0.1, 40), "reach"),
    ],
)
def test_a_goal_beyond_the_limits_is_refused_before_any_motion(move, reason):
    arm = Arm()
    arm.begin(move)
    arm.run(0.5)
    assert reason in arm.outcomes[0]
    assert not arm.travelled().any()


def test_an_arm_found_out_of_reach_may_come_back_but_go_no_further():
    arm = Arm(reach_low=(0.9, -0.9, -0.7))
    for step in (-0.05, 0.05):
        arm.begin(GuardedMove((step, 0, 0), 0.1, 40, relative=True))
        arm.run(1)
    assert "reach" in arm.outcomes[0]
    assert arm.outcomes[1] == Ending.TRAVEL


def pushing_arm():
    arm = Arm()
    arm.is_stuck = True
    arm.begin(GuardedMove((0.1, 0, 0), 0.001, 40, relative=True))
    arm.run(2)
    return arm


def test_when_the_heartbeat_stops_the_arm_stops_pushing():
    arm = pushing_arm()
    arm.is_heard = False
    arm.run(0.9)
    assert arm.effort() > 1
    arm.run(0.2)
    assert (arm.effort(), arm.outcomes) == (0, ["the heartbeat stopped"])


def test_each_trajectory_ends_where_the_arm_is_so_a_guard_that_dies_leaves_no_push():
    arm = pushing_arm()
    assert arm.effort() > 1
    assert (arm.waypoints[-1].joints == arm.joints).all()
    assert arm.waypoints[-1].seconds <= 0.5


def test_while_halted_the_setpoint_follows_the_limp_arm():
    arm = Arm()
    arm.begin(FORWARD)
    arm.run(0.5)
    arm.supervisor.note_halted(True)
    arm.joints, arm.is_stuck = OUT + 0.3, True
    arm.run(0.1)
    arm.supervisor.note_halted(False)
    arm.run(1)
    assert (arm.effort(), arm.outcomes) == (0, ["the run-stop is pressed"])


def test_a_restarted_controller_is_not_sent_its_old_setpoint():
    arm = Arm()
    arm.seconds, arm.joints, arm.desired = arm.seconds + 0.6, OUT + 0.002, OUT + 0.002
    arm.run(0.01)
    assert (arm.desired == OUT + 0.002).all()


@pytest.mark.parametrize(
    ("speeds", "efforts", "complaint"),
    [(STILL, STILL + math.nan, "not numbers"), (STILL, STILL + 30, "30 N·m"), (STILL + 2, STILL, "2.0 rad/s")],
)
def test_a_controller_whose_first_cycles_are_not_sane_is_given_up_before_any_move(speeds, efforts, complaint):
    arm = Arm()
    arm.seconds += 1
    arm.begin(FORWARD)
    arm.run(0.04)
    assert not arm.travelled().any()
    with pytest.raises(InsaneController, match=complaint):
        arm.supervisor.step(arm.seconds + 0.01, ArmState(OUT, speeds, OUT, STILL), efforts)
    assert complaint in arm.outcomes[0]


def test_a_move_ends_when_its_controller_has_been_stopped():
    arm = Arm()
    arm.begin(FORWARD)
    arm.run(0.1)
    arm.supervisor.watch()
    assert not arm.outcomes
    arm.seconds += 1.1
    arm.supervisor.watch()
    assert arm.outcomes == ["the compliant controller fell silent"]


def test_a_late_state_does_not_make_the_setpoint_jump():
    arm = Arm()
    arm.begin(FORWARD)
    arm.run(0.2)
    before = arm.travelled()[0]
    arm.seconds += 0.4
    arm.run(0.01)
    assert arm.travelled()[0] - before == pytest.approx(0.002, abs=0.0005)


@pytest.mark.parametrize("count", [2500, -30000])
def test_contact_is_felt_on_a_cell_that_rests_lower_than_others_and_past_the_signed_range(count):
    arm = Arm()
    arm.begin(GuardedMove((0.15, 0, 0), 0.1, 40, max_pressure=300, relative=True))
    arm.run(0.2)
    arm.cells = [*arm.cells[:-1], count]
    arm.run(0.2)
    assert arm.outcomes == [Ending.CONTACT]


def test_a_spike_is_felt_between_two_control_periods():
    arm = Arm()
    arm.begin(GuardedMove((0.15, 0, 0), 0.1, 40, max_acceleration=12, relative=True))
    arm.run(0.2)
    arm.samples = [(0, 0, 9.8), (20, 0, 9.8), (0, 0, 9.8)]
    arm.run(0.01)
    assert arm.outcomes == [Ending.SPIKE]


@pytest.mark.parametrize(
    ("sense", "value", "reason"),
    [("cells", None, "no pressure"), ("cells", [0] * 22 + [2000] * 22, "no pressure"), ("samples", None, "silent")],
)
def test_a_move_does_not_go_on_without_the_sense_that_guards_it(sense, value, reason):
    arm = Arm()
    arm.begin(GuardedMove((0.15, 0, 0), 0.1, 40, 300, 12, relative=True))
    arm.run(0.1)
    setattr(arm, sense, value)
    arm.run(0.6)
    assert reason in arm.outcomes[0]


def test_force_across_the_motion_ends_it_too():
    arm = Arm()
    arm.begin(GuardedMove((0, 0, 0.1), 0.1, 40, relative=True))
    arm.run(0.1)
    pushed_back = CHAIN.place(arm.joints).jacobian[:3].T @ (-70, 0, 0) / STIFFNESS
    arm.joints, arm.is_stuck = arm.joints + pushed_back, True
    arm.run(0.01)
    assert (arm.effort(), arm.outcomes) == (0, [Ending.FORCE])


@pytest.mark.parametrize("sign", [1, -1])
def test_the_hand_turns_the_short_way_at_a_limited_speed_and_stays_in_place(sign):
    arm, rolled = Arm(), [sign * part for part in (math.sin(0.6), 0, 0, math.cos(0.6))]

    def still_to_turn():
        return np.linalg.norm(turn_between(CHAIN.place(arm.joints).orientation, rotation(np.array([1.2, 0, 0]))))

    whole_turn = still_to_turn()
    arm.begin(GuardedMove((0, 0, 0), 0.1, 40, relative=True), rolled)
    arm.run(1)
    assert whole_turn - still_to_turn() == pytest.approx(TURN_SPEED, abs=0.03)
    assert not arm.outcomes
    arm.run(1)
    assert arm.outcomes == [Ending.TRAVEL]
    assert [still_to_turn(), *arm.travelled()] == pytest.approx([0, 0, 0, 0], abs=1e-3)
