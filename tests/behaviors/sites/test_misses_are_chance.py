from py_trees.common import Status

from etude.behaviors.sites.doubts import MissesAreChance
from etude.robots.jobs import Reason


def test_fails_only_after_a_long_run_of_misses(taught):
    taught.miss(2)
    assert taught.tick_to_end(leaf := MissesAreChance()) == Status.SUCCESS
    taught.miss(4)
    assert taught.tick_to_end(leaf) == Status.FAILURE
    assert leaf.reason == Reason.RUN_OF_MISSES


def test_stopping_changes_nothing(stage):
    assert stage.before().changes_nothing_when_stopped(MissesAreChance())
