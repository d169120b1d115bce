import numpy as np
import pytest
import yaml
from PIL import Image

from etude.robot_config.errors import BadInput
from etude.robot_config.files import overlay, read_yaml
from etude.robot_config.room import BUILT_IN_ROOM, load_room
from etude.robots.sim.rooms import generate_room
from etude.robots.sim.world import World

LAB = read_yaml(BUILT_IN_ROOM)


@pytest.fixture
def load(tmp_path):
    def load(content):
        (tmp_path / "room.yaml").write_text(yaml.safe_dump(content, allow_unicode=True), encoding="utf-8")
        return load_room(tmp_path / "room.yaml")

    return load


def lab_with(name, **changes):
    return overlay(LAB, {"mechanisms": {name: changes}})


def test_a_generated_room_is_the_same_after_saving(load):
    assert load(generate_room(0).model_dump(mode="json")) == generate_room(0)


def test_a_mechanism_may_have_any_plain_name_and_the_smallest_sizes(load):
    smallest = LAB["mechanisms"]["drawer"] | {"front_size": [0.08, 0.08], "handle_length": 0.03, "state": "open"}
    assert World(load(lab_with("Küche 2", **smallest))).state("Küche 2") == "open"


def test_a_rooms_own_map_is_found_beside_it_and_driven_on(load, tmp_path):
    Image.fromarray(np.full((30, 40), 254, np.uint8)).save(tmp_path / "floor.pgm")
    (tmp_path / "floor.yaml").write_text(
        "{image: floor.pgm, resolution: 0.2, origin: [0, 0, 0], negate: 0, free_thresh: 0.196}"
    )
    assert World(load(LAB | {"map": "floor.yaml"})).floor_map.free.shape == (30, 40)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ({}, "size: Field required"),
        ({key.replace("walls", "wall"): value for key, value in LAB.items()}, "wall: unknown key"),
        (LAB | {"walls": {"colour": [200, 180, 150]}}, "walls.colour.0: .* 1, not 200"),
        (LAB | {"clutter": [dict(LAB["clutter"][0])] * 1001}, "clutter: .*at most 1000"),
        (lab_with("rocker", position=[9, 1.6, 1.15]), "rocker.position lies outside the room"),
        (lab_with("rocker", position=[7, 1.6, 115]), "position.2: .*not 115"),
        (lab_with("rocker", kind="dimmer"), "choose from toggle, rocker, drawer"),
        (lab_with("drawer", front_size=[44, 22]), "front_size.0"),
        (lab_with("drawer", front_size=[0.4, 0.04]), "front_size.1"),
        (lab_with("rocker", heading=180), "rocker faces a wall"),
        (lab_with("rocker", lamp="stair") | {"lamps": {"stairs": [1, 1, 2]}}, "did you mean stairs"),
        (LAB | {"lamps": {"stairs": [1, 1, 2]}}, "stairs is the lamp of no mechanism"),
        (lab_with("toggle", lamp="rocker") | {"lamps": {"rocker": [1, 1, 2]}}, "the mechanism rocker's own lamp"),
        (lab_with("", **LAB["mechanisms"]["rocker"]), "mechanisms.*pattern"),
    ],
    ids=[
        "empty",
        "misspelt",
        "bytes",
        "oversized",
        "outside",
        "height",
        "kind",
        "cm",
        "too flat",
        "faces the wall",
        "unknown lamp",
        "unwired lamp",
        "lamp named twice",
        "no name",
    ],
)
def test_a_fault_in_a_room_is_named(load, content, cause):
    with pytest.raises(BadInput, match=rf"room\.yaml: .*{cause}"):
        load(content)


@pytest.mark.parametrize(
    "content",
    [
        lab_with("head_pan_joint", **LAB["mechanisms"]["rocker"]),
        lab_with("drawer+1+0", **LAB["mechanisms"]["rocker"]),
        LAB | {"map": "a\0.yaml"},
    ],
)
def test_a_name_that_cannot_be_used_is_bad_input(load, content):
    with pytest.raises(BadInput, match=r"repeated name|printable"):
        World(load(content))
