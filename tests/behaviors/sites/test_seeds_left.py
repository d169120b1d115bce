from py_trees.common import Status

from etude.behaviors.sites.goals import SeedsLeft
from etude.robots.jobs import Reason


def test_counts_the_misses_of_every_visit(stage):
    stage.before().set_budgets(seed_misses=2)
    stage.miss(1)
    assert stage.tick_to_end(leaf := SeedsLeft()) == Status.SUCCESS
    stage.miss(1)
    assert stage.tick_to_end(leaf) == Status.FAILURE
    assert leaf.reason == Reason.NO_EFFECT


def test_stopping_changes_nothing(stage):
    assert stage.before().changes_nothing_when_stopped(SeedsLeft())
