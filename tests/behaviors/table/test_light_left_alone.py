from py_trees.blackboard import Blackboard

from etude.behaviors.table.context import LIGHT
from etude.behaviors.table.errand import LightLeftAlone


def test_succeeds_until_the_robot_takes_charge(table):
    assert table.run(LightLeftAlone()).succeeded


def test_fails_afterwards(table):
    Blackboard.set(f"/etude/{LIGHT.key}", "rocker")
    assert not table.run(LightLeftAlone()).succeeded
