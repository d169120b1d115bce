from dataclasses import replace

from py_trees.common import Status

from etude.behaviors.sites.context import DECISION, SITE
from etude.behaviors.sites.learner import QuerySvm, Retrain
from etude.learning.history import Purpose
from etude.learning.locations.anchors import Anchors


def test_the_learner_takes_in_the_recorded_trial(stage):
    learner = stage.before().context.learner(stage[SITE])
    assert not learner.is_seeded("on")
    assert stage.tick_to_end(Retrain()) == Status.SUCCESS
    assert learner.is_seeded("on")


def test_an_action_that_is_no_longer_sure_stops_counting_as_converged(stage):
    stage.before().store.note_converged("light", ["on"])
    stage.tick_to_end(Retrain())
    assert stage.store.converged("light") == []


def test_interruption_cancels_the_computation(stage):
    assert stage.before().interrupt_computation(Retrain())


def test_a_later_command_refits_to_the_same_decision_without_registering_again(taught, monkeypatch):
    def decide():
        assert taught.tick_to_end(Retrain()) == taught.tick_to_end(QuerySvm(Purpose.PERFORM)) == Status.SUCCESS
        return taught[DECISION].point, taught[DECISION].scores.tolist()

    taught.try_on(1)
    first = decide()
    taught.context = replace(taught.context, _learners={})
    monkeypatch.setattr(Anchors, "register", None)
    assert decide() == first
