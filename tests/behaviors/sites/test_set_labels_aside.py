from py_trees.common import Status

from etude.behaviors.sites.doubts import SetLabelsAside
from etude.learning.history import Review


def test_takes_only_the_misses_since_the_last_success_out_of_use(taught):
    confirmed = taught.history().labels("on")
    taught.miss(3)
    assert len(taught.history().labels("on")) > len(confirmed)
    assert taught.tick_to_end(SetLabelsAside()) == Status.SUCCESS
    assert taught.history().labels("on") == confirmed
    assert [trial.review for trial in taught.history().trials[-4:]] == [None, *[Review.SET_ASIDE] * 3]
    assert taught.store.state("light") is None


def test_stopping_changes_nothing(stage):
    assert stage.before().changes_nothing_when_stopped(SetLabelsAside())
