"""A PR2 behind the Robot protocol."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from dataclasses import replace
from typing import TypeVar

import numpy as np

from ...perception.camera import Camera, Region
from ...perception.geometry import Point, Pose2D
from ...perception.occupancy import OccupancyMap
from ...perception.trace import Trace
from ...perception.view import Picture, Scan
from ...robot_config.config import Config
from ...robot_config.errors import BadInput
from ...robot_config.pr2 import Pr2Config
from ...robot_config.robot import ArmConfig
from ..anatomy import TORSO, TORSO_RANGE, TORSO_SPEED
from ..guard import Ending, GuardedMove, HandReading
from ..jobs import Handle, Reason, RobotFault
from ..protocol import Battery, Operator
from . import graph, needs
from .actions import Action
from .arms import Arms
from .base import Base
from .cameras import Cameras
from .feeling import Feeling
from .head import Head
from .link import Link, Steps, interlocked
from .master import live_publishers, name_trouble, require_master, type_trouble
from .senses import Senses
from .supervisor import HALTED

T = TypeVar("T")

_CONNECT_SECONDS = 10.0


class Pr2Robot:
    """Get one from `connect`."""

    def __init__(self, link: Link, config: Pr2Config, motion: ArmConfig) -> None:
        self.link, self._config = link, config
        self.stepper: Operator | None = None
        """Who is asked before each motion, if anyone."""
        self.senses = Senses(link, config)
        self._feeling = Feeling(link, config, self.senses.touch)
        self._base = Base(link, self.senses, config)
        self._arms = Arms(link, self.senses, config, motion)
        self._cameras = Cameras(link, self.senses, config)
        self._head = Head(link, self.senses, config)
        self._torso = Action(link, config.names.torso, "pr2_controllers_msgs/SingleJointPosition")

    def now(self) -> float:
        return self.link.now()

    def wait(self, seconds: float) -> None:
        # The heartbeat comes from here and not from a thread, so that it stops if the tree hangs.
        self._arms.beat()
        self.link.wait(min(seconds, self._config.guard.heartbeat_seconds / 4))

    def floor_map(self) -> OccupancyMap:
        return self._base.floor_map

    def charging_pose(self) -> Pose2D | None:
        pose = self._config.charging_pose
        return Pose2D(pose[0], pose[1], math.radians(pose[2])) if pose else None

    def base_pose(self) -> Pose2D:
        return self._base.pose()

    def colour_camera(self) -> tuple[Camera, np.ndarray]:
        return self._cameras.colour.calibration, self._cameras.colour.pose()

    def hand(self) -> HandReading:
        return self.senses.hand()

    def feel(self) -> AbstractContextManager[Trace]:
        return self._feeling.record()

    def is_tucked(self) -> bool:
        return self._arms.is_tucked()

    def battery(self) -> Battery:
        return self.senses.battery()

    def is_run_stopped(self) -> bool:
        return self.senses.is_halted()

    def drive(self, goal: Pose2D) -> Handle[None]:
        return self._motion(
            f"Drive to ({goal.x:.2f}, {goal.y:.2f}) on the map", self._base.drive(goal), self._unfit_to_drive
        )

    def shift(self, step: Pose2D) -> Handle[None]:
        what = f"Shift the base {step.x:.2f} m ahead and {step.y:.2f} m left, and turn {math.degrees(step.yaw):.0f}°"
        return self._motion(what, self._base.shift(step), self._unfit_to_drive)

    def look_at(self, point: Point) -> Handle[None]:
        return self._motion(f"Turn the head to {_place(point)}", self._head.look_at(point))

    def move_torso(self, height: float) -> Handle[None]:
        async def steps() -> None:
            goal = float(np.clip(height, *TORSO_RANGE))
            seconds = 2 * abs(goal - self.senses.joints([TORSO])[0]) / TORSO_SPEED
            await self._torso.achieve(seconds, position=goal, max_velocity=TORSO_SPEED)
            await self.senses.settle([TORSO], 0.0003)

        return self._motion(f"Move the torso to {height:.2f} m", steps())

    def tuck(self) -> Handle[None]:
        return self._motion("Tuck the arms", self._arms.tuck())

    def untuck(self, position: Point, yaw: float, roll: float) -> Handle[None]:
        return self._motion(f"Untuck, and bring the hand to {_place(position)}", self._arms.untuck(position, yaw, roll))

    def move(self, move: GuardedMove) -> Handle[Ending]:
        way = f"{'by' if move.relative else 'to'} {_place(move.position)}"
        return self._motion(
            f"Move the hand {way}, at {move.speed} m/s and up to {move.max_force:g} N", self._arms.move(move)
        )

    def grip(self, gap: float, strength: float = 1.0) -> Handle[None]:
        return self._motion(f"Set the gripper to {gap * 100:.0f} cm", self._arms.grip(gap, strength))

    def photograph(
        self, region: Region | None = None, binning: int = 1, exposure: float | None = None
    ) -> Handle[Picture]:
        return self.link.start(self._cameras.photograph(region, binning, exposure))

    def scan(self) -> Handle[Scan]:
        return self.link.start(self._scan())

    async def _scan(self) -> Scan:
        return replace(await self._cameras.scan(), arm=self._arms.outline())

    def tuck_error(self) -> float:
        """Radians, of the joint that is furthest from its tuck."""
        return self._arms.tuck_error()

    def finish(self, steps: Steps[T]) -> T:
        """Runs motions outside any tree. It blocks."""
        return self.link.finish(steps, self.wait)

    async def come_up(self) -> None:
        await self.senses.connect(_CONNECT_SECONDS)
        for part in (self._base, self._arms, self._head, self._torso):
            await part.connect(_CONNECT_SECONDS)
        await self._cameras.connect()

    def leave(self, warn: Callable[[str], None]) -> None:
        """Stops whatever moves, and restores what was changed."""
        self.link.cancel_all()
        for part in (self._arms, *self._cameras.settings):
            try:
                self.link.finish(part.restore())
            except RobotFault as fault:
                warn(f"the robot could not be left as it was found: {fault}")
        # rospy sends from threads, and would drop a cancel that is still queued.
        time.sleep(0.1)

    def _motion(self, what: str, steps: Steps[T], objection: Callable[[], str | None] = lambda: None) -> Handle[T]:
        """The run-stop cancels it. move_base and the gripper would otherwise take up their goals again on release."""

        async def permitted() -> T:
            with closing(steps):
                if self.stepper and not await self.stepper.ask(f"{what}?"):
                    # The operator's no means what Ctrl-C does.
                    raise KeyboardInterrupt
                return await steps

        halts = self.senses.halts

        def trouble() -> str | None:
            if self.senses.is_halted() or self.senses.halts != halts:
                raise RobotFault(HALTED, Reason.RUN_STOP)
            return self.senses.silence() or objection()

        command = self.link.start(interlocked(permitted(), trouble))
        if command.done():
            steps.close()
        return command

    def _unfit_to_drive(self) -> str | None:
        if self.battery().plugged_in:
            return "the robot is plugged in"
        if self.senses.has_network_cable():
            return "the robot is plugged in to the network"
        return None if self.is_tucked() else "the arms must be tucked for driving"


def _place(point: Point) -> str:
    return "{:.2f} m ahead, {:.2f} m left, {:.2f} m up".format(*point)


def check_limits(config: Config) -> None:
    """Refuses settings under which the guard node would refuse a move."""
    arm, skills, limits = config.robot.arm, config.skills, config.pr2.guard
    speed = max(
        arm.free_speed,
        arm.touch_speed,
        skills.toggle.slide_speed,
        skills.drawer.speed,
        config.attributes.handling.shake_speed,
    )
    if speed > limits.max_speed:
        raise BadInput(f"the arm is set to move at {speed} m/s, which is over pr2.guard.max_speed ({limits.max_speed})")
    if arm.max_force > limits.max_force:
        raise BadInput(
            f"robot.arm.max_force is {arm.max_force}, which is over pr2.guard.max_force ({limits.max_force})"
        )


@contextmanager
def connect(config: Pr2Config, motion: ArmConfig, warn: Callable[[str], None]) -> Iterator[Pr2Robot]:
    """Raises `BadInput` before anything has moved if the robot is not ready."""
    require_master()
    advice = "`etude doctor` lists what is missing"
    if trouble := name_trouble(config.names.joint_states):
        raise BadInput(trouble)
    for need in needs.topics(config) + needs.camera_topics(config):
        if trouble := type_trouble(need.name, need.type):
            raise BadInput(trouble)
    if not live_publishers(config.names.joint_states):
        raise BadInput(f"there is no PR2 here: nothing publishes {config.names.joint_states}; {advice}")
    if others := live_publishers(f"{config.names.guard}/heartbeat"):
        raise BadInput(f"the node {others[0]} is already driving this robot")
    graph.join("etude")
    link = Link(config.liveness_seconds)
    with link.connections:
        robot = Pr2Robot(link, config, motion)
        try:
            try:
                link.finish(robot.come_up())
            except RobotFault as fault:
                raise BadInput(f"the PR2 is not ready: {fault}; {advice}") from fault
            yield robot
        finally:
            robot.leave(warn)
