from unittest.mock import Mock

from py_trees.common import Status

from etude.behaviors.attributes.context import RANKING, SENSING
from etude.behaviors.attributes.identification import RunExploratoryAction
from etude.learning.attributes.inquiry import Ranking

LIFT = {RANKING: Ranking({"lift": 1.0})}


def test_runs_for_as_long_as_the_action_takes(stage):
    stage.robot.present("can3")
    leaf = stage.start(RunExploratoryAction(), LIFT)
    assert (leaf.status, leaf.feedback_message) == (Status.RUNNING, "lift")
    stage.let_time_pass()
    leaf.tick_once()
    assert (leaf.status, stage.robot.now()) == (Status.SUCCESS, 10)
    assert stage[SENSING].recording.action == "lift"


def test_a_slipped_attempt_is_an_outcome_and_not_a_failure(stage):
    stage.robot.present("can3")
    outcomes = {(stage.run(RunExploratoryAction(), LIFT).status, stage[SENSING].succeeded) for _ in range(20)}
    assert outcomes == {(Status.SUCCESS, True), (Status.SUCCESS, False)}


def test_a_fault_fails_it_and_leaves_no_attempt(stage):
    leaf = stage.run(RunExploratoryAction(), LIFT)
    assert (leaf.status, leaf.feedback_message) == (Status.FAILURE, "no object has been presented")
    assert stage[SENSING] is None


def test_interruption_cancels_the_motion(stage):
    job = Mock(done=lambda: False)
    stage.robot.explore = lambda action: job
    stage.interrupt(RunExploratoryAction(), LIFT)
    job.cancel.assert_called_once()
