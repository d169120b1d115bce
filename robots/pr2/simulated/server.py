"""Runs the simulated PR2 as a ROS node, with a guard node beside it and, if there is none, a master."""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from urllib.parse import urlsplit

import rosgraph
import rospy
from rosmaster.master import Master

from ....robot_config.config import Config
from ....robot_config.errors import BadInput
from ....robot_config.room import Room
from ...sim.arm import CONTROL_PERIOD
from ...sim.hardware import SimHardware
from ...sim.pr2_model import description
from .. import graph, guard_node, master
from ..arms import tucked_poses
from .bystander import Bystander
from .cameras import CameraDrivers
from .controllers import Controllers
from .desk import Desk
from .manager import ControllerManager
from .sensors import Sensors

_IDLE_STEP, _HURRIED_STEP = 0.05, 0.1
_ARM_LINGER, _HURRY_LINGER = 0.3, 0.8


def serve(
    room: Room,
    config: Config,
    config_file: Path | None,
    seed: int,
    speed: float,
    guarded: bool,
    ready: Callable[[str], None],
) -> None:
    """Runs until interrupted. The clock runs up to `speed` times too fast while the robot is busy, and true at rest."""
    pr2 = config.pr2
    tucked = {side: pr2.arms.poses[pose] for side, pose in tucked_poses(pr2.arms).items()}
    hardware = SimHardware(room, config.simulator, seed, pr2.side, tucked)
    with ExitStack() as stack:
        _join_graph(stack)
        rospy.set_param(pr2.names.description, description())
        desk = Desk()
        controllers, sensors = Controllers(hardware, desk, pr2), Sensors(hardware, pr2)
        manager = ControllerManager(hardware, desk, pr2)
        cameras = CameraDrivers(hardware, desk, pr2.cameras, config.simulator.colour_camera)
        Bystander(hardware, desk, seed, config.simulator.errors.hint)
        _forget(limits := f"{pr2.names.guard}/limits")
        guard = _start_guard(stack, config_file) if guarded else None
        announced, busy_until, due = False, 0.0, time.monotonic()
        while not rospy.is_shutdown():
            arm_is_moving = hardware.now() < manager.target_moved_at + _ARM_LINGER
            if desk.attend() or arm_is_moving or hardware.is_rolling() or hardware.is_charging() or sensors.has_news():
                busy_until = hardware.now() + _HURRY_LINGER
            pace = speed if hardware.now() < busy_until else min(speed, 1.0)
            step = CONTROL_PERIOD if arm_is_moving else _HURRIED_STEP if pace > 1 else _IDLE_STEP
            hardware.advance(step)
            stamp = rospy.Time.from_sec(hardware.now())
            sensors.publish(stamp)
            cameras.publish(stamp)
            manager.exchange(stamp)
            controllers.take_velocity()
            due = max(due + step / pace, time.monotonic())
            time.sleep(max(0.0, due - time.monotonic()))
            if not announced and (announced := guard is None or _is_up(guard, limits)):
                ready(rosgraph.get_master_uri())


def _join_graph(stack: ExitStack) -> None:
    master.keep_to_loopback()
    uri = rosgraph.get_master_uri()
    if not master.has_master():
        if not master.is_local():
            raise BadInput(f"no ROS master answers at {uri}; unset ROS_MASTER_URI to start one here")
        own = Master(urlsplit(uri).port or 11311)
        own.start()
        stack.callback(own.stop)
    # A simulated clock and sensors would derail a real robot.
    elif robots := master.joint_publishers():
        raise BadInput(f"the graph at {uri} already has a robot ({robots[0]}); give the simulator a master of its own")
    graph.join(master.SIMULATOR.lstrip("/"), follow_clock=False)
    stack.callback(rospy.signal_shutdown, "told to end")
    rospy.set_param("/use_sim_time", True)
    stack.callback(_forget, "/use_sim_time")


def _forget(parameter: str) -> None:
    with suppress(KeyError, OSError):
        rospy.delete_param(parameter)


def _start_guard(stack: ExitStack, config_file: Path | None) -> subprocess.Popen[bytes]:
    """The very node that runs on a real robot, in a process of its own."""
    environment = {name: value for name, value in os.environ.items() if name != graph.ARGUMENTS}
    command = [sys.executable, "-m", guard_node.__name__, "--config", str(config_file or "")]
    guard = stack.enter_context(subprocess.Popen(command, env=environment))
    stack.callback(guard.terminate)
    return guard


def _is_up(guard: subprocess.Popen[bytes], limits: str) -> bool:
    """The guard posts its limits last."""
    if guard.poll() is not None:
        raise BadInput("the guard node would not start")
    return rospy.has_param(limits)
