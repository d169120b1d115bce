import pytest
from py_trees.common import Status

from etude.behaviors.sites.approach import SquareUp
from etude.behaviors.sites.context import ACTION
from etude.behaviors.sites.visit import BeginVisit, ChooseWay


@pytest.fixture
def arrived(taught):
    for leaf in (BeginVisit("light", "on"), SquareUp()):
        taught.tick_to_end(leaf)
    return taught


@pytest.mark.parametrize(("is_turned_over", "action"), [(False, "on"), (True, "off")])
def test_the_lamp_says_which_way_the_lever_must_go(arrived, is_turned_over, action):
    arrived.robot.is_turned_over = is_turned_over
    assert arrived.tick_to_end(ChooseWay()) == Status.SUCCESS
    assert (arrived[ACTION], arrived.robot.presses) == (action, [])


def test_light_that_it_cannot_read_never_passes_for_done(arrived):
    arrived.robot.light_on, arrived.robot.lamp_radiance = True, 22
    assert arrived.tick_to_end(leaf := ChooseWay()) == Status.FAILURE
    assert "cannot see whether this lamp is on" in leaf.feedback_message


def test_interruption_cancels_the_picture(arrived):
    assert arrived.interrupt(ChooseWay(), "photograph") == ["photograph"]
