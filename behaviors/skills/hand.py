"""The motions that skills are made of, in the site frame and inside the touch volume."""

import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from ...learning.site import TouchVolume
from ...perception.fingertip import fingertip_error
from ...perception.geometry import Part, Point, Pose2D, as_point, transform
from ...robot_config.robot import ArmConfig
from ...robot_config.skills import SkillConfig
from ...robots.anatomy import distance_for, torso_for
from ...robots.guard import Ending, GuardedMove
from ...robots.jobs import Reason, RobotFault
from ...robots.protocol import Robot

FINGERTIP = np.array([0.019, 0.0, 0.0])
"""The closed fingertips end this far beyond the tool frame."""
OVERSHOOT = 0.10
"""How far beyond its point a reach goes on, if it has touched nothing."""
_SLOW_FROM = 0.035
_SIGHTINGS, _SIGHTING_PLACES = 6, [(y, z) for z in (-0.08, -0.05, -0.02, 0.0, 0.03) for y in (0.02, 0.0, -0.02)]
"""The arm errs anew on each move, so the hand is sighted at several places: the lowest that the keep-outs allow."""
_OUT_OF_SIGHT = (0.28, -0.05), (0.28, 0.2), (0.0, -0.25)
"""How far left of the mechanism, and above it, the hand waits: the first of these that the keep-outs allow."""


@dataclass(frozen=True)
class Stance:
    """Where the site frame is, seen from the base."""

    surface: Pose2D
    height: float
    mirror: int = 1
    """-1 where the right arm works, which swaps left and right in every place beside the mechanism."""
    parts: tuple[Part, ...] = ()
    """The site's parts, if the frame is centred on its own by sight."""
    drift: float = 0.0
    """How far left of where localisation expected it that was."""

    def shifted(self, y: float, z: float) -> "Stance":
        """With the site frame's origin at that place in the present one."""
        return replace(self, surface=self.surface.compose(Pose2D(0.0, y, 0.0)), height=self.height + z)

    @property
    def matrix(self) -> np.ndarray:
        return self.surface.matrix(self.height)

    def to_base(self, point: ArrayLike) -> Point:
        return as_point(transform(self.matrix, point))

    def to_site(self, points: ArrayLike) -> np.ndarray:
        return transform(np.linalg.inv(self.matrix), points)

    def __str__(self) -> str:
        return (
            f"{self.surface.x:.3f} m ahead, {self.surface.y:.3f} m left, turned {math.degrees(self.surface.yaw):.1f}°"
        )


def plan_stance(skill: SkillConfig, height: float, mirror: int) -> tuple[Stance, float]:
    """Where to work a mechanism at this height from, and how far to lift the torso."""
    (ahead, aside), torso = skill.stance, skill.torso
    if torso is None:
        torso = torso_for(height, skill.shoulder_offset)
        ahead = distance_for(height, torso, ahead, skill.clearance)
    return Stance(Pose2D(ahead, mirror * aside, 0.0), height, mirror), torso


@dataclass(frozen=True)
class Hand:
    robot: Robot
    stance: Stance
    volume: TouchVolume
    arm: ArmConfig
    skill: SkillConfig
    error: tuple[float, float] = (0.0, 0.0)
    """How far left of where the arm's joints put them the cameras see the fingertips, and how far above."""

    def fingertip(self) -> np.ndarray:
        return self.stance.to_site(self.robot.hand().position) + FINGERTIP + (0.0, *self.error)

    async def hold_out(self) -> None:
        """Brings a tucked hand to where it waits between trials."""
        if self.robot.is_tucked():
            roll = math.radians(self.skill.hand_roll_degrees)
            await self.robot.untuck(self._tool_at(self._waiting_place()), self.stance.surface.yaw, roll)
            await self.robot.grip(0.0)

    async def sight(self) -> tuple[float, float]:
        """The hand-eye error, from the shut fingertips at a few places before the surface. None seen is none known."""
        await self.hold_out()
        errors = []
        places = np.insert(_SIGHTING_PLACES, 0, -self.skill.clearance, axis=1)
        for place in [each for each in places if self._is_clear((-self.skill.clearance, 0, 0), each)][:_SIGHTINGS]:
            await self._travel(place)
            await self.robot.look_at(self.stance.to_base(self.fingertip()))
            cloud = self.stance.to_site((await self.robot.scan()).cloud(with_arm=True))
            if error := fingertip_error(cloud - self.fingertip()):
                errors.append(error)
        await self._travel(self._waiting_place())
        y, z = np.add(self.error, np.mean(errors, axis=0) if errors else 0.0).tolist()
        return y, z

    async def reach(self, point: Point, pressure: float | None = None) -> bool:
        """Reaches straight in at `point` until the fingertips feel `pressure`, and says whether they did."""
        pressure = pressure or self.arm.contact_pressure
        start = np.array([min(-self.skill.clearance, point[0] - _SLOW_FROM), point[1], point[2]])
        await self.hold_out()
        await self._travel(start)
        if np.linalg.norm(self.fingertip() - start) > 0.03:
            raise RobotFault("the point is out of the arm's reach", Reason.OUT_OF_REACH)
        quick = (point[0] - _SLOW_FROM - start[0], 0.0, 0.0)
        ending = await self.step(quick, self.arm.free_speed / 2, max_pressure=self.arm.contact_pressure)
        if ending == Ending.TRAVEL or pressure > self.arm.contact_pressure:
            beyond = self.volume.clip(point, (OVERSHOOT, 0, 0))[0]
            ending = await self.step((_SLOW_FROM + beyond, 0, 0), self.arm.touch_speed, max_pressure=pressure)
        return ending != Ending.TRAVEL

    async def stroke(self, step: ArrayLike, speed: float, **limits: float) -> Ending:
        """A step in contact, cut short where the fingertips would leave the touch volume."""
        return await self.step(self.volume.clip(self.fingertip(), step), speed, **limits)

    async def step(
        self,
        step: ArrayLike,
        speed: float,
        max_force: float = math.inf,
        max_pressure: float = math.inf,
        max_acceleration: float = math.inf,
    ) -> Ending:
        in_base = as_point(self.stance.matrix[:3, :3] @ np.asarray(step))
        force = min(max_force, self.arm.max_force)
        return await self.robot.move(GuardedMove(in_base, speed, force, max_pressure, max_acceleration, relative=True))

    async def withdraw(self) -> None:
        """Straight out, then aside and out of the cameras' sight."""
        await self.step((min(-self.skill.clearance - self.fingertip()[0], -0.05), 0, 0), self.arm.free_speed)
        await self._travel(self._waiting_place())

    def _tool_at(self, fingertip: np.ndarray) -> Point:
        return self.stance.to_base(fingertip - FINGERTIP - (0.0, *self.error))

    def _waiting_place(self) -> np.ndarray:
        depth = -self.skill.clearance - 0.02
        for aside, up in _OUT_OF_SIGHT:
            left = self.stance.mirror * aside
            if self._is_clear((depth, left, up), (depth, 0.0, 0.0)):
                return np.array([depth, left, up])
        raise RobotFault("the keep-outs leave the hand no way to the mechanism", Reason.OBSTRUCTED)

    def _is_clear(self, start: ArrayLike, end: ArrayLike) -> bool:
        return bool(self.volume.clears_keep_outs(np.linspace(np.asarray(start), np.asarray(end), 50)[1:]).all())

    async def _travel(self, fingertip: np.ndarray) -> None:
        """Through free space: straight there, or past the front of the taught point if a keep-out is in the way."""
        if not self._is_clear(self.fingertip(), fingertip):
            middle = np.array([fingertip[0], 0.0, 0.0])
            if not (self._is_clear(self.fingertip(), middle) and self._is_clear(middle, fingertip)):
                raise RobotFault("a keep-out lies across the hand's way", Reason.OUT_OF_REACH)
            await self._move_freely(middle)
        await self._move_freely(fingertip)

    async def _move_freely(self, fingertip: np.ndarray) -> None:
        move = GuardedMove(self._tool_at(fingertip), self.arm.free_speed, self.arm.max_force, self.arm.contact_pressure)
        if (ending := await self.robot.move(move)) != Ending.TRAVEL:
            raise RobotFault(f"a move through free space ended on {ending.value}", Reason.OBSTRUCTED)
