"""The simulated PR2's actions, its controller manager, and the two controllers that take a stream of commands."""

from collections.abc import Callable
from functools import partial
from threading import Condition
from typing import Any

import numpy as np
import rospy
from scipy.spatial.transform import Rotation

from ....perception.geometry import Pose2D, as_point
from ....robot_config.pr2 import Pr2Config
from ...anatomy import arm_joints
from ...jobs import RobotFault
from ...protocol import Pause
from ...sim.hardware import SimHardware
from ...sim.pr2_model import STIFFNESS
from .. import graph
from ..arms import LIST_CONTROLLERS, SWITCH_CONTROLLER
from ..conversions import floor_pose, matrix
from ..messages import Message, message, pose_fields, xyz, xyzw
from .desk import Aborted, Desk

_STATE = "robot_mechanism_controllers/JTCartesianControllerState"
_GRIPPER_TOLERANCE, _STALL_SECONDS = 0.01, 0.1
_CLIENT_PATIENCE = 1.0


class Controllers:
    def __init__(self, hardware: SimHardware, desk: Desk, config: Pr2Config) -> None:
        self._hardware, self._config, names = hardware, config, config.names
        self._running = {"l_arm_controller": True, "r_arm_controller": True, names.joint_controller: True}
        self._running[names.cartesian_controller] = False
        self.setpoint_moved_at = -np.inf
        self._setpoint: Message = None
        self._last_pose: Message = None
        self._twist: Message = None
        self._heard = Condition()
        desk.offer_action(names.move_base, "move_base_msgs/MoveBase", self._navigate)
        desk.offer_action(names.head, "pr2_controllers_msgs/PointHead", self._point_head)
        desk.offer_action(names.torso, "pr2_controllers_msgs/SingleJointPosition", self._move_torso)
        desk.offer_action(names.gripper, "pr2_controllers_msgs/Pr2GripperCommand", self._grip)
        for side, name in (("l", names.left_trajectory), ("r", names.right_trajectory)):
            desk.offer_action(name, "pr2_controllers_msgs/JointTrajectory", partial(self._follow, side))
        desk.offer_service(names.list_controllers, LIST_CONTROLLERS, self._list)
        desk.offer_service(names.switch_controller, SWITCH_CONTROLLER, self._switch)
        cartesian = names.cartesian_controller
        rospy.set_param(cartesian, controller_parameters(config))
        self._state, self._states = message(_STATE), graph.publisher(f"{cartesian}/state", _STATE)
        graph.subscribe(f"{cartesian}/command_pose", "geometry_msgs/PoseStamped", partial(self._hear, "_setpoint"))
        graph.subscribe(names.base_command, "geometry_msgs/Twist", partial(self._hear, "_twist"))

    def exchange(self, stamp: Any) -> None:
        """Sends the arm's state, and takes the commands that answer this step.

        The clock may run far faster than a client's computer, so it waits for a client that is closing a loop.
        """
        hardware = self._hardware
        if hardware.compliant:
            self._publish_state(stamp)
            if self._states.get_num_connections():
                self._await(lambda: self._setpoint is not None and self._setpoint.header.stamp == stamp)
        if hardware.is_rolling():
            self._await(lambda: self._twist is not None)
        with self._heard:
            (setpoint, twist), self._setpoint, self._twist = (self._setpoint, self._twist), None, None
        if twist:
            hardware.command_velocity(Pose2D(twist.linear.x, twist.linear.y, twist.angular.z))
        # The real controller drops a pose that tf cannot bring into its root frame.
        if setpoint and setpoint.header.frame_id == self._config.frames.torso:
            position = as_point(hardware.torso_origin() + xyz(setpoint.pose.position))
            hardware.command_pose(position, xyzw(setpoint.pose.orientation))
            if setpoint.pose != self._last_pose and not hardware.halted:
                self._last_pose, self.setpoint_moved_at = setpoint.pose, hardware.now()

    def _hear(self, slot: str, command: Message) -> None:
        with self._heard:
            setattr(self, slot, command)
            self._heard.notify()

    def _await(self, answered: Callable[[], bool]) -> None:
        with self._heard:
            self._heard.wait_for(answered, _CLIENT_PATIENCE)

    def _publish_state(self, stamp: Any) -> None:
        tool, state = self._hardware.tool_pose(), self._state
        position, orientation = tool[:3, 3] - self._hardware.torso_origin(), Rotation.from_matrix(tool[:3, :3])
        state.header.stamp, state.header.frame_id = stamp, self._config.frames.torso
        state.x.pose = message("geometry_msgs/Pose", **pose_fields(position, orientation.as_quat()))
        self._states.publish(state)

    async def _navigate(self, goal: Message) -> None:
        pose = goal.target_pose.pose
        await self._hardware.navigate(floor_pose(matrix(pose.position, pose.orientation)))

    async def _point_head(self, goal: Message) -> None:
        if goal.target.header.frame_id != self._config.frames.base:
            raise RobotFault(f"the simulated head takes targets in {self._config.frames.base} only")
        await self._hardware.look_at(xyz(goal.target.point))

    async def _move_torso(self, goal: Message) -> None:
        await self._hardware.move_torso(goal.position)

    async def _follow(self, side: str, goal: Message) -> None:
        trajectory, elapsed = goal.trajectory, 0.0
        if sorted(trajectory.joint_names) != sorted(arm_joints(side)):
            raise RobotFault("the joints do not match the controller's")
        for point in trajectory.points:
            positions = [point.positions[trajectory.joint_names.index(name)] for name in arm_joints(side)]
            await self._hardware.follow(side, positions, point.time_from_start.to_sec() - elapsed)
            elapsed = point.time_from_start.to_sec()

    async def _grip(self, goal: Message) -> Message:
        """It succeeds within a centimetre of the goal, and ends ABORTED when it stalls on something."""
        hardware, target = self._hardware, goal.command.position
        # As on the real robot, a negative effort is no limit.
        strength = 1.0 if goal.command.max_effort < 0 else goal.command.max_effort / self._config.grip_effort
        result = partial(message, "pr2_controllers_msgs/Pr2GripperCommandResult")
        hardware.command_gripper(target, strength)
        try:
            while True:
                before = hardware.hand().gap
                await Pause(hardware, _STALL_SECONDS)
                gap = hardware.hand().gap
                if abs(gap - target) < _GRIPPER_TOLERANCE:
                    return result(position=gap, reached_goal=True)
                if abs(gap - before) < 1e-4:
                    raise Aborted(result(position=gap, stalled=True))
        except GeneratorExit:
            hardware.command_gripper(hardware.hand().gap)
            raise
        finally:
            hardware.command_gripper(None)

    async def _list(self, _: Message) -> dict[str, Any]:
        states = ["running" if running else "stopped" for running in self._running.values()]
        return {"controllers": list(self._running), "state": states}

    async def _switch(self, request: Message) -> dict[str, Any]:
        names = self._config.names
        wanted = dict.fromkeys(request.stop_controllers, False) | dict.fromkeys(request.start_controllers, True)
        running = self._running | wanted
        if running.keys() != self._running.keys() or (
            running[names.joint_controller] and running[names.cartesian_controller]
        ):
            return {"ok": False}
        self._running = running
        self._hardware.make_compliant(running[names.cartesian_controller])
        return {"ok": True}


def controller_parameters(config: Pr2Config) -> dict[str, Any]:
    """What `launch/guard.launch` tells a real controller, so far as anyone else reads it."""
    return {
        "root_name": config.frames.torso,
        "tip_name": config.frames.tool,
        "pose_command_filter": 0.1,
        "cart_gains": {"trans": {"p": STIFFNESS}},
    }
