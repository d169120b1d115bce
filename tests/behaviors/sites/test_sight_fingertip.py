from py_trees.common import Status

from etude.behaviors.sites.context import SITE
from etude.behaviors.sites.part import SightFingertip
from etude.behaviors.sites.view import CapturePointCloud


def test_a_hand_that_the_cameras_do_not_show_gets_no_correction_and_touches_nothing(stage):
    assert stage.before(CapturePointCloud).tick_to_end(SightFingertip()) == Status.SUCCESS
    assert "scan" in stage.robot.commands
    assert (stage[SITE].hand_error, stage.robot.presses) == ((0.0, 0.0), [])


def test_is_not_repeated_once_trials_rest_on_it(stage):
    assert stage.before().tick_to_end(SightFingertip()) == Status.SUCCESS
    assert stage.robot.commands == []


def test_interruption_cancels_the_move(stage):
    assert stage.before(CapturePointCloud).interrupt(SightFingertip(), "move") == ["move"]
