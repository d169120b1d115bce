import pytest
from py_trees.common import Status

from etude.behaviors.sites.context import SITE
from etude.behaviors.sites.survey import ProposeSite, StoreSite


def test_proposes_the_site_and_stores_nothing(stage):
    assert stage.before(StoreSite).tick_to_end(ProposeSite("light", "rocker")) == Status.SUCCESS
    assert stage[SITE].surface == pytest.approx((4.0, 2.0, 0.0), abs=0.003)
    assert stage.store.names() == []


def test_fails_without_a_surface(stage):
    stage.before(StoreSite).robot.wall = False
    assert stage.tick_to_end(leaf := ProposeSite("light", "rocker")) == Status.FAILURE
    assert leaf.reason == "empty cloud"


def test_interruption_cancels_its_command(stage):
    assert stage.before(StoreSite).interrupt(ProposeSite("light", "rocker"), "look_at") == ["look_at"]
