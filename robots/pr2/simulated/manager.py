"""The simulated PR2's controller manager, and the compliant controller that the guard node loads into it."""

from typing import Any

import numpy as np
import rospy

from ....robot_config.pr2 import Pr2Config
from ...anatomy import arm_joints
from ...sim.hardware import SimHardware
from .. import graph
from ..guard_node import CONTROLLER_STATE
from ..handover import CONTROLLER_TYPE, LIST, LOAD, SWITCH, UNLOAD, manager_service
from ..messages import Message, message
from .desk import Desk, Mailbox


class ControllerManager:
    """As on the robot, nothing keeps a client from stopping both of an arm's controllers, or from starting both."""

    def __init__(self, hardware: SimHardware, desk: Desk, config: Pr2Config) -> None:
        self._hardware, names = hardware, config.names
        self._joints, self._compliant = arm_joints(config.side), names.compliant_controller
        self._running = dict.fromkeys(["l_arm_controller", "r_arm_controller", names.joint_controller], True)
        self.target_moved_at = -np.inf
        self._target: Any = None
        desk.offer_service(names.list_controllers, LIST, self._list)
        desk.offer_service(names.switch_controller, SWITCH, self._switch)
        desk.offer_service(manager_service(names.switch_controller, "load_controller"), LOAD, self._load)
        desk.offer_service(manager_service(names.switch_controller, "unload_controller"), UNLOAD, self._unload)
        self._state = message(CONTROLLER_STATE, joint_names=self._joints)
        self._states = graph.publisher(f"{self._compliant}/state", CONTROLLER_STATE)
        self._commands = Mailbox(f"{self._compliant}/command", "trajectory_msgs/JointTrajectory")

    def exchange(self, stamp: Any) -> None:
        """Sends the compliant controller's state, and takes the trajectory that answers it."""
        hardware = self._hardware
        if not hardware.compliant:
            return
        self._publish_state(stamp)
        if self._states.get_num_connections():
            self._commands.wait_for(lambda command: command.header.stamp == stamp)
        if (command := self._commands.take()) and list(command.joint_names) == self._joints:
            times = [(command.header.stamp + point.time_from_start).to_sec() for point in command.points]
            hardware.command_arm(times, [point.positions for point in command.points])
            if command.points[0].positions != self._target and not hardware.halted:
                self._target, self.target_moved_at = command.points[0].positions, hardware.now()

    def _publish_state(self, stamp: Any) -> None:
        state, arm = self._state, self._hardware.arm_state()
        state.header.stamp = stamp
        state.actual.positions, state.actual.velocities = arm.joints.tolist(), arm.speeds.tolist()
        state.desired.positions, state.desired.velocities = arm.desired.tolist(), arm.desired_speeds.tolist()
        state.desired.effort = arm.efforts().tolist()
        self._states.publish(state)

    async def _list(self, _: Message) -> dict[str, Any]:
        states = ["running" if running else "stopped" for running in self._running.values()]
        return {"controllers": list(self._running), "state": states}

    async def _load(self, request: Message) -> dict[str, Any]:
        settings = rospy.get_param(request.name, {})
        is_playable = request.name == self._compliant and settings.get("type") == CONTROLLER_TYPE
        is_complete = settings.get("joints") == self._joints and settings.get("gains", {}).keys() == set(self._joints)
        ok = is_playable and is_complete and request.name not in self._running
        if ok:
            self._running[request.name] = False
        return {"ok": ok}

    async def _unload(self, request: Message) -> dict[str, Any]:
        ok = self._running.get(request.name) is False
        if ok:
            del self._running[request.name]
        return {"ok": ok}

    async def _switch(self, request: Message) -> dict[str, Any]:
        wanted = dict.fromkeys(request.stop_controllers, False) | dict.fromkeys(request.start_controllers, True)
        if not wanted.keys() <= self._running.keys():
            return {"ok": False}
        self._running |= wanted
        self._hardware.make_compliant(self._running.get(self._compliant, False))
        return {"ok": True}
