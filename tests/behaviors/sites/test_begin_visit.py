import pytest
from py_trees.common import Status

from etude.behaviors.sites.context import ACTION, SITE, VISIT
from etude.behaviors.sites.visit import BeginVisit
from etude.robot_config.errors import BadInput


def test_opens_a_visit_for_the_action(stage):
    assert stage.before(BeginVisit).tick_to_end(BeginVisit("light", "off")) == Status.SUCCESS
    assert (stage[SITE].name, stage[ACTION]) == ("light", "off")
    assert stage.history().visits == (stage[VISIT],)


def test_an_unknown_site_is_bad_input(stage):
    with pytest.raises(BadInput, match="did you mean light"):
        stage.before(BeginVisit).tick_to_end(BeginVisit("ligth"))


def test_stopping_changes_nothing(stage):
    assert stage.before(BeginVisit).changes_nothing_when_stopped(BeginVisit("light"))
