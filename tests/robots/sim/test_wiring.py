"""Lamps and the mechanisms that work them, in real physics and in pictures."""

import pytest
from hypothesis import given, settings, strategies as st
from simulated import LAB, Bench

from etude.robot_config.files import overlay
from etude.robot_config.room import Room
from etude.robots.contract.waiting import finish
from etude.robots.sim.world import World


def lab_with(lamps=(), **mechanisms):
    return Room.model_validate(overlay(LAB.model_dump(), {"lamps": dict(lamps), "mechanisms": mechanisms}))


STAIRS = {"lamp": "stairs"}
WIRED_TOGETHER = lab_with({"stairs": (5.9, 2.2, 2.3)}, rocker=STAIRS, toggle=STAIRS, drawer=STAIRS)


@settings(max_examples=5)
@given(st.lists(st.sampled_from(["rocker", "toggle", "drawer"]), min_size=1, max_size=6))
def test_each_mechanism_of_a_shared_lamp_turns_it_over(flips):
    world = World(WIRED_TOGETHER)
    for name in flips:
        was_lit = world.lit_lamps()["stairs"]
        world.flip(name)
        assert world.lit_lamps() == {"stairs": not was_lit}


def test_the_camera_sees_the_far_switch_light_the_near_one():
    bench, levels = Bench("rocker", WIRED_TOGETHER), []
    for _ in range(2):
        levels.append(finish(bench.robot, bench.robot.photograph(binning=64, exposure=0.01)).pixels.mean())
        bench.world.flip("toggle")
    assert levels[0] / levels[1] == pytest.approx(LAB.daylight, abs=0.1)


def test_a_cabinets_own_lamp_is_worked_by_nothing():
    assert World(LAB).lit_lamps() == {"toggle": True, "rocker": True}


@pytest.mark.parametrize(("upside_down", "state"), [(False, "on"), (True, "off")])
def test_a_press_at_the_top_turns_an_upside_down_rocker_off(upside_down, state):
    bench = Bench("rocker", lab_with(rocker={"upside_down": upside_down, "state": "on" if upside_down else "off"}))
    bench.perform("on", (-0.008, 0, 0.022))
    assert (bench.world.state("rocker"), bench.world.lit_lamps()["rocker"]) == (state, state == "on")


@pytest.mark.parametrize(("size", "state"), [(None, "on"), ((0.09, 0.055), "off")])
def test_a_wide_rocker_works_where_a_narrow_one_is_missed(size, state):
    bench = Bench("rocker", lab_with(rocker={"lever_size": size, "plate_size": (0.11, 0.114)}))
    bench.perform("off", (-0.008, 0.038, -0.02))
    assert bench.world.state("rocker") == state
