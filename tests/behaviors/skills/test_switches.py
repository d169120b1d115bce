"""The toggle's and the rocker's motions and verdicts, on the simulator's physics and light."""

import numpy as np
import pytest
from simulated import LAB, Bench, only_errors

from etude.learning.history import Purpose
from etude.robots.jobs import Reason, RobotFault
from etude.robots.sim.rooms import GANG_PITCH, generate_room, with_adjacent_switches

TOUCH = {"toggle": {"on": -0.035, "off": 0.035}, "rocker": {"on": 0.022, "off": -0.022}}
"""How far above the switch's centre each action works."""


def place(kind, action, aside=0.0):
    return -0.005, aside, TOUCH[kind][action]


def press(bench, action, kind="rocker"):
    return bench.judge(bench.attempt(action, place(kind, action)))


def lab(**changes):
    return LAB.model_copy(update=changes)


@pytest.mark.parametrize("kind", TOUCH)
def test_the_switch_is_worked_both_ways_by_contact_and_the_light_says_so(kind):
    bench = Bench(kind)
    for action in ("off", "on", "off"):
        before = bench.world.states()
        verdict = press(bench, action, kind)
        assert bench.changed_since(before) == {kind: action}
        assert (verdict.success, verdict.state, verdict.lamp, verdict.neighbour) == (True, action, action, None)
        assert bench.hand.fingertip()[0] < -bench.skill.config.clearance


@pytest.mark.parametrize(
    ("kind", "misses"), [("toggle", [(0.04, 0.035), (0, -0.04)]), ("rocker", [(0.045, -0.02), (0, 0.022)])]
)
def test_off_target_nothing_switches_and_the_verdict_is_a_failure(kind, misses):
    bench = Bench(kind)
    for y, z in misses:
        verdict = bench.judge(bench.attempt("off", (0.0, y, z)))
        assert (bench.world.state(kind), verdict.success, verdict.state) == ("on", False, None)


def test_a_trial_that_turned_the_light_off_counts_for_off_whatever_was_meant():
    bench = Bench("rocker")
    bench.judge(bench.attempt("on", place("rocker", "off")))
    assert [(trial.action, trial.worked) for trial in bench.history.trials] == [("off", True)]


def test_light_that_changes_while_the_lever_does_not_is_not_ours():
    bench = Bench("rocker")
    attempt = bench.attempt("off", (0.0, 0.05, 0.0))
    bench.world.dead_lamps.add("rocker")
    assert not bench.judge(attempt).success


def test_a_lever_that_somebody_flips_while_the_hand_is_elsewhere_gives_no_label():
    bench = Bench("rocker")
    attempt = bench.attempt("off", (0.0, 0.06, 0.0))
    bench.world.flip("rocker")
    with pytest.raises(RobotFault) as fault:
        bench.judge(attempt)
    assert fault.value.reason == Reason.INTERFERENCE


@pytest.mark.parametrize("kind", TOUCH)
def test_a_neighbour_is_seen_to_move_and_can_be_switched_back(kind):
    bench = Bench(kind, with_adjacent_switches(generate_room(0), np.random.default_rng(0)))
    side = 1 if f"{kind}+1" in bench.world.mechanisms else -1
    for name in (kind, neighbour := f"{kind}{side:+d}"):
        bench.world.set_state(name, "off")
    stray = bench.attempt("on", place(kind, "on", side * GANG_PITCH))
    verdict = bench.judge(stray)
    assert (bench.world.state(neighbour), verdict.success) == ("on", False)
    assert verdict.moved.y == pytest.approx(side * GANG_PITCH, abs=0.003)

    assert not bench.skill.is_undone(stray, bench.observe(), bench.history)
    bench.attempt("off", bench.skill.undo(bench.history.trials[-1], 0, side), Purpose.UNDO)
    assert (bench.world.state(kind), bench.world.state(neighbour)) == ("off", "off")
    assert bench.skill.is_undone(stray, bench.observe(), bench.history)


def test_a_switch_that_is_not_there_is_never_touched():
    bench = Bench("rocker")
    bench.robot.place(bench.robot.base_pose()._replace(x=bench.robot.base_pose().x - 0.15))
    assert str(bench.perform("off", place("rocker", "off"))) == "touched nothing"


def test_a_slow_lamp_is_waited_for_and_timed():
    bench = Bench("rocker", lab(lamp_seconds=5.0))
    assert "slow" not in press(bench, "off").note
    verdict = press(bench, "on")
    assert verdict.lamp == "on"
    assert any(f"after {seconds} s: the lamp is slow" in verdict.note for seconds in (5, 6, 7, 8))


@pytest.mark.parametrize("has_worked", [False, True])
def test_a_dead_lamp_is_named_at_the_first_flip(has_worked):
    bench = Bench("rocker")
    if has_worked:
        press(bench, "off")
    bench.world.dead_lamps.add("rocker")
    with pytest.raises(RobotFault, match="the lamp is dead") as fault:
        press(bench, "on" if has_worked else "off")
    assert fault.value.reason == Reason.UNSEEN_LAMP


def test_a_faint_lamp_is_named_with_its_share_of_the_light():
    with pytest.raises(RobotFault, match=r"by only [1-5]%: it is too faint"):
        press(Bench("rocker", lab(daylight=0.975)), "off")


def test_a_camera_that_ignores_the_exposure_is_named_before_any_touch():
    bench = Bench("rocker", config=only_errors("disparity").model_copy(update={"holds_exposure": False}))
    with pytest.raises(RobotFault, match="ignores the exposure"):
        press(bench, "off")
    assert bench.world.state("rocker") == "on"
