import pytest
from py_trees.common import Status
from scripted import SWITCH

from etude.behaviors.sites.approach import SquareUp
from etude.behaviors.sites.context import SITE, STANCE
from etude.perception.geometry import Pose2D


@pytest.mark.parametrize("error", [Pose2D(0, 0, 0), Pose2D(0.05, 0, 0.06), Pose2D(-0.05, 0.2, -0.06)])
def test_the_wall_and_the_scene_on_it_correct_localisation(stage, error):
    robot = stage.before(SquareUp).robot
    believed = robot.base.compose(error)
    robot.base_pose = lambda: believed
    assert stage.tick_to_end(SquareUp()) == Status.SUCCESS
    assert robot.base == pytest.approx((SWITCH[0] - 0.77, SWITCH[1] - 0.10, 0), abs=0.004)
    assert stage[STANCE].to_base((0, 0, 0)) == pytest.approx((0.77, 0.10, stage[SITE].height), abs=0.004)


def test_does_not_move_the_base_without_a_surface(stage):
    stage.before(SquareUp).robot.wall = False
    assert stage.tick_to_end(leaf := SquareUp()) == Status.FAILURE
    assert leaf.reason == "empty cloud"
    assert "shift" not in stage.robot.commands


def test_interruption_cancels_the_shift(stage):
    assert stage.before(SquareUp).interrupt(SquareUp(), "shift") == ["shift"]
