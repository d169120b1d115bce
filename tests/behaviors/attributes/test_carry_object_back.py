from unittest.mock import Mock

from py_trees.common import Status

from etude.behaviors.attributes.object import CarryObjectBack
from etude.robots.jobs import RobotFault


def test_a_lifted_object_ends_on_the_table(table):
    table.given().explore("lift")
    assert table.run(CarryObjectBack()).succeeded
    assert abs(table.rise()) < 0.002


def test_fails_on_a_fault_of_the_robot(stage):
    stage.robot.prepare = Mock(side_effect=RobotFault("the arm is stuck"))
    assert stage.run(CarryObjectBack()).status == Status.FAILURE


def test_interruption_cancels_the_robots_job(stage):
    job = Mock(done=lambda: False)
    stage.robot.prepare = lambda action: job
    stage.interrupt(CarryObjectBack())
    job.cancel.assert_called_once()
