import pytest
from py_trees.common import Status

from etude.behaviors.common.node import FAILURE, Failure
from etude.behaviors.sites.agenda import BeginPractice, SetSiteAside
from etude.behaviors.sites.context import AGENDA
from etude.robots.jobs import Reason


@pytest.fixture
def failed(stage):
    stage.before().tick_to_end(BeginPractice(["light"]))
    stage[FAILURE] = Failure("Navigate to site", "no way", Reason.BLOCKED_PATH)
    return stage


def test_stores_why_and_strikes_the_site_off(failed):
    assert failed.tick_to_end(SetSiteAside()) == Status.SUCCESS
    assert failed.store.why_set_aside("light") == "no way (blocked path)"
    assert failed[AGENDA].sites == ()


def test_stopping_changes_nothing(failed):
    assert failed.changes_nothing_when_stopped(SetSiteAside())
