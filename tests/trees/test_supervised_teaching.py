import pytest
from operators import ScriptedOperator, drives_to

from etude.perception.geometry import Pose2D
from etude.trees.teach import teach_tree


def teach(stage, *answers):
    stage.context.operator = ScriptedOperator(stage.robot, answers)
    return stage.run(teach_tree("light", "rocker"))


@pytest.mark.parametrize(
    ("answers", "reason"), [([False], "refused the touch volume"), ([True, False, False], "no practice pose")]
)
def test_nothing_is_stored_or_touched_without_consent(stage, answers, reason):
    assert reason in teach(stage, *answers).reason
    assert stage.store.names() == []
    assert "untuck" not in stage.robot.commands


def test_with_the_proposed_poses_the_robot_never_navigates(stage):
    assert teach(stage, True, True).succeeded
    assert "drive" not in stage.robot.commands


def test_after_being_driven_about_the_robot_returns_to_the_site(stage):
    assert teach(stage, True, False, drives_to(stage.robot, pose := Pose2D(1.0, 1.0, 2.0)), False).succeeded
    assert stage.store.site("light").practice_poses == (pose,)
    assert stage.robot.commands.count("drive") == 1
