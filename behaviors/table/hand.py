"""The PR2's motions on an object that stands on a table. The hand is level, and points straight ahead."""

import math
from collections import deque
from statistics import median

import numpy as np

from ...perception.geometry import Point, as_point
from ...perception.objects import SeenObject
from ...perception.trace import Trace
from ...robot_config.robot import ArmConfig
from ...robot_config.table import HandlingConfig
from ...robots.guard import SETTLE_SECONDS, Ending, GuardedMove
from ...robots.jobs import RobotFault
from ...robots.protocol import Robot
from ..skills.hand import FINGERTIP

_WAITING = (-0.20, 0.22, 0.10)
"""From the spot: out of the cameras' sight, and short of anything on the table."""
_CLEARANCE, _SIDESTEP = 0.025, 0.012
_LOWEST, _HIGHEST = 0.038, 0.06
"""Above the table. Any lower, and the fingers' thick ends would scrape it."""
_EMPTY_GAP = 0.01
_GENTLY = 0.25
_TOUCHING_FORCE, _SET_DOWN_FORCE = 10.0, 20.0


class TableHand:
    """Each exploratory motion returns what it felt, or None if it missed or dropped the object."""

    def __init__(self, robot: Robot, spot: Point, arm: ArmConfig, config: HandlingConfig, mirror: int = 1) -> None:
        self._robot, self._arm, self._config = robot, arm, config
        self._waiting = as_point(np.add(spot, np.multiply(_WAITING, (1, mirror, 1))))
        self._is_out = False
        self._let_go_at: float | None = None
        self._errors = deque([0.0], maxlen=15)
        """How far left of what the cameras say the hand has had to go."""
        self._grasped_at: Point | None = None
        self.raised: float | None = None
        """How far above the table it holds the object, if it holds it."""

    async def come_out(self) -> None:
        if self._robot.is_tucked():
            await self._robot.untuck(self._waiting, 0.0, 0.0)

    def calibrate(self, seen: SeenObject) -> None:
        """An object that was just let go stands midway between the fingers, which shows the cameras' error."""
        if self._let_go_at is not None and abs(error := self._let_go_at - seen.foot[1]) < 2 * _SIDESTEP:
            self._errors.append(error)
        self._let_go_at = None

    async def reach_around(self, seen: SeenObject, misses: int) -> None:
        """Puts the open fingers to either side of the object. After a miss it aims a little to the left or right."""
        await self._open_to(self._config.open_gap)
        sidestep = _SIDESTEP * (0, 1, -1)[misses % 3]
        inwards = (_CLEARANCE + FINGERTIP[0] + seen.width / 2, 0, 0)
        limits = self._config.push_force, self._arm.contact_pressure
        if await self._approach(seen, _side_height(seen), sidestep) and (
            await self._step(inwards, None, *limits) == Ending.TRAVEL
        ):
            self._grasped_at = self._robot.hand().position
        else:
            await self.withdraw()

    def is_around(self) -> bool:
        return self._grasped_at is not None and self.raised is None

    async def grasp(self) -> Trace | None:
        """Closes gently and then firmly. What is felt between the two is the object giving way."""
        robot = self._robot
        await robot.grip(0.0, _GENTLY)
        with robot.feel() as trace:
            await robot.grip(0.0)
        return await self._if_still_held(trace, 0.0)

    async def raise_to(self, height: float) -> Trace | None:
        with self._robot.feel() as trace:
            ending = await self._step((0, 0, height - (self.raised or 0.0)), max_force=self._arm.max_force)
        return await self._if_still_held(trace, height) if ending == Ending.TRAVEL else await self.withdraw()

    async def hold(self) -> Trace | None:
        with self._robot.feel() as trace:
            for _ in range(math.ceil(self._config.hold_seconds / SETTLE_SECONDS)):
                await self._step((0, 0, 0))
        return await self._if_still_held(trace, self.raised)

    async def shake(self) -> Trace | None:
        """From side to side, where the arm's own friction makes the least noise."""
        config = self._config
        with self._robot.feel() as trace:
            for side in (1, -1) * config.shakes:
                await self._step((0, side * config.shake, 0), config.shake_speed)
        return await self._if_still_held(trace, self.raised)

    async def drop(self) -> Trace:
        with self._robot.feel() as trace:
            await self._let_go()
        await self.withdraw()
        return trace

    async def push(self, seen: SeenObject) -> Trace | None:
        await self._open_to(0.0)
        trace = None
        if await self._approach(seen, _LOWEST):
            with self._robot.feel() as trace:
                step = (_CLEARANCE + self._config.push, 0, 0)
                await self._step(step, self._arm.touch_speed, self._config.push_force)
        await self.withdraw()
        return trace

    async def press(self, seen: SeenObject) -> Trace | None:
        """Comes down on its top with the fingertips, and bears on it."""
        arm, trace = self._arm, None
        await self._open_to(0.0)
        if await self._approach(seen, seen.height + 2 * _CLEARANCE):
            await self._step((_CLEARANCE + FINGERTIP[0] / 2 + seen.width / 2, 0, 0))
            # The knuckles may touch first, and they feel no pressure.
            down = (0, 0, -3 * _CLEARANCE)
            if await self._step(down, arm.touch_speed, _TOUCHING_FORCE, arm.contact_pressure) != Ending.TRAVEL:
                with self._robot.feel() as trace:
                    await self._step((0, 0, -2 * _CLEARANCE), arm.touch_speed, self._config.press_force)
            await self._step((0, 0, 2 * _CLEARANCE))
        await self.withdraw()
        return trace

    async def carry(self, step: tuple[float, float]) -> None:
        """Takes what it holds this far along the table."""
        if self._grasped_at:
            self._grasped_at = as_point(np.add(self._grasped_at, (*step, 0)))
            await self._step((*step, 0), max_force=_SET_DOWN_FORCE)

    async def withdraw(self) -> None:
        """Sets down whatever it holds, backs straight out, and waits aside. Safe wherever a motion was cut short."""
        robot, arm = self._robot, self._arm
        if self._is_out and not robot.is_tucked():
            if self._grasped_at:
                if math.dist(robot.hand().position, self._grasped_at) > _CLEARANCE / 2:
                    force = min(_SET_DOWN_FORCE, arm.max_force)
                    await robot.move(GuardedMove(self._grasped_at, arm.free_speed / 2, force))
                await self._let_go()
            x, y, z = robot.hand().position
            for place in ((min(x, self._waiting[0] + 2 * _CLEARANCE), y, z + _CLEARANCE / 2), self._waiting):
                if await robot.move(GuardedMove(place, arm.free_speed, arm.max_force)) != Ending.TRAVEL:
                    raise RobotFault("the arm is caught on something")
        self._is_out, self._grasped_at, self.raised = False, None, None

    async def _approach(self, seen: SeenObject, height: float, sidestep: float = 0.0) -> bool:
        """Brings the fingertips to just before the object, and says whether the way was free."""
        arm, self._is_out = self._arm, True
        place = (
            float(seen.front - _CLEARANCE - FINGERTIP[0]),
            seen.foot[1] + median(self._errors) + sidestep,
            seen.table + height,
        )
        ending = await self._robot.move(GuardedMove(place, arm.free_speed, arm.max_force, arm.contact_pressure))
        return ending == Ending.TRAVEL

    async def _let_go(self) -> None:
        hand = self._robot.hand()
        self._let_go_at = hand.position[1] if hand.gap >= _EMPTY_GAP else None
        await self._robot.grip(self._config.open_gap)
        self._grasped_at = self.raised = None

    async def _open_to(self, gap: float) -> None:
        if abs(self._robot.hand().gap - gap) > _EMPTY_GAP / 2:
            await self._robot.grip(gap)

    async def _if_still_held(self, trace: Trace, raised: float | None) -> Trace | None:
        if self._robot.hand().gap < _EMPTY_GAP:
            return await self.withdraw()
        self.raised = raised
        return trace

    async def _step(
        self, step: Point, speed: float | None = None, max_force: float = math.inf, max_pressure: float = math.inf
    ) -> Ending:
        speed, force = speed or self._arm.free_speed / 2, min(max_force, self._arm.max_force)
        return await self._robot.move(GuardedMove(as_point(step), speed, force, max_pressure, relative=True))


def _side_height(seen: SeenObject) -> float:
    return min(max(0.45 * seen.height, _LOWEST), _HIGHEST)
