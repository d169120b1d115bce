from py_trees.common import Status

from etude.behaviors.common.guards import RunStopReleased


def test_succeeds_at_once_when_released(stage):
    assert stage.tick_to_end(RunStopReleased()) == Status.SUCCESS
    assert stage.robot.clock == 0


def test_gives_up_when_its_patience_ends(stage):
    stage.robot.run_stopped = True
    assert stage.tick_to_end(RunStopReleased()) == Status.FAILURE
    assert stage.robot.clock == stage.budgets.run_stop_seconds


def test_its_patience_starts_over_after_an_interruption(stage):
    stage.robot.run_stopped = True
    (leaf := RunStopReleased()).setup(context=stage.context)
    leaf.tick_once()
    leaf.stop(Status.INVALID)
    stage.robot.wait(2 * stage.budgets.run_stop_seconds)
    leaf.tick_once()
    assert leaf.status == Status.RUNNING
