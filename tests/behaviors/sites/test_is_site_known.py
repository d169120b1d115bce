import pytest
from py_trees.common import Status

from etude.behaviors.sites.survey import IsSiteKnown
from etude.behaviors.sites.visit import BeginVisit


@pytest.mark.parametrize(("name", "status"), [("light", Status.SUCCESS), ("other", Status.FAILURE)])
def test_looks_in_the_workspace(stage, name, status):
    assert stage.before(BeginVisit).tick_to_end(IsSiteKnown(name)) == status


def test_stopping_changes_nothing(stage):
    assert stage.before(BeginVisit).changes_nothing_when_stopped(IsSiteKnown("light"))
