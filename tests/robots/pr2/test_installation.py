"""Computers other than a workstation with Debian's ROS: one with no ROS, one with upstream's, and the robot's own."""

import ast
import os
import subprocess
import sys

import pytest
import ros_graph
from ros_graph import ETUDE, ROOT, need_ros

WITHOUT_ROS = "import sys; sys.modules['rospy'] = None; from etude.app.cli import main; main()"


def run(*command, **options):
    return subprocess.run(command, capture_output=True, text=True, timeout=ros_graph.PATIENCE, **options)


@pytest.mark.parametrize("command", ["demo --robot pr2", "sim serve", "doctor"])
def test_without_ros_a_pr2_command_says_what_to_install(tmp_path, command):
    done = run(sys.executable, "-c", WITHOUT_ROS, *command.split(), cwd=tmp_path)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "sudo apt install --no-install-recommends python3-actionlib" in done.stderr
    assert not list(tmp_path.iterdir())


def test_a_ros_1_under_opt_is_used_and_what_it_lacks_is_asked_of_its_own_packages(tmp_path):
    folder = tmp_path / "noetic/lib/python3/dist-packages/rospy"
    folder.mkdir(parents=True)
    (folder / "__init__.py").write_text("import noetics_own")
    done = run(ETUDE, "doctor", env=os.environ | {"ETUDE_ROS_PREFIXES": str(tmp_path), "PYTHONPATH": ""})
    assert "noetics_own" in done.stderr
    assert "ros-noetic-move-base-msgs" in done.stderr
    assert "python3-" not in done.stderr


def test_without_ros_the_simulator_still_works(tmp_path):
    assert run(sys.executable, "-c", WITHOUT_ROS, "teach", "rocker", "--skill", "rocker", cwd=tmp_path).returncode == 0


@pytest.mark.parametrize(
    ("master", "options", "cause"),
    [
        ("http://127.0.0.1:{port}", [], "no ROS master answers"),
        ("pr2", [], "ROS_MASTER_URI must be like"),
        ("http://127.0.0.1:{port}", ["--seed", "1"], "give them to `etude sim serve`"),
    ],
)
def test_a_robot_that_cannot_be_reached_is_one_clear_line(tmp_path, master, options, cause):
    need_ros()
    environment = os.environ | {"ROS_MASTER_URI": master.format(port=ros_graph.free_port())}
    done = run(ETUDE, "demo", "--robot", "pr2", *options, cwd=tmp_path, env=environment)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert cause in done.stderr


def test_upstream_rospys_logger_cannot_hang_and_logging_stays_the_applications():
    """ros/ros_comm#2296 and #2352. Debian has mended its own rospy, so the fault is put back first."""
    code = """
import logging, os, etude.robots.pr2, rosgraph.roslogging
rosgraph.roslogging.RospyLogger.findCaller = lambda *_, **__: os._exit(3)
logging.basicConfig()
from etude.robots.pr2 import graph
graph.join("logger_test", follow_clock=False)
logging.getLogger("application").warning("still heard")
"""
    with ros_graph.joined():
        done = run(sys.executable, "-c", code)
    assert (done.returncode, done.stderr) == (0, "WARNING:application:still heard\n")


def test_the_guard_needs_only_python_38_and_what_rospy_brings():
    need_ros()
    code = (
        "import sys, robots.pr2.guard_node as _; print(*(name for name in sys.modules if name.startswith('robots.')))"
    )
    # The system's Python has none of Étude's dependencies.
    modules = run("/usr/bin/python3", "-c", code, cwd=ROOT).stdout.split()
    assert "robots.servo" in modules
    for module in set(modules) - {"robots.pr2"}:
        ast.parse((ROOT / f"{module.replace('.', '/')}.py").read_text(), feature_version=(3, 8))
