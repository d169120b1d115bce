from py_trees.common import Status

from etude.behaviors.sites.approach import NavigateToSite, SquareUp
from etude.behaviors.sites.context import SITE


def test_drives_to_the_sites_base_pose(stage):
    assert stage.before(SquareUp).tick_to_end(NavigateToSite()) == Status.SUCCESS
    assert stage.robot.base == stage[SITE].base_pose


def test_does_not_drive_if_the_arm_cannot_be_tucked(stage):
    stage.before().robot.faults["tuck"] = "no controller"
    assert stage.tick_to_end(NavigateToSite()) == Status.FAILURE
    assert "drive" not in stage.robot.commands


def test_interruption_cancels_the_drive(stage):
    assert stage.before(SquareUp).interrupt(NavigateToSite(), "drive") == ["drive"]
