import pytest
from py_trees.common import Status

from etude.behaviors.sites.context import DECISION
from etude.behaviors.sites.doubts import AimAtProvenPoint
from etude.learning.history import Purpose
from etude.robots.jobs import Reason


def test_aims_where_the_action_has_worked_in_spite_of_later_misses(taught):
    taught.miss(6)
    assert taught.tick_to_end(AimAtProvenPoint()) == Status.SUCCESS
    decision = taught[DECISION]
    (worked,) = [label.trial.point for label in taught.history().labels(decision.action) if label.success]
    assert (decision.action, decision.purpose) == ("on", Purpose.CHECK)
    assert decision.point[1:] == pytest.approx(worked[1:], abs=0.003)


def test_fails_for_an_action_that_has_never_worked(stage):
    stage.before().look()
    assert stage.tick_to_end(leaf := AimAtProvenPoint()) == Status.FAILURE
    assert leaf.reason == Reason.NO_EFFECT


def test_interruption_cancels_the_computation(stage):
    assert stage.before().interrupt_computation(AimAtProvenPoint())
