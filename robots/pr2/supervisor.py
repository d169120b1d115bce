"""What the guard node decides at each control period: the limits, the watchdog and the move in progress.

It knows nothing of ROS, and keeps to Python 3.8. Poses are in the torso's frame.
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Callable, NamedTuple, Sequence

import numpy as np

from ..guard import Ending, GuardedMove, HandReading
from ..kinematics import Chain, quaternion_rotation
from ..servo import LEAD_SECONDS, ArmState, Servo

BEYOND_REACH = "is outside the configured reach"
"""How a refusal of a goal's place ends."""
HALTED = "the run-stop is pressed"
_SILENT = "the compliant controller fell silent"
_MAX_STEP_SECONDS = 0.02
"""A state that comes late must not make the setpoint jump."""
_MAX_SILENCE = 0.5
"""Of the robot's own time. A longer gap means that a sensor has failed, or that the controller was stopped."""
_KEEP_SECONDS, _LET_GO_SECONDS = 0.3, 0.5
_TRIAL_CYCLES = 5
_SANE_EFFORT, _SANE_SPEED = 15.0, 1.5
"""N·m and rad/s. A controller that has just started is to hold the arm where it is, which takes far less."""


class Waypoint(NamedTuple):
    seconds: float
    """After the state that it answers."""
    joints: np.ndarray


class InsaneController(Exception):
    """The controller must lose the arm at once."""


@dataclass(frozen=True)
class Limits:
    reach_low: Sequence[float]
    reach_high: Sequence[float]
    max_speed: float
    max_force: float
    heartbeat_seconds: float

    def beyond_reach(self, position: Sequence[float]) -> float:
        """The distance from a position to the box."""
        sides = zip(self.reach_low, position, self.reach_high)
        return math.hypot(*(max(low - value, value - high, 0.0) for low, value, high in sides))


class Request(NamedTuple):
    move: GuardedMove
    orientation: Sequence[float]
    """A quaternion: x, y, z, w. Empty to keep the present one."""
    report: Callable[[Ending | str], None]
    """Hears how the move ended, or why it was refused or cut short."""


class Supervisor:
    """Give it what the sensors say as that arrives, and command what `step` returns. It is not thread-safe."""

    def __init__(self, limits: Limits, chain: Chain, clock: Callable[[], float]) -> None:
        """`clock` times the heartbeat. It is the computer's, since the robot's may be simulated."""
        self._limits, self._clock = limits, clock
        self._servo = Servo(chain, np.zeros(len(chain.names)))
        self._heartbeat: float | None = None
        self._last_state = clock()
        self._halted = self._must_hold = self._is_moving = False
        self._cycles = 0
        self._insanity: str | None = None
        self._stamp = self._pressure_stamp = self._acceleration_stamp = -math.inf
        self._cells: list[int] = []
        self._resting_cells: list[int] = []
        self._accelerations: list[tuple[float, float, float]] = []
        self._acceleration = (0.0, 0.0, 0.0)
        self._request: Request | None = None

    def beat(self) -> None:
        self._heartbeat = self._clock()

    def note_halted(self, halted: bool) -> None:
        self._halted = halted
        if halted:
            self.stop(HALTED)

    def note_pressure(self, stamp: float, cells: Sequence[int]) -> None:
        self._pressure_stamp, self._cells = stamp, unsigned(cells)

    def note_accelerations(self, stamp: float, samples: list[tuple[float, float, float]]) -> None:
        self._acceleration_stamp = stamp
        self._accelerations = (self._accelerations + samples)[-100:]

    def begin(self, request: Request) -> None:
        """The move starts at the next step, from what is measured then."""
        if self._request:
            self.stop("another move took its place")
        self.beat()
        self._request, self._last_state = request, self._clock()

    def stop(self, reason: str) -> None:
        """Ends any move, and makes the next step hold the arm where it is."""
        self._must_hold = True
        self._finish(reason)

    def watch(self) -> None:
        """Call now and then. A controller that was stopped sends no more states, so no step would end its move."""
        if self._request and self._clock() - self._last_state > self._limits.heartbeat_seconds:
            self.stop(self._insanity or _SILENT)

    def step(self, stamp: float, state: ArmState, efforts: Sequence[float]) -> list[Waypoint]:
        """The trajectory that answers one state of the controller, or else `InsaneController`.

        It ends where the arm is now, so that the controller stops pushing by itself if no other follows.
        """
        elapsed, self._stamp, self._last_state = stamp - self._stamp, stamp, self._clock()
        has_restarted = not 0 <= elapsed < _MAX_SILENCE
        if has_restarted:
            self._must_hold, self._cycles = True, 0
        self._check_sanity(state, efforts)
        if has_restarted and self._is_moving:
            self.stop(_SILENT)
        if self._heartbeat is not None and self._clock() - self._heartbeat > self._limits.heartbeat_seconds:
            # Only once: a setpoint that followed the arm would let it sag.
            self._heartbeat = None
            self.stop("the heartbeat stopped")
        self._servo.sense(state)
        if self._must_hold or self._halted:
            self._must_hold = False
            self._servo.hold()
        if self._accelerations:
            self._acceleration = max(self._accelerations, key=lambda sample: math.dist(sample, self._acceleration))
            self._accelerations = []
        if self._request and self._cycles > _TRIAL_CYCLES and elapsed > 0:
            self._pursue(self._request, min(elapsed, _MAX_STEP_SECONDS))
        else:
            self._servo.rest()
        target = self._servo.target
        return [
            Waypoint(LEAD_SECONDS, target),
            Waypoint(_KEEP_SECONDS, target),
            Waypoint(_LET_GO_SECONDS, state.joints),
        ]

    def _check_sanity(self, state: ArmState, efforts: Sequence[float]) -> None:
        self._cycles += 1
        is_on_trial = self._cycles <= _TRIAL_CYCLES and not self._halted
        if not np.isfinite(np.concatenate([*state, efforts])).all():
            complaint = "its torques or angles are not numbers"
        elif is_on_trial and (effort := max(map(abs, efforts), default=0.0)) > _SANE_EFFORT:
            complaint = f"it started with {effort:.0f} N·m"
        elif is_on_trial and (speed := np.abs(state.speeds).max()) > _SANE_SPEED:
            complaint = f"it started with a joint at {speed:.1f} rad/s"
        else:
            self._insanity = None
            return
        self._cycles, self._insanity = 0, f"the compliant controller is not sane: {complaint}"
        self.stop(self._insanity)
        raise InsaneController(self._insanity)

    def _pursue(self, request: Request, seconds: float) -> None:
        servo = self._servo
        if trouble := self._trouble(request.move) or (not self._is_moving and self._refusal(request)):
            servo.hold()
            return self._finish(trouble)
        if not self._is_moving:
            self._is_moving, self._resting_cells = True, self._cells
            orientation = quaternion_rotation(request.orientation) if request.orientation else None
            servo.begin(request.move, orientation, self._reading())
        ending = servo.step(self._reading(), seconds)
        # The move's own limit is along its direction. This one also catches a hand that is dragged sideways.
        if math.hypot(*servo.force) > self._limits.max_force:
            servo.hold()
            ending = Ending.FORCE
        return self._finish(ending) if ending else None

    def _reading(self) -> HandReading:
        # Cells rest at very different counts, so each is compared with itself.
        rise = max((now - resting for now, resting in zip(self._cells, self._resting_cells)), default=0)
        return HandReading(tuple(self._servo.hand.position.tolist()), math.nan, rise, self._acceleration)

    def _trouble(self, move: GuardedMove) -> str | None:
        """Why the move cannot be guarded just now."""
        if self._halted:
            return HALTED
        if move.max_pressure < math.inf and (self._stamp - self._pressure_stamp > _MAX_SILENCE or is_numb(self._cells)):
            return "the fingertips report no pressure"
        if move.max_acceleration < math.inf and self._stamp - self._acceleration_stamp > _MAX_SILENCE:
            return "the accelerometer is silent"
        return None

    def _refusal(self, request: Request) -> str | None:
        move, limits, start = request.move, self._limits, self._servo.setpoint.tolist()
        target = [step + (origin if move.relative else 0.0) for step, origin in zip(move.position, start)]
        if not 0 < move.speed <= limits.max_speed:
            return f"{move.speed} m/s is not within the speed limit of {limits.max_speed}"
        if not 0 < move.max_force <= limits.max_force:
            return f"{move.max_force} N is not within the force limit of {limits.max_force}"
        if request.orientation and not (
            len(request.orientation) == 4 and abs(math.hypot(*request.orientation) - 1) < 1e-3
        ):
            return "the orientation is not a unit quaternion"
        # An arm that is found outside the box may still be drawn back, so long as it strays no further.
        outside = limits.beyond_reach(start)
        if not math.isfinite(sum(target)) or limits.beyond_reach(target) > (outside + 0.01 if outside else 0.0):
            return "({:.2f}, {:.2f}, {:.2f}) from the torso {}".format(*target, BEYOND_REACH)
        return None

    def _finish(self, outcome: Ending | str) -> None:
        request, self._request, self._is_moving = self._request, None, False
        if request:
            request.report(outcome)


def unsigned(cells: Sequence[int]) -> list[int]:
    """The sensors count to 65535, but their message's field is signed."""
    return [cell & 0xFFFF for cell in cells]


def is_numb(cells: Sequence[int]) -> bool:
    """Whether a fingertip's sensor is missing or broken, which makes all its cells read zero."""
    half = len(cells) // 2
    return not (any(cells[:half]) and any(cells[half:]))
