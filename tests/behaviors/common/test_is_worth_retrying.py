from py_trees.common import Status

from etude.behaviors.common.leaf import Failure
from etude.behaviors.common.recovery import IsWorthRetrying
from etude.behaviors.sites.context import FAILURE
from etude.robots.jobs import Reason


def answers(stage, leaf, *reasons):
    statuses = []
    for reason in reasons:
        stage[FAILURE] = Failure("Node", "message", reason)
        statuses.append(stage.tick_to_end(leaf) == Status.SUCCESS)
    return statuses


def test_only_one_reason_in_a_row_counts_and_the_next_site_starts_afresh(stage):
    stage.set_budgets(repeated_failures=2)
    reasons = Reason.OTHER, Reason.BLOCKED_PATH, Reason.BLOCKED_PATH, Reason.BLOCKED_PATH
    assert answers(stage, IsWorthRetrying(), *reasons) == [True, True, False, True]


def test_a_judged_trial_starts_the_count_again(stage):
    stage.set_budgets(repeated_failures=2)
    assert answers(stage, leaf := IsWorthRetrying(), Reason.OTHER) == [True]
    assert answers(stage.before(), leaf, Reason.OTHER, Reason.OTHER) == [True, False]


def test_stopping_changes_nothing(stage):
    stage.before()[FAILURE] = Failure("Node", "message")
    assert stage.changes_nothing_when_stopped(IsWorthRetrying())
