import pytest
from py_trees.common import Status

from etude.behaviors.sites.agenda import BeginPractice
from etude.behaviors.sites.context import AGENDA, Agenda
from etude.robot_config.errors import BadInput


def test_starts_the_budgets_and_takes_up_a_site_that_was_set_aside(stage):
    stage.before().store.set_aside("light", "blocked")
    assert stage.tick_to_end(BeginPractice(["light"])) == Status.SUCCESS
    assert stage[AGENDA] == Agenda(("light",), stage.robot.now() + 3600 * stage.budgets.practice_hours, 1)
    assert stage.store.why_set_aside("light") is None


def test_refuses_an_unknown_site(stage):
    with pytest.raises(BadInput, match="unknown site"):
        stage.tick_to_end(BeginPractice(["hall"]))


def test_stopping_changes_nothing(stage):
    assert stage.before().changes_nothing_when_stopped(BeginPractice(["light"]))
