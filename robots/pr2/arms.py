"""The arms: joint trajectories in and out of the tuck, and the guard node for everything near the world."""

import math
import time
from contextlib import suppress

import numpy as np
import rospy

from ...perception.geometry import Point, transform
from ...robot_config.pr2 import ArmsConfig, Names, Pr2Config
from ...robot_config.robot import ArmConfig
from ..anatomy import arm_joints
from ..guard import Ending, GuardedMove
from ..jobs import Reason, RobotFault
from .actions import Action
from .conversions import quaternion
from .link import Link
from .messages import message, service_type
from .senses import Senses
from .supervisor import BEYOND_REACH, TURN_SPEED

SWITCH_CONTROLLER, LIST_CONTROLLERS = "pr2_mechanism_msgs/SwitchController", "pr2_mechanism_msgs/ListControllers"

_JOINT_TOLERANCE = 0.15
_FREE_JOINT = 9999.0
"""In a posture, this leaves a joint to itself."""
_BEAT_SECONDS = 0.05
_GRIP_SECONDS = 10.0


def tucked_poses(config: ArmsConfig) -> dict[str, str]:
    """For each side, the pose in which the tuck leaves it."""
    return {pose[0]: pose for pose in config.tuck}


async def controller_states(link: Link, names: Names) -> dict[str, bool]:
    """Whether each of the working arm's two controllers is running."""
    listed = await link.call(names.list_controllers, LIST_CONTROLLERS)
    states = dict(zip(listed.controllers, listed.state, strict=True))
    ours = names.joint_controller, names.cartesian_controller
    if missing := set(ours) - states.keys():
        raise RobotFault(f"the controller {min(missing)} is not loaded")
    return {name: states[name] == "running" for name in ours}


class Arms:
    def __init__(self, link: Link, senses: Senses, config: Pr2Config, motion: ArmConfig) -> None:
        self._link, self._senses, self._config, self._motion, names = link, senses, config, motion, config.names
        self._trajectories = {
            side: Action(link, name, "pr2_controllers_msgs/JointTrajectory")
            for side, name in (("l", names.left_trajectory), ("r", names.right_trajectory))
        }
        self._gripper = Action(link, names.gripper, "pr2_controllers_msgs/Pr2GripperCommand")
        self._guard = Action(link, f"{names.guard}/move", "etude_msgs/GuardedMove")
        self._heartbeat = link.publisher(f"{names.guard}/heartbeat", "std_msgs/Empty")
        self._posture = link.publisher(f"{names.cartesian_controller}/command_posture", "std_msgs/Float64MultiArray")
        self._orientation: list[float] = []
        self._running: str | None = None
        self._has_switched = False
        self._last_beat = 0.0

    async def connect(self, seconds: float) -> None:
        for action in (*self._trajectories.values(), self._gripper, self._guard):
            await action.connect(seconds)
        await self._link.until(self._heartbeat.get_num_connections, "the guard node hears no heartbeat", seconds)
        name = f"{self._config.names.guard}/limits"
        if await self._link.offload(lambda: rospy.get_param(name, None), name) != self._config.guard.model_dump(
            mode="json"
        ):
            raise RobotFault("the guard node keeps other limits than pr2.guard: start it with the same --config")
        await controller_states(self._link, self._config.names)

    def beat(self) -> None:
        if time.monotonic() - self._last_beat > _BEAT_SECONDS:
            self._last_beat = time.monotonic()
            self._heartbeat.publish(message("std_msgs/Empty"))

    def is_tucked(self) -> bool:
        return all(map(self._is_at, tucked_poses(self._config.arms).values()))

    async def tuck(self) -> None:
        if not self.is_tucked():
            await self._follow(self._config.arms.tuck)

    async def untuck(self, position: Point, yaw: float, roll: float) -> None:
        await self.tuck()
        await self._follow(self._config.arms.untuck[self._config.side])
        self._orientation, motion = quaternion(yaw, roll), self._motion
        move = GuardedMove(position, motion.free_speed, motion.max_force, motion.contact_pressure)
        if (ending := await self.move(move)) != Ending.TRAVEL:
            raise RobotFault(f"bringing the hand out ended on {ending.value}")
        if math.dist(self._senses.hand().position, position) > 0.03:
            raise RobotFault("the arm cannot reach its starting place", Reason.OUT_OF_REACH)

    async def move(self, move: GuardedMove) -> Ending:
        if self.is_tucked():
            raise RobotFault("the arm is tucked")
        config = self._config
        await self._use(config.names.cartesian_controller)
        to_torso = self._senses.frames.pose(config.frames.base, config.frames.torso)
        position = to_torso[:3, :3] @ move.position if move.relative else transform(to_torso, move.position)
        length = math.dist(move.position, (0, 0, 0) if move.relative else self._senses.hand().position)
        seconds = math.pi / TURN_SPEED + (length / move.speed if move.speed > 0 else 0.0)
        goal = vars(move) | {"position": position.tolist(), "orientation": self._orientation}
        try:
            result = await self._guard.achieve(seconds, **goal)
        except RobotFault as fault:
            if str(fault).endswith(BEYOND_REACH):
                raise RobotFault(str(fault), Reason.OUT_OF_REACH) from fault
            # The guard may have died with the arm pushing. The joint controller starts from where the arm is.
            with suppress(RobotFault):
                await self._use(config.names.joint_controller)
            raise
        await self._senses.catch_up()
        return Ending(result.ending)

    async def grip(self, gap: float, strength: float) -> None:
        command = {"position": gap, "max_effort": strength * self._config.grip_effort}
        reply = await self._gripper.attempt(_GRIP_SECONDS, command=command)
        # Closing on a handle ends ABORTED.
        if not (reply.succeeded or (reply.result and reply.result.stalled)):
            raise RobotFault(reply.explanation)
        await self._senses.settle([f"{self._config.side}_gripper_joint"], 0.0003)

    async def restore(self) -> None:
        if self._has_switched:
            self._running = None
            await self._use(self._config.names.joint_controller)

    async def _follow(self, route: list[str]) -> None:
        """pr2_tuck_arms_action takes the same route, but ignores a cancel, so it would go on after a run-stop."""
        arms = self._config.arms
        await self._use(self._config.names.joint_controller)
        self._orientation = []
        for pose in route:
            duration = rospy.Duration.from_sec(arms.waypoint_seconds)
            point = {"positions": arms.poses[pose], "velocities": [0.0] * 7, "time_from_start": duration}
            trajectory = {"joint_names": arm_joints(pose[0]), "points": [point]}
            reply = await self._trajectories[pose[0]].attempt(arms.waypoint_seconds, trajectory=trajectory)
            await self._senses.catch_up()
            # The controller aborts over 0.02 rad, which a worn arm often misses by, so the joints are the judge.
            if not self._is_at(pose):
                raise RobotFault(f"the arm did not reach {pose} ({reply.explanation})")

    def _is_at(self, pose: str) -> bool:
        errors = self._senses.joints(arm_joints(pose[0])) - self._config.arms.poses[pose]
        # The two roll joints count their turns.
        return bool((np.abs((errors + math.pi) % math.tau - math.pi) < _JOINT_TOLERANCE).all())

    async def _use(self, controller: str) -> None:
        if self._running == controller:
            return
        self._running, self._has_switched = None, True
        names, running = self._config.names, await controller_states(self._link, self._config.names)
        start = [] if running[controller] else [controller]
        stop = [name for name in running if running[name] and name != controller]
        if start or stop:
            strict = service_type(SWITCH_CONTROLLER)._request_class.STRICT
            request = {"start_controllers": start, "stop_controllers": stop, "strictness": strict}
            if not (await self._link.call(names.switch_controller, SWITCH_CONTROLLER, 0.0, **request)).ok:
                raise RobotFault(f"the controller manager would not start {controller}")
        if controller == names.cartesian_controller:
            # Without a posture the elbow drifts. It is kept where it is, since any other would make it swing.
            elbow = self._senses.joints(arm_joints(self._config.side)[:3]).tolist()
            self._posture.publish(message("std_msgs/Float64MultiArray", data=elbow + [_FREE_JOINT] * 4))
        self._running = controller
