"""The simulated PR2 on a bad night. Faults strike at moments drawn from the seed, and show only as real ones would."""

import math
from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple, NoReturn

import numpy as np

from ...perception.camera import Region
from ...perception.geometry import Pose2D
from ...perception.view import Picture, Scan
from ...robot_config.faults import Fault
from ...robot_config.room import Room
from ...robot_config.simulator import SimulatorConfig
from ..guard import Ending, GuardedMove
from ..jobs import Handle, Reason, RobotFault, Routine
from ..protocol import Pause
from .robot import SimRobot

_CHANCES: dict[Fault, int] = {
    "blocked_path": 5,  # drives
    "dropped_frame": 50,  # pictures
    "empty_cloud": 15,  # scans
    "out_of_reach": 25,  # moves to a point
    "slipped_grasp": 4,  # grasps
    "flipped_switch": 10,  # views, as are the rest
    "jam": 8,
    "dead_lamp": 2,
}
"""Each fault strikes once in this many of its chances, on average."""
_BLOCKED_SECONDS = (20, 150)
_SECONDS_BETWEEN_PEOPLE = 60
_SHORTFALL, _ALWAYS_IN_REACH = 0.06, 0.55
_HELD_GAPS = (0.003, 0.04)


class Strike(NamedTuple):
    time: float
    fault: Fault


class FaultyRobot(SimRobot):
    """A jam or a dead lamp comes after teaching, once the robot has worked a mechanism both ways and driven off.

    It lasts until `repair`. `strikes` and `spoiled` are for tests and benchmarks.
    """

    def __init__(
        self, room: Room, config: SimulatorConfig, seed: int, faults: Collection[Fault], side: str = "l"
    ) -> None:
        super().__init__(room, config, seed, side)
        self._faults, self._luck = set(faults), np.random.default_rng([seed, 6])
        self._blocked_until = self._next_passer_by = -math.inf
        self._falls_short = self._has_pulled = False
        self._jammed: dict[str, np.ndarray] = {}
        self._flipped_unseen = self._is_alone = False
        self._last_state: str | None = None
        self._states_reached: set[str | None] = set()
        self.strikes: list[Strike] = []
        self.spoiled: list[float] = []
        """The times of motions that a fault gave no chance of working."""
        if "low_battery" in faults:
            self.charge = self._luck.uniform(0.2, 0.22)
            self.strikes.append(Strike(0.0, "low_battery"))

    def repair(self) -> None:
        """What a person does in the morning."""
        self._faults -= {"jam", "dead_lamp"}
        self.world.dead_lamps.clear()
        while self._jammed:
            name, travel = self._jammed.popitem()
            self.world.model.joint(name).range[:] = travel

    def drive(self, goal: Pose2D) -> Handle[None]:
        self._is_alone = len(self._states_reached - {None}) > 1
        if self.now() >= self._blocked_until and self._strikes("blocked_path"):
            self._blocked_until = self.now() + self._luck.uniform(*_BLOCKED_SECONDS)
        if self.now() < self._blocked_until:
            return Routine(self._fail_after(10.0, "something stands in the way", Reason.BLOCKED_PATH))
        return super().drive(goal)

    def tuck(self) -> Handle[None]:
        self._falls_short = False
        return super().tuck()

    def move(self, move: GuardedMove) -> Handle[Ending]:
        holds = _HELD_GAPS[0] < self.hand().gap < _HELD_GAPS[1]
        first_pull, self._has_pulled = holds and not self._has_pulled, holds
        if first_pull and self._strikes("slipped_grasp"):
            return Routine(self._slip(move))
        if not move.relative:
            self._falls_short = self._falls_short or self._strikes("out_of_reach")
            x, y, z = move.position
            short = self._falls_short and x > _ALWAYS_IN_REACH
            return super().move(replace(move, position=(x - _SHORTFALL, y, z)) if short else move)
        if self._nearest() in self._jammed or self._flipped_unseen:
            self.spoiled.append(self.now())
        return super().move(move)

    def photograph(
        self, region: Region | None = None, binning: int = 1, exposure: float | None = None
    ) -> Handle[Picture]:
        if self._strikes("dropped_frame"):
            return Routine(self._fail_after(2.0, "the picture did not arrive", Reason.DROPPED_FRAME))
        if exposure is None:
            return Routine(self._view(region, binning))
        return super().photograph(region, binning, exposure)

    def scan(self) -> Handle[Scan]:
        scan = super().scan()
        return Routine(_emptied(scan)) if self._strikes("empty_cloud") else scan

    async def _view(self, region: Region | None, binning: int) -> Picture:
        """Between trials the hand is clear, so that is when people use the switch: before the view, or just after."""
        name, world = self._nearest(), self.world
        state, flips = world.state(name), 0
        if self._last_state not in (None, state):
            self._states_reached.add(state)
        if name not in {*self._jammed, *world.dead_lamps}:
            if self._is_alone and state is not None and self._strikes("jam"):
                joint, position = world.model.joint(name), float(world.data.joint(name).qpos[0])
                self._jammed[name] = joint.range.copy()
                joint.range[:] = position - 1e-3, position + 1e-3
            # A bulb burns out as it is next switched on.
            elif self._is_alone and state == "off" and self._strikes("dead_lamp"):
                world.dead_lamps.add(name)
            elif state in ("on", "off") and self.now() > self._next_passer_by and self._strikes("flipped_switch"):
                self._next_passer_by = self.now() + _SECONDS_BETWEEN_PEOPLE
                flips = self._luck.choice([-1, 1])
        if flips < 0:
            world.flip(name)
        picture = await super().photograph(region, binning)
        if flips > 0:
            world.flip(name)
        self._flipped_unseen, self._last_state = flips > 0, world.state(name)
        return picture

    async def _slip(self, move: GuardedMove) -> Ending:
        """The fingers give way a third of the way through the move, and close again on nothing."""
        self.spoiled.append(self.now())
        x, y, z = np.divide(move.position, 3).tolist()
        await super().move(replace(move, position=(x, y, z)))
        await self.grip(_HELD_GAPS[1])
        ending = await super().move(replace(move, position=(2 * x, 2 * y, 2 * z)))
        await self.grip(0.0)
        return ending

    async def _fail_after(self, seconds: float, message: str, reason: Reason) -> NoReturn:
        await Pause(self, seconds)
        raise RobotFault(message, reason)

    def _strikes(self, fault: Fault) -> bool:
        if fault not in self._faults or self._luck.integers(_CHANCES[fault]):
            return False
        self.strikes.append(Strike(self.now(), fault))
        return True

    def _nearest(self) -> str:
        mechanisms = self.world.room.mechanisms
        return min(mechanisms, key=lambda name: math.dist(mechanisms[name].position[:2], self.world.base[:2]))


async def _emptied(scanning: Handle[Scan]) -> Scan:
    scan = await scanning
    return replace(scan, points=np.full_like(scan.points, np.nan))
