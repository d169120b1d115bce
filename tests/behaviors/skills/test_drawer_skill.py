"""The drawer's motions and verdicts, on the simulator's physics and stereo camera."""

from dataclasses import replace

import pytest
from simulated import Bench

from etude.learning.history import History
from etude.robots.sim.rooms import generate_room

HANDLE = (-0.04, 0.0, 0.0)


@pytest.fixture
def bench():
    return Bench("drawer")


def test_it_is_pulled_open_by_its_handle_and_pushed_shut_by_its_front(bench):
    shut = bench.world.states()
    verdict = bench.judge(bench.attempt("open", HANDLE))
    assert (bench.changed_since(shut), verdict.success, verdict.state) == ({"drawer": "open"}, True, "open")
    assert bench.robot.hand().gap < 0.003
    verdict = bench.judge(bench.attempt("close", (bench.observe(), 0.1, 0.05)))
    assert (bench.changed_since(shut), verdict.success, verdict.state) == ({}, True, "close")


@pytest.mark.parametrize(
    ("action", "point"),
    [("open", (0, 0.12, 0)), ("open", (0, 0, 0.07)), ("close", (0, 0.1, 0.05))],
    ids=["beside the handle", "above it", "already shut"],
)
def test_a_trial_that_moves_nothing_is_a_failure(bench, action, point):
    before = bench.world.states()
    verdict = bench.judge(bench.attempt(action, point))
    assert (bench.changed_since(before), verdict.success, verdict.neighbour) == ({}, False, None)


def test_pushing_the_drawer_above_leaves_it_open(bench):
    bench.world.set_state("drawer", "open")
    verdict = bench.judge(bench.attempt("close", (0.0, 0.1, 0.2)))
    assert (bench.world.state("drawer"), verdict.success, verdict.state) == ("open", False, "open")


def test_pulling_a_neighbour_is_no_success_and_is_undone(bench):
    shut, history = bench.world.states(), History(bench.skill.actions)
    stray = bench.attempt("open", (-0.04, 0.0, 0.22))
    verdict = bench.judge(stray)
    assert (list(bench.changed_since(shut)), verdict.success, verdict.neighbour) == (["drawer+0+1"], False, "open")
    assert not bench.skill.is_undone(stray, bench.observe(), history)
    point = bench.hand.volume.drawn_in(bench.skill.undo(replace(stray.trial, verdict=verdict), 0, 1))
    undoing = bench.attempt("close", point)
    assert bench.changed_since(shut) == {}
    assert bench.skill.is_undone(undoing, bench.observe(), history)


def test_a_push_that_passes_just_over_an_open_front_does_not_hook_it():
    bench = Bench("drawer", generate_room(3))
    bench.world.set_state("drawer", "open")
    bench.perform("close", bench.skill.aim("close", (0.0, -0.1, 0.17), before := bench.observe()))
    assert bench.observe() > before - 0.01


def test_a_drawer_whose_handle_is_just_beyond_the_touch_volume_is_pushed_shut(bench):
    bench.world.data.joint("drawer").qpos[0] = 0.225
    assert bench.judge(bench.attempt("close", (bench.observe(), 0.0, 0.0))).success


def test_a_point_that_fell_through_a_hole_in_an_open_front_still_closes_it():
    bench = Bench("drawer")
    bench.world.set_state("drawer", "open")
    bench.perform("close", bench.skill.aim("close", (0.0, -0.02, -0.013), bench.observe()))
    assert bench.world.state("drawer") == "close"
