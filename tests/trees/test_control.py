from dataclasses import astuple

import pytest
from hypothesis import given, strategies as st
from py_trees.behaviours import Failure, Running, StatusQueue, Success
from py_trees.common import Status
from py_trees.decorators import Count

from etude.behaviors.common.leaf import Leaf
from etude.robots.jobs import Reason
from etude.trees.control.base import failure_of, sequence
from etude.trees.control.branching import Cases, Loop
from etude.trees.control.cleanup import Finally
from etude.trees.control.recovery import Recover


class Faulty(Leaf):
    """Fails for each of the reasons in turn, and then succeeds."""

    title = "Faulty"

    def __init__(self, *reasons):
        super().__init__()
        self.reasons = list(reasons)

    def update(self):
        return self.fail("trouble", self.reasons.pop(0)) if self.reasons else self.succeed()


def finish(node):
    for each in node.iterate():
        each.setup(context=None)
    for _ in range(100):
        node.tick_once()
        if node.status != Status.RUNNING:
            return node.status
    return Status.RUNNING


@given(st.integers(0, 8), st.integers(0, 8))
def test_a_loop_runs_its_body_until_the_condition_or_the_limit(needed, limit):
    body = Count("count", Success("body"))
    until = StatusQueue("until", [Status.FAILURE] * needed, eventually=Status.SUCCESS)
    assert finish(Loop("loop", until=until, body=body, limit=limit)) == (
        Status.SUCCESS if needed <= limit else Status.FAILURE
    )
    assert body.success_count == min(needed, limit)


def test_a_loop_fails_with_its_body():
    assert finish(Loop("loop", until=Failure("no"), body=Failure("body"), limit=3, spent=None)) == Status.FAILURE


@pytest.mark.parametrize(("work", "status"), [(Success, Status.SUCCESS), (Failure, Status.FAILURE)])
def test_clean_up_runs_once_however_the_work_ends(work, status):
    cleanup = Count("count", Success("cleanup"))
    assert finish(Finally("scope", work=work("work"), cleanup=cleanup)) == status
    assert cleanup.success_count == 1


def test_abandoned_work_is_stopped_before_the_clean_up_starts():
    scope = Finally("scope", work=(work := Running("work")), cleanup=(cleanup := Success("cleanup")))
    scope.tick_once()
    scope.abandon_work()
    assert (work.status, cleanup.status) == (Status.INVALID, Status.INVALID)
    assert (finish(scope), work.status) == (cleanup.status, Status.INVALID)
    assert cleanup.status == Status.SUCCESS


@pytest.mark.parametrize(("reason", "status"), [(None, Status.SUCCESS), (Reason.OTHER, Status.FAILURE)])
def test_a_no_is_an_answer_and_a_fault_is_not(reason, status):
    assert finish(Cases("cases", Faulty(reason), Success("next"))) == status
    assert finish(Loop("loop", until=Faulty(reason), body=Success("body"), limit=3)) == status


@given(st.integers(0, 5), st.integers(0, 5))
def test_recovery_runs_the_first_remedy_that_helps_after_each_failure_within_its_retries(failures, retries):
    remedy, spare = Count("count", Success("remedy")), Count("count", Success("spare"))
    work = Faulty(*[Reason.BLOCKED_PATH] * failures)
    recover = Recover("recover", work, Failure("declines"), remedy, spare, retries=retries)
    assert finish(recover) == (Status.SUCCESS if failures <= retries else Status.FAILURE)
    assert (remedy.success_count, spare.total_tick_count) == (min(failures, retries), 0)


def test_recovery_fails_with_the_works_own_failure_and_counts_its_repeats():
    work = Faulty(Reason.EMPTY_CLOUD, Reason.BLOCKED_PATH, Reason.BLOCKED_PATH)
    recover = Recover("recover", sequence("work", work), Success("remedy"), retries=2)
    assert finish(recover) == Status.FAILURE
    assert astuple(failure_of(recover)) == ("Faulty", "trouble", Reason.BLOCKED_PATH, 2)
    assert recover.tip() is work
