from itertools import combinations

import numpy as np
import pytest
from pydantic import TypeAdapter, ValidationError
from tables import CONFIG

from etude.robot_config.room import load_room
from etude.robot_config.table import TableObjects
from etude.robots.contract.waiting import finish
from etude.robots.sim.items import ATTRIBUTES, generate_items, listed_items
from etude.robots.sim.robot import SimRobot


def test_a_seed_gives_the_same_items_however_many_are_asked_for():
    assert generate_items(1, 8).items() <= generate_items(1, 40).items()
    assert generate_items(1, 8) != generate_items(2, 8)


def test_the_attributes_are_balanced_and_none_gives_another_away():
    labels = {word: [item.labels()[word] for item in generate_items(0, 600).values()] for word in ATTRIBUTES}
    assert all(0.43 < np.mean(holds) < 0.57 for holds in labels.values())
    assert all(abs(np.corrcoef(*pair)[0, 1]) < 0.12 for pair in combinations(labels.values(), 2))


def test_bringing_an_item_in_changes_neither_the_robot_nor_the_room_nor_its_luck():
    robot = SimRobot(load_room(), CONFIG.simulator, 0)
    robot.world.set_state("drawer", "open")
    finish(robot, robot.untuck((0.6, 0.2, 0.9), 0.0, 0.0))
    before, hand = robot.snapshot(), robot.hand().position
    for item in generate_items(0, 4).values():
        robot.put(item, np.array([5.9, 3.6, 0.9, 1, 0, 0, 0]))
    assert (robot.snapshot(), robot.hand().position) == (before, hand)


@pytest.mark.parametrize(("word", "measure"), [("heavy", "mass"), ("hard", "stiffness")])
def test_no_gap_lies_between_a_word_and_its_opposite(word, measure):
    items = generate_items(0, 600).values()
    yes, no = ([getattr(item, measure) for item in items if item.labels()[word] == side] for side in (True, False))
    assert 1 < min(yes) / max(no) < 1.05


MUG = {"shape": "can", "size": [0.07, 0.07, 0.09], "mass": 0.35, "colour": [0.8, 0.1, 0.1], "words": ["Fragile"]}
SPONGE = {"shape": "box", "size": [0.04, 0.06, 0.09], "mass": 0.02, "stiffness": 2000, "colour": [0.5, 0.5, 0.5]}


def test_listed_objects_have_the_users_words_and_the_built_in_ones_unless_overruled():
    listing = {"Tea  Mug": MUG, "sponge": SPONGE | {"words": ["heavy"]}}
    items = listed_items(TypeAdapter(TableObjects).validate_python(listing))
    fitting = {name: {word for word, holds in item.labels().items() if holds} for name, item in items.items()}
    assert fitting["tea mug"] == {"fragile", "red", "can", "cylindrical", "hard", "empty"}
    assert fitting["sponge"] == {"heavy", "light", "box", "soft", "empty"}


@pytest.mark.parametrize(
    ("other", "cause"),
    [
        ({"MUG": MUG, "sponge": SPONGE}, "differ only in case"),
        ({"ball": MUG | {"shape": "ball"}}, "as tall as it is wide"),
        ({"tin": MUG | {"mass": 350}}, "tin.mass"),
        ({" ": MUG}, "printable"),
    ],
)
def test_a_faulty_listing_is_refused_with_its_cause(other, cause):
    with pytest.raises(ValidationError, match=cause):
        TypeAdapter(TableObjects).validate_python({"mug": MUG} | other)
