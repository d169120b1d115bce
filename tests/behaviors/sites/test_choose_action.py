from dataclasses import replace

import pytest
from py_trees.common import Status

from etude.behaviors.sites.context import ACTION, SIGHTING
from etude.behaviors.sites.learner import QuerySvm
from etude.behaviors.sites.visit import ChooseAction


@pytest.mark.parametrize(("state", "action"), [("on", "off"), ("off", "on"), (None, "on")])
def test_picks_what_the_state_allows(stage, state, action):
    stage[SIGHTING] = replace(stage.before(QuerySvm)[SIGHTING], state=state)
    assert stage.tick_to_end(ChooseAction()) == Status.SUCCESS
    assert stage[ACTION] == action


def test_after_a_miss_in_an_unknown_state_it_picks_the_other(stage):
    stage.robot.jammed = True
    stage.before().tick_to_end(ChooseAction())
    assert stage[ACTION] == "off"


def test_stopping_changes_nothing(stage):
    assert stage.before(QuerySvm).changes_nothing_when_stopped(ChooseAction())
