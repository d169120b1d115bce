from dataclasses import replace

import pytest
from py_trees.common import Status

from etude.behaviors.sites.context import DECISION, SITE, VERDICT
from etude.behaviors.sites.neighbour import AimAtNeighbour
from etude.behaviors.sites.trial import RecordTrial, RunBehavior
from etude.learning.history import Purpose, Verdict
from etude.perception.geometry import Part
from etude.robots.jobs import Reason


def disturb(stage, y):
    stage[DECISION] = replace(stage.before(RunBehavior)[DECISION], point=(0.0, y, 0.025))
    stage.before(RecordTrial)[VERDICT] = Verdict(False, neighbour="on", moved=Part(y, 0.0, 0.03, 0.05, 0.006))
    return stage.before()


def test_aims_the_opposite_action_at_the_other_end_of_the_neighbour(stage):
    assert disturb(stage, 0.046).tick_to_end(AimAtNeighbour()) == Status.SUCCESS
    assert (stage[DECISION].action, stage[DECISION].purpose) == ("off", Purpose.UNDO)
    assert stage[DECISION].point == pytest.approx((0, 0.046, -0.025))


def test_after_a_miss_it_aims_elsewhere_but_inside_the_volume(stage):
    disturb(stage, -0.147)
    for leaf in (AimAtNeighbour(), RunBehavior(), RecordTrial(), AimAtNeighbour()):
        assert stage.tick_to_end(leaf) == Status.SUCCESS
    assert stage[DECISION].point[2] > 0.02
    assert stage[SITE].volume.allows(stage[DECISION].point)


def test_stopping_changes_nothing(stage):
    assert disturb(stage, 0.046).changes_nothing_when_stopped(AimAtNeighbour())


def test_declines_if_no_neighbour_was_moved(stage):
    assert stage.before().tick_to_end(leaf := AimAtNeighbour()) == Status.FAILURE
    assert leaf.reason is None


def test_it_is_a_fault_once_its_tries_are_spent(stage):
    disturb(stage, 0.046).set_budgets(undo_trials=1)
    for step in (AimAtNeighbour(), RunBehavior(), RecordTrial(), leaf := AimAtNeighbour()):
        stage.tick_to_end(step)
    assert leaf.reason == Reason.NEIGHBOUR_MOVED
