from py_trees.common import Status

from etude.behaviors import Failure
from etude.behaviors.common.node import FAILURE
from etude.behaviors.sites.doubts import SetLabelsAside
from etude.learning.history import Review
from etude.robots.jobs import Reason


def test_takes_only_the_misses_since_the_last_success_out_of_use(taught):
    confirmed = taught.history().labels("on")
    taught.miss(3)
    assert len(taught.history().labels("on")) > len(confirmed)
    taught[FAILURE] = Failure("Node", "message", Reason.BLOCKED_PATH)
    assert taught.tick_to_end(SetLabelsAside(only_after=Reason.NO_EFFECT)) == Status.FAILURE
    assert len(taught.history().labels("on")) > len(confirmed)
    assert taught.tick_to_end(SetLabelsAside()) == Status.SUCCESS
    assert taught.history().labels("on") == confirmed
    assert [trial.review for trial in taught.history().trials[-4:]] == [None, *[Review.SET_ASIDE] * 3]
    assert taught.store.state("light") is None


def test_stopping_changes_nothing(stage):
    stage.before()[FAILURE] = Failure("Node", "message")
    assert stage.changes_nothing_when_stopped(SetLabelsAside())
