"""Each of these ends a part of the simulated robot, or needs another robot, so each has a simulator of its own."""

import os
import signal
from xmlrpc.client import ServerProxy

import numpy as np
import pytest
import ros_graph
from ros_graph import ROOT

from etude.perception.camera import Region
from etude.perception.clouds import mounting_surface
from etude.perception.geometry import Pose2D
from etude.robots.contract.waiting import finish
from etude.robots.jobs import RobotFault


def test_a_guard_and_then_a_server_that_die_mid_goal_are_faults(tmp_path):
    """ros/executive_smach#69."""
    warnings = []
    with ros_graph.simulator(tmp_path) as simulator, simulator.connect(warnings.append) as robot:
        from etude.robots.pr2.master import enquiry

        finish(robot, robot.drive(Pose2D(6.2, 2.6, 0.0)))
        finish(robot, robot.untuck((0.7, 0.2, 1.1), 0.0, 0.0))
        pressing = simulator.lean_on_wall(robot)
        with enquiry() as master, ServerProxy(master.lookupNode("/etude_guard")) as guard:
            os.kill(guard.getPid("/etude_test")[2], signal.SIGKILL)
        with pytest.raises(RobotFault, match="etude_guard/move died"):
            finish(robot, pressing)
        assert not simulator.truth()["compliant"], "the arm was left pushing"

        simulator.process.send_signal(signal.SIGSTOP)
        lifting = robot.move_torso(0.3)
        simulator.process.kill()
        with pytest.raises(RobotFault, match="position_joint_action died"):
            finish(robot, lifting)
    assert "could not be left as it was found" in warnings[0]
    with ros_graph.joined(), enquiry() as master:
        master.deleteParam("/etude_restore")


def test_the_kinect_profile_gives_views_and_fixed_exposures(tmp_path):
    profile = ROOT / "robot_config" / "profiles" / "kinect.yaml"
    with ros_graph.simulator(tmp_path, profile) as simulator, simulator.connect() as robot:
        finish(robot, robot.drive(Pose2D(6.2, 2.6, 0.0)))
        finish(robot, robot.look_at((0.8, 0.0, 1.2)))
        wall = mounting_surface(finish(robot, robot.scan()).cloud(), np.array([0.8, 0.0, 1.2]))
        assert -wall.inverse().x == pytest.approx(7.0 - simulator.truth()["base"][0], abs=0.03)
        view = finish(robot, robot.photograph())
        assert (view.pixels.shape, view.exposure) == ((480, 640, 3), None)
        dark, bright = (finish(robot, robot.photograph(binning=64, exposure=seconds)) for seconds in (0.001, 0.05))
        assert (dark.exposure, bright.exposure) == (0.001, 0.016)
        assert bright.pixels.mean() > 8 * dark.pixels.mean()
        part = finish(robot, robot.photograph(Region(240, 160, 160, 160), 8, 0.016))
        assert part.exposure == 0.016
        assert part.project(np.array([[0.8, 0.0, 1.2]]))[0] / part.pixels.shape[1::-1] == pytest.approx(0.5, abs=0.1)
