from unittest.mock import Mock

from py_trees.blackboard import Blackboard
from py_trees.common import Status

from etude.behaviors.attributes.context import RANKING
from etude.behaviors.attributes.object import GetReadyForAction, IsReadyForAction
from etude.learning.attributes.inquiry import Ranking


def tick(table, leaf, action):
    Blackboard.set(f"/etude/{RANKING.key}", Ranking({action: 1.0}))
    leaf.setup(context=table.context)
    leaf.tick_once()
    while leaf.status == Status.RUNNING:
        table.robot.wait(0.2)
        leaf.tick_once()
    return leaf.status == Status.SUCCESS


def test_one_try_raises_the_object_for_a_shake(table):
    assert not tick(table.given(), IsReadyForAction(), "shake")
    assert tick(table, GetReadyForAction(), "shake")
    assert tick(table, IsReadyForAction(), "shake")
    assert table.rise() > 0.08


def test_a_try_that_misses_is_not_repeated_inside_the_leaf(table):
    table.given(mass=9.0).hand.grasp = grasp = Mock(wraps=table.hand.grasp)
    assert tick(table, GetReadyForAction(), "shake")
    assert not tick(table, IsReadyForAction(), "shake")
    assert grasp.call_count == 1
