"""The arms: joint trajectories in and out of the tuck, and the guard node for everything near the world."""

import math
import time
from collections.abc import Callable
from contextlib import suppress

import numpy as np

from ...perception.geometry import Point, transform
from ...robot_config.pr2 import ArmsConfig, Pr2Config
from ...robot_config.robot import ArmConfig
from ..anatomy import OUTLINE, arm_joints
from ..guard import CREEP_SPEED, Ending, GuardedMove
from ..jobs import Reason, RobotFault
from ..servo import TURN_SPEED
from .actions import Action, follow_to
from .conversions import quaternion
from .handover import Handover
from .link import Link
from .messages import message
from .senses import Senses, read_chain
from .supervisor import BEYOND_REACH, HALTED

_JOINT_TOLERANCE = 0.15
_BEAT_SECONDS = 0.05
_GRIP_SECONDS = 10.0


def tucked_poses(config: ArmsConfig) -> dict[str, str]:
    """For each side, the pose in which the tuck leaves it."""
    return {pose[0]: pose for pose in config.tuck}


async def check_guard(link: Link, config: Pr2Config) -> None:
    """Raises `RobotFault` unless the guard node has Étude's arm and limits, and the arm has both its controllers."""
    names = config.names
    limits = await link.parameter(f"{names.guard}/limits") or {}
    if limits.pop("side", None) != config.side:
        raise RobotFault(f"no guard node of this version works the arm {config.side}: start it with the same --config")
    if limits != config.guard.model_dump(mode="json"):
        raise RobotFault("the guard node keeps other limits than pr2.guard: start it with the same --config")
    running = await link.offload(Handover(names.model_dump(), config.side).states, names.list_controllers)
    if missing := {names.joint_controller, names.compliant_controller} - running.keys():
        raise RobotFault(f"the controller {min(missing)} is not loaded")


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
        self._handover = Handover(names.model_dump(), config.side)
        self._orientation: list[float] = []
        self._has_switched = False
        self._last_beat = 0.0

    def outline(self) -> np.ndarray:
        """The working arm's shoulder, elbow, wrist and tool frame, in the base frame."""
        frames, joints = self._config.frames, self._senses.joints(arm_joints(self._config.side))
        return transform(self._senses.frames.pose(frames.torso, frames.base), self._chain.origins(joints)[OUTLINE])

    async def connect(self, seconds: float) -> None:
        self._chain = await read_chain(self._link, self._config, self._config.frames.tool)
        for action in (*self._trajectories.values(), self._gripper, self._guard):
            await action.connect(seconds)
        await self._link.until(self._heartbeat.get_num_connections, "the guard node hears no heartbeat", seconds)
        await check_guard(self._link, self._config)

    def beat(self) -> None:
        if time.monotonic() - self._last_beat > _BEAT_SECONDS:
            self._last_beat = time.monotonic()
            self._heartbeat.publish(message("std_msgs/Empty"))

    def is_tucked(self) -> bool:
        return self.tuck_error() < _JOINT_TOLERANCE

    def tuck_error(self) -> float:
        return max(map(self._error_from, tucked_poses(self._config.arms).values()))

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
        await self._hand_over(self._handover.make_compliant)
        to_torso = self._senses.frames.pose(config.frames.base, config.frames.torso)
        position = to_torso[:3, :3] @ move.position if move.relative else transform(to_torso, move.position)
        length = math.dist(move.position, (0, 0, 0) if move.relative else self._senses.hand().position)
        seconds = math.pi / TURN_SPEED + (length / min(move.speed, CREEP_SPEED) if move.speed > 0 else 0.0)
        goal = vars(move) | {"position": position.tolist(), "orientation": self._orientation}
        try:
            result = await self._guard.achieve(seconds, **goal)
        except RobotFault as fault:
            if str(fault).endswith(BEYOND_REACH):
                raise RobotFault(str(fault), Reason.OUT_OF_REACH) from fault
            if str(fault).endswith(HALTED):
                raise RobotFault(HALTED, Reason.RUN_STOP) from fault
            # The guard may have died, and then nobody else would hand the arm back.
            with suppress(RobotFault):
                await self._hand_over(self._handover.make_stiff)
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
            await self._hand_over(self._handover.make_stiff)

    async def _follow(self, route: list[str]) -> None:
        """pr2_tuck_arms_action takes the same route, but ignores a cancel, so it would go on after a run-stop."""
        arms = self._config.arms
        await self._hand_over(self._handover.make_stiff)
        self._orientation = []
        for pose in route:
            side, positions = pose[0], arms.poses[pose]
            reply = await follow_to(self._trajectories[side], arm_joints(side), positions, arms.waypoint_seconds)
            await self._senses.catch_up()
            # The controller aborts over 0.02 rad, which a worn arm often misses by, so the joints are the judge.
            if self._error_from(pose) >= _JOINT_TOLERANCE:
                raise RobotFault(f"the arm did not reach {pose} ({reply.explanation})")

    def _error_from(self, pose: str) -> float:
        """Of the worst joint."""
        errors = self._senses.joints(arm_joints(pose[0])) - self._config.arms.poses[pose]
        # The two roll joints count their turns.
        return float(np.abs((errors + math.pi) % math.tau - math.pi).max())

    async def _hand_over(self, switch: Callable[[], None]) -> None:
        """Asked each time, since the guard may have handed the arm back meanwhile."""
        self._has_switched = True
        await self._link.offload(switch, self._config.names.switch_controller)
