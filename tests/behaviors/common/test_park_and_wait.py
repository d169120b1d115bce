from py_trees.common import Status

from etude.behaviors.common.guards import ParkAndWait
from etude.robots.protocol import Battery


def test_parks_and_waits_until_full_and_unplugged(stage):
    robot = stage.robot
    robot.power = Battery(0.1, False)
    robot.before_wait = lambda: setattr(robot, "power", Battery(min(1, robot.clock / 100), 5 < robot.clock < 200))
    assert stage.tick_to_end(ParkAndWait()) == Status.SUCCESS
    assert robot.base == robot.charging_pose()
    assert robot.clock >= 200


def test_gives_up_if_nobody_comes_and_never_drives_plugged_in(stage):
    stage.robot.power = Battery(0.1, True)
    assert stage.tick_to_end(ParkAndWait()) == Status.FAILURE
    assert stage.robot.commands == []


def test_interruption_cancels_the_drive(stage):
    stage.robot.power = Battery(0.1, False)
    assert stage.interrupt(ParkAndWait(), "drive") == ["drive"]
