"""`guard.launch` and the right arm. However the guard ends, the arm keeps a controller and stops pushing."""

import math
import os
import signal
from contextlib import contextmanager
from xmlrpc.client import ServerProxy

import pytest
import ros_graph
from ros_graph import ETUDE, Process, need_ros

from etude.robots.contract.waiting import eventually, finish

need_ros()

import rospy

from etude.perception.geometry import Pose2D
from etude.robot_config.errors import BadInput
from etude.robots.jobs import RobotFault
from etude.robots.pr2.guard_node import CONTROLLER_STATE
from etude.robots.pr2.handover import Handover
from etude.robots.pr2.master import enquiry
from etude.robots.pr2.messages import message

STOCK, COMPLIANT = "r_arm_controller", "etude_r_arm_controller"


@pytest.fixture(scope="module")
def simulator(tmp_path_factory):
    def command(config):
        return ETUDE, "sim", "serve", "--no-guard", "--speed", 100, "--config", config

    with ros_graph.simulator(tmp_path_factory.mktemp("right"), {"pr2": {"side": "r"}}, command=command) as served:
        yield served


@contextmanager
def guard(simulator):
    rospy.set_param("etude_guard/limits", {})
    # The system's Python has none of Étude's dependencies, and neither has a PR2's.
    environment = os.environ | {"PATH": "/usr/bin:/bin"}
    command = "roslaunch", "etude", "guard.launch", f"config:={simulator.config_file}"
    with Process(*command, env=environment) as launch:
        eventually(lambda: launch.poll() is not None or rospy.get_param("etude_guard/limits"))
        yield launch


def running(simulator):
    states = Handover(simulator.config.pr2.names.model_dump(), "r").states()
    return [name for name in (STOCK, COMPLIANT) if states.get(name)]


def press(simulator, robot):
    if robot.is_tucked():
        finish(robot, robot.drive(Pose2D(6.2, 2.6, 0.0)))
        finish(robot, robot.untuck((0.7, -0.2, 1.0), 0.0, 0.0))
    return simulator.lean_on_wall(robot)


def test_a_switch_is_taught_and_worked_with_the_right_arm(simulator, tmp_path):
    with guard(simulator):
        for arguments in (("teach", "rocker", "--skill", "rocker"), ("do", "rocker", "off")):
            with simulator.etude(*arguments, "--robot", "pr2", "--workspace", tmp_path) as etude:
                assert etude.ends() == 0, etude.output
    assert simulator.truth()["states"]["rocker"] == "off"


def test_ctrl_c_on_the_launch_file_hands_the_arm_back(simulator):
    with guard(simulator) as launch, simulator.connect() as robot:
        pressing = press(simulator, robot)
        launch.send_signal(signal.SIGINT)
        # Étude is not polled meanwhile, so this is the guard's own doing.
        launch.ends()
        assert running(simulator) == [STOCK]
        assert simulator.truth()["force"] < 7
        with pytest.raises(RobotFault):
            finish(robot, pressing)


def test_a_guard_that_is_frozen_leaves_no_push_and_after_a_kill_the_next_hands_the_arm_back(simulator):
    with guard(simulator), simulator.connect() as robot:
        press(simulator, robot)
        with enquiry() as master, ServerProxy(master.lookupNode("/etude_guard")) as node:
            pid = node.getPid("/etude_test")[2]
        os.kill(pid, signal.SIGSTOP)
        eventually(lambda: simulator.truth()["force"] < 7)
        assert running(simulator) == [COMPLIANT]
        os.kill(pid, signal.SIGKILL)
        eventually(lambda: running(simulator) == [STOCK])


def test_a_controller_whose_torques_are_nan_loses_the_arm(simulator):
    with guard(simulator), simulator.connect() as robot:
        pressing = press(simulator, robot)
        states = robot.link.publisher(f"{COMPLIANT}/state", CONTROLLER_STATE)
        eventually(states.get_num_connections)
        states.publish(message(CONTROLLER_STATE, desired={"effort": [math.nan] * 7}))
        eventually(lambda: running(simulator) == [STOCK])
        with pytest.raises(RobotFault, match="not sane"):
            finish(robot, pressing)


def test_a_guard_for_the_other_arm_is_refused(simulator):
    with guard(simulator):
        rospy.set_param("etude_guard/limits/side", "l")
        with pytest.raises(BadInput, match="works the arm r"), simulator.connect():
            pass
