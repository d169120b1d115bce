from dataclasses import replace

from py_trees.common import Status

from etude.behaviors.sites.context import SIGHTING, VERDICT
from etude.behaviors.sites.trial import RecordTrial
from etude.learning.history import Verdict


def test_commits_the_verdict_and_the_new_state(stage):
    assert stage.before(RecordTrial).tick_to_end(RecordTrial()) == Status.SUCCESS
    assert stage.history().trials[-1].verdict == stage[VERDICT]
    assert stage.store.state("light") == "on"


def test_a_miss_keeps_the_state_that_was_seen(stage):
    stage[SIGHTING] = replace(stage.before(RecordTrial)[SIGHTING], state="off")
    stage[VERDICT] = Verdict(False)
    stage.tick_to_end(RecordTrial())
    assert stage.store.state("light") == "off"


def test_stopping_changes_nothing(stage):
    assert stage.before(RecordTrial).changes_nothing_when_stopped(RecordTrial())
