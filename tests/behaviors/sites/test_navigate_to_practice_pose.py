from dataclasses import replace

from py_trees.common import Status

from etude.behaviors.sites.approach import NavigateToPracticePose, SquareUp
from etude.behaviors.sites.context import SITE, VISIT


def test_stows_the_arm_then_drives_to_the_visits_pose(stage):
    stage.before()
    stage[VISIT] = replace(stage[VISIT], practice_pose=2)
    assert stage.tick_to_end(NavigateToPracticePose()) == Status.SUCCESS
    assert stage.robot.commands == ["grip", "move", "tuck", "drive"]
    assert stage.robot.base == stage[SITE].practice_poses[2]


def test_fails_with_the_robots_reason(stage):
    stage.before(SquareUp).robot.faults["drive"] = "blocked"
    assert stage.tick_to_end(leaf := NavigateToPracticePose()) == Status.FAILURE
    assert leaf.feedback_message == "blocked"


def test_interruption_cancels_the_drive(stage):
    assert stage.before(SquareUp).interrupt(NavigateToPracticePose(), "drive") == ["drive"]
