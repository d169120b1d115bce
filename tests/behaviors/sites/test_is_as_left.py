import pytest
from py_trees.common import Status

from etude.behaviors.sites.doubts import IsAsLeft
from etude.behaviors.sites.visit import BeginVisit
from etude.robots.jobs import Reason


@pytest.mark.parametrize(("flipped", "status"), [(False, Status.SUCCESS), (True, Status.FAILURE)])
def test_notices_a_flip_by_somebody_else_and_the_disputed_verdict_is_no_label(stage, flipped, status):

    stage.teach().try_on(1)
    stage.robot.light_on = not flipped
    stage.look()
    assert stage.tick_to_end(leaf := IsAsLeft()) == status
    assert leaf.reason == (Reason.INTERFERENCE if flipped else None)
    assert len(stage.history().labels("on")) == 1 + (not flipped)


def test_a_flip_between_visits_is_ordinary_use(stage):
    stage.before().robot.light_on = False
    stage.tick_to_end(BeginVisit("light"))
    stage.look()
    assert stage.tick_to_end(IsAsLeft()) == Status.SUCCESS


def test_stopping_changes_nothing(stage):
    assert stage.before().changes_nothing_when_stopped(IsAsLeft())
