"""A drawer: grasp the handle and pull for `open`, push the front for `close`."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from ...learning.history import History, Trial, Verdict
from ...perception.geometry import Part, Point
from ...perception.parts import find_handles
from ...perception.relief import Sweep
from ...perception.view import FACE_WINDOW, Picture, View, face_depth
from ...robot_config.skills import DrawerConfig
from ...robots.guard import Ending
from ...robots.jobs import Reason, RobotFault
from ...robots.protocol import Robot, scan_cloud
from .hand import OVERSHOOT, Hand, Stance
from .skill import Attempt, Skill

_AJAR = 0.04
"""A front that stands out further than this must be closed before it can be opened."""
_BACK_OFF, _GRASP_DEPTH = 0.04, 0.06
_FINGERS_LENGTHEN = 0.012
"""As they close. Open fingers that have met the front would otherwise dig into it."""
_HANDLE_DEPTH = 0.06
_PULL_STAGES = 3
_SLIPS_FORGIVEN = 8
"""A slip is the robot's fault. Slip after slip may mean a bad point, and steers the rest of the visit from it."""


@dataclass(frozen=True)
class Stroke:
    travel: float
    """How far the hand moved while in contact."""
    depth: float
    """Where the fingertips ended, in the site frame."""
    lost_grasp: bool = False
    stuck: bool = False
    """Whether the drawer was held or pushed, and gave less than it should."""

    def __str__(self) -> str:
        return f"moved {self.travel * 100:.0f} cm in contact"


class Drawer(Skill[DrawerConfig, float | None, Stroke]):
    part_name = "handle"

    def find_parts(self, sweeps: Sequence[Sweep], picture: Picture) -> list[Part]:
        return find_handles(sweeps)

    async def observe(self, robot: Robot, stance: Stance) -> float | None:
        """The depth of the taught front. The hand alone cannot tell that drawer from its neighbours."""
        return face_depth(stance.to_site(await scan_cloud(robot)))

    def aim(self, action: str, point: Point, before: float | None) -> Point:
        if before is None:
            return point
        limit = min(self.config.touch_radius, self.config.clearance - _HANDLE_DEPTH)
        if -before > limit:
            raise RobotFault(f"the drawer stands more than {limit * 100:.0f} cm out; push it in", Reason.OBSTRUCTED)
        x, y, z = point
        if _state(before) != "open" or x <= before + _AJAR:
            return point
        # The front was just seen here, so the point fell through a hole in the cloud, on to the cabinet behind.
        if abs(y) < FACE_WINDOW[0] and abs(z) < FACE_WINDOW[1]:
            return before - _HANDLE_DEPTH, y, z
        # A hand that went past an open front, to the cabinet, would hook the drawer on its way back. It stops short.
        return before - OVERSHOOT - _AJAR / 2, y, z

    async def perform(self, hand: Hand, action: str, point: Point) -> Stroke:
        stroke = Stroke(0.0, point[0])
        if await hand.reach(point):
            stroke = await (self._pull(hand) if action == "open" else self._push(hand))
        await hand.withdraw()
        if action == "open":
            await hand.robot.grip(0.0)
        return stroke

    def judge(self, attempt: Attempt[float | None, Stroke], after: float | None, history: History) -> Verdict:
        action, stroke, before = attempt.trial.action, attempt.felt, attempt.before
        state = _state(after)
        if action == "open":
            if state != "open" and stroke.travel > _AJAR / 2 and (after is None or after > -stroke.travel / 2):
                return Verdict(False, "another drawer came out", neighbour="open")
            opened = min(stroke.travel, -(after or 0.0)) >= self.config.travel
            if stroke.lost_grasp and not opened and _slips_since_opened(history) < _SLIPS_FORGIVEN:
                raise RobotFault("the handle slipped from the fingers", Reason.SLIPPED_GRASP)
            return Verdict(opened, str(stroke), state, excused=not opened and (stroke.lost_grasp or stroke.stuck))
        # A drawer that was only ajar has less far to go.
        enough = min(self.config.travel, -before / 2) if before is not None else self.config.travel
        closed = state == "close" and stroke.travel >= max(enough, _AJAR / 2)
        return Verdict(closed, str(stroke), state, excused=not closed and stroke.stuck)

    def read_state(self, view: View, visit: int, history: History, last_known: str | None) -> str | None:
        return _state(view.face_depth)

    def undo(self, disturbing: Trial, tries: int, outwards: float) -> Point:
        x, y, z = disturbing.point
        # The pull ended where the handle left the touch volume, if it came that far.
        out = math.sqrt(max(self.config.touch_radius**2 - y**2 - z**2, 0))
        return x - 0.9 * min(out, self.config.pull), y * 0.7**tries, z * 0.9**tries

    def is_undone(self, attempt: Attempt[float | None, Stroke], after: float | None, history: History) -> bool:
        return attempt.felt.depth > -_HANDLE_DEPTH and attempt.felt.travel > 0.005

    async def _pull(self, hand: Hand) -> Stroke:
        robot, arm = hand.robot, hand.arm
        await hand.step((-_BACK_OFF, 0, 0), self.config.speed)
        await robot.grip(arm.open_gap)
        if await hand.step((_GRASP_DEPTH, 0, 0), arm.touch_speed, max_pressure=arm.contact_pressure) != Ending.TRAVEL:
            await hand.step((-_FINGERS_LENGTHEN, 0, 0), self.config.speed)
        await robot.grip(0.0)
        start, travel, lost, ending = hand.fingertip()[0], 0.0, False, Ending.TRAVEL
        # Between stages the fingers show whether the handle is still held.
        for _ in range(_PULL_STAGES if robot.hand().gap >= self.config.empty_gap else 0):
            ending = await hand.stroke((-self.config.pull / _PULL_STAGES, 0, 0), self.config.speed)
            if lost := robot.hand().gap < self.config.empty_gap:
                break
            travel = float(start - hand.fingertip()[0])
            if ending != Ending.TRAVEL:
                break
        await robot.grip(arm.open_gap)
        return Stroke(travel, float(hand.fingertip()[0]), lost, stuck=ending == Ending.FORCE)

    async def _push(self, hand: Hand) -> Stroke:
        start, force = hand.fingertip()[0], self.config.push_force
        # Slowing before the end keeps the drawer from slamming.
        ending = await hand.stroke((max(-_HANDLE_DEPTH - start, 0), 0, 0), self.config.speed, max_force=force)
        if ending == Ending.TRAVEL:
            ending = await hand.stroke((2 * _HANDLE_DEPTH, 0, 0), hand.arm.touch_speed, max_force=force)
        depth, is_stopped = float(hand.fingertip()[0]), ending == Ending.FORCE
        travel = max(0.0, float(depth - start)) if is_stopped else 0.0
        return Stroke(travel, depth, stuck=is_stopped and depth < -_HANDLE_DEPTH)


def _slips_since_opened(history: History) -> int:
    """Slips before a jam was found are explained by it, and do not count."""
    since = takewhile(lambda t: not (t.review or (t.action == "open" and t.worked)), reversed(history.trials))
    return sum(trial.fault == Reason.SLIPPED_GRASP for trial in since)


def _state(depth: float | None) -> str | None:
    return None if depth is None else "open" if depth < -_AJAR else "close"
