import math

import numpy as np
import pytest
from hypothesis import given, strategies as st
from simulated import Bench

from etude.robots.sim.rooms import generate_room, moved, relit, replaced, with_adjacent_switches

seeds = st.integers(0, 10_000)


@given(seeds)
def test_a_seed_gives_one_room_with_5_to_35_per_cent_daylight_and_the_next_seed_another(seed):
    room, other = generate_room(seed), generate_room(seed + 1)
    assert room == generate_room(seed)
    assert 0.05 <= room.daylight <= 0.35
    assert room.walls != other.walls
    assert all(room.mechanisms[name].position[2] != other.mechanisms[name].position[2] for name in room.mechanisms)


@given(seeds)
def test_each_scene_changes_what_it_says(seed):
    room, rng = generate_room(seed), np.random.default_rng(seed)
    scenes = with_adjacent_switches(room, rng), relit(room, 0.5), moved(room, rng), replaced(room, rng)
    adjacent, lit, shifted, swapped = (scene.mechanisms for scene in scenes)
    for name, old in room.mechanisms.items():
        assert adjacent[name].position == pytest.approx(old.position)
        assert lit[name].position == swapped[name].position == old.position
        assert math.dist(lit[name].lamp, old.lamp) > 0.5
        assert math.dist(shifted[name].position, old.position) == pytest.approx(0.08)
        assert swapped[name] != old
    gang = [switch for name, switch in adjacent.items() if name.startswith("rocker")]
    assert np.diff(sorted(switch.position[1] for switch in gang)) == pytest.approx([0.046, 0.046])
    assert len({switch.lamp for switch in gang}) == 3


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("name", "state", "action", "point"),
    [
        ("toggle", "off", "on", (-0.005, 0, -0.035)),
        ("rocker", "off", "on", (-0.005, 0, 0.022)),
        ("drawer", "close", "open", (-0.04, 0, 0)),
    ],
)
def test_every_mechanism_of_a_generated_room_can_be_worked(seed, name, state, action, point):
    bench = Bench(name, generate_room(seed))
    bench.world.set_state(name, state)
    before = bench.world.states()
    bench.perform(action, point)
    assert bench.changed_since(before) == {name: action}
