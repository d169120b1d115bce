import pytest
from cans import REPERTOIRE, make_agent

from etude.learning.attributes.agent import MAX_FAILURES
from etude.learning.attributes.inquiry import Observation, Sensing, Task
from etude.learning.attributes.timings import as_measured, tallied


def test_measurements_outweigh_the_description_as_they_add_up():
    tally = tallied(tallied({}, [Sensing("lift", True, 4.0)] * 48), [Sensing("lift", False, 2.0)] * 48)
    actions = as_measured(REPERTOIRE, tally, assumed_attempts=4).actions
    assert (actions["lift"].seconds, actions["lift"].success) == pytest.approx((3.28, 0.512))
    assert actions["look"] == REPERTOIRE.actions["look"]


def test_an_action_that_keeps_failing_is_given_up():
    agent, choices = make_agent(), []
    inquiry = agent.update(agent.begin(Task("can3", ("heavy",))), Sensing("look", True, 1.0), Observation({}))
    for _ in range(MAX_FAILURES + 1):
        choices.append(agent.decide(inquiry).choice)
        inquiry = agent.update(inquiry, Sensing("lift", False, 10.0), Observation({}))
    assert choices == ["lift"] * MAX_FAILURES + ["report"]
