from operators import drives_to, proposed
from py_trees.common import Status

from etude.behaviors.sites.context import SITE
from etude.behaviors.sites.operator import RecordPracticePoses
from etude.perception.geometry import Pose2D

POSES = (Pose2D(2.0, 1.0, 0.5), Pose2D(2.0, 3.0, -0.5))


def test_records_where_the_robot_stood_at_each_yes_and_trusts_the_hint_less(stage):
    before = proposed(stage, *(drives_to(stage.robot, pose) for pose in POSES), False)[SITE]
    assert stage.tick_to_end(RecordPracticePoses()) == Status.SUCCESS
    assert stage[SITE].practice_poses == POSES
    assert stage[SITE].hint_error > stage.context.config.robot.map_error > before.hint_error


def test_fails_with_no_pose(stage):
    assert proposed(stage, False).tick_to_end(RecordPracticePoses()) == Status.FAILURE


def test_interruption_leaves_the_proposal_as_it_was(stage):
    before = proposed(stage, True)[SITE]
    assert stage.interrupt(RecordPracticePoses(), "ask") == ["ask"]
    assert stage[SITE] == before
