import pytest
from py_trees.common import Status

from etude.behaviors.sites.agenda import BeginPractice, WithinBudget
from etude.behaviors.sites.visit import BeginVisit
from etude.robots.jobs import Reason


def test_counts_only_what_this_practice_has_spent(stage):
    stage.before().set_budgets(trials_per_site=1)
    stage.tick_to_end(BeginPractice(["light"]))
    assert stage.tick_to_end(WithinBudget()) == Status.SUCCESS


@pytest.mark.parametrize(
    ("budget", "message"),
    [
        ({"trials_per_site": 1}, "1 trials"),
        ({"visits_per_site": 1}, "1 visits"),
        ({"practice_hours": 0.001}, "0.001 hours"),
    ],
)
def test_fails_once_any_budget_is_spent(stage, budget, message):
    stage.before(BeginVisit).set_budgets(**budget)
    stage.tick_to_end(BeginPractice(["light"]))
    stage.before().tick_to_end(BeginVisit("light"))
    assert stage.tick_to_end(leaf := WithinBudget()) == Status.FAILURE
    assert leaf.reason == Reason.BUDGET_SPENT
    assert message in leaf.feedback_message


def test_stopping_changes_nothing(stage):
    stage.before().tick_to_end(BeginPractice(["light"]))
    assert stage.changes_nothing_when_stopped(WithinBudget())
