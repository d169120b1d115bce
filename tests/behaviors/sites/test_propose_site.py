import pytest
from py_trees.common import Status

from etude.behaviors.sites.context import HINT, SITE, Hint
from etude.behaviors.sites.survey import ProposeSite


def test_proposes_the_site_and_stores_nothing(stage):
    assert stage.before(ProposeSite).tick_to_end(ProposeSite("light", "rocker")) == Status.SUCCESS
    assert stage[SITE].surface == pytest.approx((4.0, 2.0, 0.0), abs=0.003)
    assert stage.store.names() == []


def test_fails_without_a_surface(stage):
    stage.before(ProposeSite).robot.wall = False
    assert stage.tick_to_end(leaf := ProposeSite("light", "rocker")) == Status.FAILURE
    assert leaf.reason == "empty cloud"


def test_interruption_cancels_its_command(stage):
    assert stage.before(ProposeSite).interrupt(ProposeSite("light", "rocker"), "look_at") == ["look_at"]


@pytest.mark.parametrize(
    ("point", "reason"), [((3.5, 2.0, 1.2), "no upright surface"), ((4.0, 2.0, 2.2), "2.20 m high")]
)
def test_fails_for_a_hint_in_mid_air_or_out_of_reach(stage, point, reason):
    stage[HINT] = Hint(point, 0.01)
    assert stage.tick_to_end(leaf := ProposeSite("light", "rocker")) == Status.FAILURE
    assert reason in leaf.feedback_message
    assert stage.store.names() == []
