import math

import numpy as np
import pytest
from hypothesis import given, strategies as st

from etude.robots.guard import ACCELERATION, CREEP_SPEED, SETTLE_SECONDS, Ending, Guard, GuardedMove, HandReading

PERIOD, STIFFNESS, RESTING = 0.01, 800, 2000
START, GRAVITY = (0.5, 0.2, 1.0), (0.0, 0.0, 9.8)
AHEAD = {"position": (0.2, 0, 0), "speed": 0.1, "max_force": 20, "relative": True}


def run(move, sense=lambda reading, seconds: reading):
    """The ending and the setpoints, for a hand that follows exactly unless `sense` says otherwise."""
    guard, setpoints = Guard(move, START, HandReading(START, 0, RESTING, GRAVITY), STIFFNESS), []
    for step in range(10_000):
        ending = guard.step(sense(HandReading(guard.setpoint, 0, RESTING, GRAVITY), step * PERIOD), PERIOD)
        setpoints.append(guard.setpoint)
        if ending:
            return ending, np.array(setpoints)
    raise AssertionError("the move never ended")


def after(start, until=math.inf, **changes):
    return lambda reading, seconds: reading._replace(**changes) if start <= seconds < until else reading


@given(st.tuples(*[st.floats(-0.3, 0.3)] * 3), st.floats(0.05, 0.5), st.booleans())
def test_a_free_move_goes_straight_to_its_goal_at_its_speed(step, speed, relative):
    goal = np.add(START, step)
    ending, setpoints = run(GuardedMove(step if relative else tuple(goal), speed, 20, 300, 5, relative))
    assert ending == Ending.TRAVEL
    assert setpoints[-1] == pytest.approx(goal)
    assert np.abs(np.cross(setpoints - START, step)).max() < 1e-9
    assert np.linalg.norm(np.diff(setpoints, axis=0), axis=1).max() <= speed * PERIOD + 1e-9
    assert np.linalg.norm(setpoints[0] - START) <= ACCELERATION * PERIOD**2 + 1e-9
    ramps = len(setpoints) * PERIOD - math.hypot(*step) / speed - SETTLE_SECONDS
    assert -1e-9 <= ramps <= speed / ACCELERATION + 2 * PERIOD


@given(st.floats(5, 60))
def test_a_wall_ends_a_move_at_its_force_and_the_arm_stops_pushing(force):
    def wall(reading, _):
        return reading._replace(position=(min(reading.position[0], 0.55), *START[1:]))

    ending, setpoints = run(GuardedMove(**AHEAD | {"max_force": force}), wall)
    assert ending == Ending.FORCE
    assert (setpoints[:, 0].max() - 0.55) * STIFFNESS == pytest.approx(force, abs=0.81)
    assert setpoints[-1, 0] == 0.55
    assert (setpoints[-2, 0] - setpoints[-3, 0]) / PERIOD < 2 * CREEP_SPEED


def test_a_jolt_that_is_heard_just_after_the_force_is_still_a_spike_but_the_push_ends_at_once():
    def impact(reading, seconds):
        reading = reading._replace(position=START) if seconds >= 1 else reading
        return after(1.015, acceleration=(20, 0, 9.8))(reading, seconds)

    ending, setpoints = run(GuardedMove(**AHEAD, max_acceleration=5), impact)
    assert ending == Ending.SPIKE
    assert setpoints[-3:, 0].tolist() == [START[0]] * 3


def test_being_pressed_across_the_motion_is_no_force_against_it():
    def held_aside(reading, _):
        return reading._replace(position=tuple(np.add(reading.position, (0, 0.1, 0))))

    assert run(GuardedMove(**AHEAD), held_aside)[0] == Ending.TRAVEL


@pytest.mark.parametrize(
    ("touch", "ending"),
    [
        (after(1, pressure=RESTING + 600), Ending.CONTACT),
        (after(1, pressure=RESTING + 290), Ending.TRAVEL),
        (after(1, 1.005, pressure=RESTING + 1200), Ending.TRAVEL),
    ],
    ids=["a touch", "under the limit", "an impact's blip"],
)
def test_contact_is_lasting_pressure_above_the_resting_value(touch, ending):
    ended, setpoints = run(GuardedMove(**AHEAD, max_pressure=300), touch)
    assert ended == ending
    assert setpoints[-1, 0] == pytest.approx(0.597 if ending == Ending.CONTACT else 0.7, abs=0.005)


def test_a_jolt_is_a_spike_and_a_slow_tilt_of_gravity_is_none():
    def tilting(reading, seconds):
        return reading._replace(acceleration=(9.8 * math.sin(seconds), 0, 9.8 * math.cos(seconds)))

    move, jolt = GuardedMove(**AHEAD, max_acceleration=5), after(1, 1.005, acceleration=(6, 0, 9.8))
    assert (run(move, jolt)[0], run(move, tilting)[0]) == (Ending.SPIKE, Ending.TRAVEL)
    assert run(GuardedMove(**AHEAD), jolt)[0] == Ending.TRAVEL
