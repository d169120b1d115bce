import pytest
from py_trees.common import Status

from etude.behaviors.sites.context import DECISION, VISIT
from etude.behaviors.sites.doubts import AimAtProvenPoint
from etude.behaviors.sites.trial import DetectSuccess, RecordTrial, RunBehavior
from etude.learning.history import Purpose
from etude.robots.jobs import Reason


def arrive_again(stage):
    stage.try_on(0)
    stage.look()


def test_aims_where_the_action_has_worked_in_spite_of_later_misses(taught):
    taught.miss(6)
    arrive_again(taught)
    assert taught.tick_to_end(AimAtProvenPoint()) == Status.SUCCESS
    decision = taught[DECISION]
    (worked,) = [label.trial.point for label in taught.history().labels(decision.action) if label.success]
    assert (decision.action, decision.purpose) == ("on", Purpose.CHECK)
    assert decision.point[1:] == pytest.approx(worked[1:], abs=0.003)


def test_declines_a_few_misses_and_asks_for_a_new_visit_after_many(taught):
    for misses, reason in ((2, None), (4, Reason.RUN_OF_MISSES)):
        taught.miss(misses)
        assert taught.tick_to_end(leaf := AimAtProvenPoint()) == Status.FAILURE
        assert leaf.reason == reason


def test_finds_no_effect_once_the_proven_points_have_failed_too(taught):
    taught.miss(6)
    arrive_again(taught)
    while taught.tick_to_end(leaf := AimAtProvenPoint()) == Status.SUCCESS:
        for step in (RunBehavior(), DetectSuccess(), RecordTrial()):
            taught.tick_to_end(step)
        taught.look()
    assert leaf.reason == Reason.NO_EFFECT
    assert taught.history().streak(taught[VISIT].id, Purpose.CHECK) == taught.budgets.check_trials


def test_interruption_cancels_the_computation(taught):
    taught.miss(6)
    arrive_again(taught)
    assert taught.interrupt_computation(AimAtProvenPoint())
