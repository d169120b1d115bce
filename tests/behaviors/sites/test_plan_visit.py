from py_trees.common import Status

from etude.behaviors.sites.context import ACTION, VISIT
from etude.behaviors.sites.learner import Retrain
from etude.behaviors.sites.visit import PlanVisit


def test_takes_the_poses_in_turn_and_the_action_that_needs_no_reset(stage):
    stage.before()
    for pose in range(4):
        stage.tick_to_end(Retrain())
        assert stage.tick_to_end(PlanVisit()) == Status.SUCCESS
        assert (stage[ACTION], stage[VISIT].practice_pose) == ("off", pose)


def test_stopping_changes_nothing(stage):
    assert stage.before().changes_nothing_when_stopped(PlanVisit())
