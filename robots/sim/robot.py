"""The simulated PR2 behind the Robot protocol. Its clock moves only in `wait`, so a seed repeats exactly."""

import math
from collections.abc import Generator
from contextlib import AbstractContextManager, suppress
from typing import Any, TypeVar

import numpy as np

from ...perception.camera import Camera, Region
from ...perception.geometry import Point, Pose2D, as_point, transform, wrap
from ...perception.occupancy import OccupancyMap
from ...perception.trace import Trace
from ...perception.view import Picture, Scan
from ...robot_config.room import Room
from ...robot_config.simulator import SimulatorConfig
from ..anatomy import HEAD, HEAD_SPEED, TORSO, TORSO_RANGE, TORSO_SPEED
from ..guard import Ending, GuardedMove, HandReading
from ..jobs import Handle, Reason, RobotFault, Stepwise
from ..protocol import Battery
from .arm import CONTROL_PERIOD, Arm
from .cameras import ColourCamera, StereoCamera
from .feeling import feel
from .items import Item
from .world import World

T = TypeVar("T")
Steps = Generator[float, None, T]
"""A command: it yields each span of time that must pass before it goes on."""

BASE_RADIUS = 0.40
_SHIFT_STRIDE = 0.2
_HEAD_SETTLING = 0.4
_TUCK_SECONDS, _GRIP_SECONDS, _PICTURE_SECONDS, _SCAN_SECONDS = 5.0, 0.6, 0.3, 0.5


class _Command(Stepwise[T]):
    def __init__(self, steps: Steps[T], now: float, moves: bool) -> None:
        super().__init__(steps)
        self.due, self.moves = now, moves
        self.advance()

    def advance(self) -> None:
        self.due += self.step() or 0.0


class SimRobot:
    """`world`, `charge` and the methods after the protocol's are the simulator's own, for tests and benchmarks."""

    def __init__(self, room: Room, config: SimulatorConfig, seed: int, side: str = "l") -> None:
        self._config, self._side = config, side
        self._rng = np.random.default_rng([seed, 1])
        self._touch_rng = np.random.default_rng([seed, 8])
        self._hand_eye_error = np.eye(4)
        self._hand_eye_error[:3, 3] = self._rng.normal(0, config.errors.hand_eye, 3)
        self._clock = 0.0
        self._commands: list[_Command[Any]] = []
        self._run_stopped = self._plugged_in = False
        self.charge = 1.0
        self._enter(room)
        self.place(self.world.base)
        self.world.data.joint(TORSO).qpos[0] = 0.2

    def now(self) -> float:
        return self._clock

    def wait(self, seconds: float) -> None:
        start, end = self._clock, self._clock + seconds
        self._commands = [command for command in self._commands if not command.done()]
        while self._commands and (command := min(self._commands, key=lambda command: command.due)).due <= end:
            self._clock = command.due
            command.advance()
            if command.done():
                break
        else:
            self._clock = end
        self._use_battery(self._clock - start)

    def floor_map(self) -> OccupancyMap:
        return self.world.floor_map

    def charging_pose(self) -> Pose2D:
        x, y, heading = self.world.room.start
        return Pose2D(x, y, math.radians(heading))

    def base_pose(self) -> Pose2D:
        return self._believed_pose

    def colour_camera(self) -> tuple[Camera, np.ndarray]:
        return self._colour.calibration, self._believed_frame("colour")

    def hand(self) -> HandReading:
        return self._arm.read()

    def feel(self) -> AbstractContextManager[Trace]:
        return feel(self._arm, self._config.errors, self._touch_rng)

    def is_tucked(self) -> bool:
        return self._arm.is_tucked

    def battery(self) -> Battery:
        return Battery(self.charge, self._plugged_in)

    def is_run_stopped(self) -> bool:
        return self._run_stopped

    def drive(self, goal: Pose2D) -> Handle[None]:
        def steps() -> Steps[None]:
            self._check_ready_to_drive()
            start = self._believed_pose
            path = self.world.floor_map.path(start[:2], goal[:2], BASE_RADIUS)
            if path is None:
                raise RobotFault(f"there is no free path to ({goal.x:.2f}, {goal.y:.2f})", Reason.BLOCKED_PATH)
            legs = np.diff(path, axis=0)
            length = float(np.linalg.norm(legs, axis=1).sum())
            # The base can move sideways, so it turns to face only a longer way.
            ends = [math.atan2(leg[1], leg[0]) for leg in legs[[0, -1]]] if length > 0.5 else []
            turn = sum(abs(wrap(step)) for step in np.diff([start.yaw, *ends, goal.yaw]))
            yield 1.0 + length / self._config.drive_speed + turn / self._config.turn_speed
            before = self.world.base
            self.place(goal)
            if self.world.base_touches_room():
                self.world.base, self._believed_pose = before, start
                raise RobotFault("the base met something that the map does not show there", Reason.BLOCKED_PATH)

        return self._start(steps())

    def shift(self, step: Pose2D) -> Handle[None]:
        def steps() -> Steps[None]:
            self._check_ready_to_drive()
            errors = self._config.errors
            goal = self.world.base.compose(step).compose(self._draw_error(errors.odometry, errors.odometry_degrees))
            if not self._has_room_to_shift(goal):
                raise RobotFault("the base would hit something", Reason.BLOCKED_PATH)
            yield 0.5 + 2 * (
                math.hypot(step.x, step.y) / self._config.drive_speed + abs(step.yaw) / self._config.turn_speed
            )
            self.world.base, self._believed_pose = goal, self._believed_pose.compose(step)

        return self._start(steps())

    def look_at(self, point: Point) -> Handle[None]:
        def steps() -> Steps[None]:
            yield _HEAD_SETTLING + self.aim_head(point) / HEAD_SPEED

        return self._start(steps())

    def move_torso(self, height: float) -> Handle[None]:
        def steps() -> Steps[None]:
            joint, goal = self.world.data.joint(TORSO), float(np.clip(height, *TORSO_RANGE))
            yield abs(goal - float(joint.qpos[0])) / TORSO_SPEED
            joint.qpos[0] = goal

        return self._start(steps())

    def tuck(self) -> Handle[None]:
        def steps() -> Steps[None]:
            if not self._arm.is_tucked:
                yield _TUCK_SECONDS
                self._arm.fold()

        return self._start(steps())

    def untuck(self, position: Point, yaw: float, roll: float) -> Handle[None]:
        def steps() -> Steps[None]:
            yield _TUCK_SECONDS
            self._arm.untuck(position, yaw, roll)

        return self._start(steps())

    def move(self, move: GuardedMove) -> Handle[Ending]:
        def steps() -> Steps[Ending]:
            arm = self._untucked_arm()
            if not move.relative:
                arm.error = as_point(self._rng.normal(0, self._config.errors.arm, 3))
            arm.begin(move)
            try:
                while (ending := arm.guard()) is None:
                    yield CONTROL_PERIOD
                    arm.step()
            except BaseException:
                arm.hold()
                raise
            self.world.shining_lamps(self._clock)
            return ending

        return self._start(steps())

    def grip(self, gap: float, strength: float = 1.0) -> Handle[None]:
        def steps() -> Steps[None]:
            self._untucked_arm().grip(gap, strength)
            for _ in range(round(_GRIP_SECONDS / CONTROL_PERIOD)):
                self._arm.rest()
                yield CONTROL_PERIOD
                self._arm.step()

        return self._start(steps())

    def photograph(
        self, region: Region | None = None, binning: int = 1, exposure: float | None = None
    ) -> Handle[Picture]:
        def steps() -> Steps[Picture]:
            yield _PICTURE_SECONDS
            camera, pose = self.colour_camera()
            pixels, used = self._colour.expose(region or camera.frame, binning, exposure, self._clock)
            return Picture(pixels, camera.crop(region or camera.frame, binning), pose, used)

        return self._start(steps(), moves=False)

    def scan(self) -> Handle[Scan]:
        def steps() -> Steps[Scan]:
            yield _SCAN_SECONDS
            return Scan(self._stereo.scan(), self._believed_frame("stereo"), self._arm.outline())

        return self._start(steps(), moves=False)

    def set_run_stop(self, pressed: bool) -> None:
        self._run_stopped = pressed
        for command in self._commands:
            if pressed and command.moves:
                command.abort("the run-stop is pressed", Reason.RUN_STOP)

    def place(self, believed: Pose2D) -> None:
        """Puts the base where localisation says `believed`, with a fresh error."""
        errors = self._config.errors
        self._believed_pose = believed
        self.world.base = believed.compose(self._draw_error(errors.localisation, errors.localisation_degrees))

    def truly_at(self, seen: Point) -> np.ndarray:
        """Where in the room that is which the cameras show at a point of the base frame."""
        return transform(self.world.base.matrix() @ np.linalg.inv(self._hand_eye_error), seen)

    def aim_head(self, point: Point) -> float:
        """Turns the head at once, and returns the angle of the larger turn."""
        model, data = self.world.model, self.world.data
        start = np.array([data.joint(name).qpos[0] for name in HEAD])
        for _ in range(4):
            right, down, ahead = transform(np.linalg.inv(self._believed_frame("stereo")), point)
            for name, turn in zip(
                HEAD, (-math.atan2(right, ahead), math.atan2(down, math.hypot(right, ahead))), strict=True
            ):
                data.joint(name).qpos[0] = np.clip(data.joint(name).qpos[0] + turn, *model.joint(name).range)
        return float(np.abs([data.joint(name).qpos[0] for name in HEAD] - start).max())

    def put(self, item: Item, pose: np.ndarray) -> None:
        """Brings an item into the room, in place of any other."""
        self.world.put(item, pose)
        self._arm.attach()

    def refit(self, room: Room) -> None:
        """Changes the room around the robot. Mechanisms that remain keep their states."""
        state = self.snapshot()
        self._enter(room)
        self.restore(state)

    def snapshot(self) -> dict[str, Any]:
        """What lasts from one command to the next, as JSON."""
        data, arm = self.world.data, self._arm
        return {
            "clock": self._clock,
            "charge": self.charge,
            "plugged_in": self._plugged_in,
            "base": self.world.base,
            "believed": self._believed_pose,
            "joints": {name: float(data.joint(name).qpos[0]) for name in (*self.world.mechanisms, *HEAD, TORSO)},
            "hand": None if arm.is_tucked else [arm.read().position, arm.hand_yaw, arm.hand_roll],
            "random": self._rng.bit_generator.state,
        }

    def restore(self, state: dict[str, Any]) -> None:
        self._clock, self.charge, self._plugged_in = state["clock"], state["charge"], state["plugged_in"]
        self.world.base, self._believed_pose = Pose2D(*state["base"]), Pose2D(*state["believed"])
        for name in state["joints"].keys() & {*self.world.mechanisms, *HEAD, TORSO}:
            self.world.data.joint(name).qpos[0] = state["joints"][name]
        if state["hand"]:
            # A hand that was left at the very edge of its reach is found tucked.
            with suppress(RobotFault):
                self._arm.untuck(as_point(state["hand"][0]), *state["hand"][1:])
        self._rng.bit_generator.state = state["random"]

    def _enter(self, room: Room) -> None:
        self.world = World(room, self._side)
        self._arm = Arm(self.world, self._config.joint_friction)
        self._colour = ColourCamera(self.world, self._config, self._rng)
        self._stereo = StereoCamera(self.world, self._config, self._rng)

    def _start(self, steps: Steps[T], moves: bool = True) -> Handle[T]:
        command = _Command(_halted() if moves and self._run_stopped else steps, self._clock, moves)
        self._commands.append(command)
        return command

    def _has_room_to_shift(self, goal: Pose2D) -> bool:
        world, start = self.world, self.world.base
        step = np.array(start.inverse().compose(goal))
        try:
            for share in np.linspace(0, 1, 2 + int(math.hypot(*step[:2]) / _SHIFT_STRIDE))[1:]:
                world.base = start.compose(Pose2D(*(share * step).tolist()))
                if world.base_touches_room():
                    return False
            return True
        finally:
            world.base = start

    def _believed_frame(self, site: str) -> np.ndarray:
        return self._hand_eye_error @ self.world.base.inverse().matrix() @ self.world.frame(site)

    def _draw_error(self, metres: float, degrees: float) -> Pose2D:
        return Pose2D(*self._rng.normal(0, (metres, metres, math.radians(degrees))).tolist())

    def _untucked_arm(self) -> Arm:
        if self._arm.is_tucked:
            raise RobotFault("the arm is tucked")
        return self._arm

    def _check_ready_to_drive(self) -> None:
        if not self._arm.is_tucked:
            raise RobotFault("the arms must be tucked for driving")
        if self._plugged_in:
            raise RobotFault("the robot is plugged in")
        # Whoever held the laser pointer has finished.
        self.world.laser_spot = None

    def _use_battery(self, seconds: float) -> None:
        """Someone plugs the robot in when it parks at the charging pose half empty, and unplugs it when full."""
        hours = self._config.charging_hours if self._plugged_in else -self._config.battery_hours
        self.charge = min(1.0, max(0.0, self.charge + seconds / 3600 / hours))
        parked = not self._commands and self._believed_pose == self.charging_pose()
        self._plugged_in = self.charge < 1 if self._plugged_in else parked and self.charge < 0.5


def _halted() -> Steps[Any]:
    yield 0.0
    raise RobotFault("the run-stop is pressed", Reason.RUN_STOP)
