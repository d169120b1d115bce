from dataclasses import replace

import pytest
from py_trees.common import Status

from etude.behaviors.attributes.context import INQUIRY, OBSERVATION, SENSING
from etude.behaviors.attributes.identification import UpdateBelief
from etude.learning.attributes.inquiry import Observation, Sensing
from etude.learning.attributes.scores import Score


def update(stage, succeeded, scores):
    seen = replace(stage.agent.begin(stage.task), state="seen")
    inputs = {INQUIRY: seen, SENSING: Sensing("lift", succeeded, 10), OBSERVATION: Observation(scores)}
    assert stage.run(UpdateBelief(), inputs).status == Status.SUCCESS
    return stage[INQUIRY]


def test_a_success_moves_both_state_and_belief(stage):
    inquiry = update(stage, True, {"heavy": Score(0.9, 1.0)})
    assert inquiry.state == "lifted"
    assert inquiry.belief.marginals()["heavy"] > 0.95


def test_a_failure_only_costs_time(stage):
    inquiry = update(stage, False, {})
    assert (inquiry.state, inquiry.seconds, inquiry.used) == ("seen", 10, {})
    assert inquiry.belief.marginals()["heavy"] == pytest.approx(0.5, abs=0.05)
