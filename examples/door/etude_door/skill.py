"""A door that is hinged on the left: pull its handle round the hinge for `open`, and push it for `close`."""

import math

import numpy as np
from pydantic import Field

from etude.behaviors.skills.hand import Hand, Stance
from etude.behaviors.skills.skill import Attempt, Skill
from etude.learning.history import History, Verdict
from etude.perception.geometry import Point
from etude.perception.view import View, face_depth
from etude.robot_config.skills import ActionConfig, SkillConfig
from etude.robots.jobs import Reason, RobotFault
from etude.robots.protocol import Robot


class DoorConfig(SkillConfig):
    radius: float = Field(0.35, ge=0.2, le=1)
    """From the hinge to the handle."""
    swing_degrees: float = Field(27, ge=20, le=40)


class Door(Skill[DoorConfig, float, str]):
    defaults = DoorConfig(
        actions={
            "open": ActionConfig(expected_size=(0.02, 0.04)),
            "close": ActionConfig(expected_size=(0.10, 0.10)),
        },
        touch_radius=0.25,
        stance=(0.88, 0.10),
        torso=0.1,
        hand_roll_degrees=0,
        clearance=0.30,
    )

    async def observe(self, robot: Robot, stance: Stance) -> float:
        return _angle(stance.to_site((await robot.scan()).cloud()))

    async def perform(self, hand: Hand, action: str, point: Point) -> str:
        felt = "touched nothing"
        if await hand.reach(point):
            felt = await (self._pull(hand) if action == "open" else self._push(hand))
        await hand.withdraw()
        await hand.robot.grip(0.0)
        return felt

    def judge(self, attempt: Attempt[float, str], after: float, history: History) -> Verdict:
        before, state = _state(attempt.before), _state(after)
        return Verdict(before != state == attempt.trial.action, f"{attempt.felt}; it stands at {after:z.0f}°", state)

    def read_state(self, view: View, visit: int, history: History, last_known: str | None) -> str | None:
        return _state(_angle(view.cloud))

    async def _pull(self, hand: Hand) -> str:
        await hand.step((-0.04, 0, 0), hand.arm.free_speed)
        await hand.robot.grip(hand.arm.open_gap)
        await hand.step((0.06, 0, 0), hand.arm.touch_speed, max_pressure=hand.arm.contact_pressure)
        await hand.robot.grip(0.0)
        if hand.robot.hand().gap < 0.003:
            return "grasped nothing"
        angles = np.radians(np.linspace(0, self.config.swing_degrees, 4))
        arc = -self.config.radius * np.column_stack([np.sin(angles), np.cos(angles), 0 * angles])
        for chord in np.diff(arc, axis=0):
            await hand.stroke(chord, 2 * hand.arm.touch_speed)
        await hand.robot.grip(hand.arm.open_gap)
        return "pulled"

    async def _push(self, hand: Hand) -> str:
        """Towards where the touched point lies when the door is shut, and on until it is."""
        x, y, _ = hand.fingertip()
        to_hinge = self.config.radius - y
        await hand.stroke((0.03 - x, to_hinge - math.hypot(x, to_hinge), 0), 2 * hand.arm.touch_speed, max_force=25)
        return "pushed"


def _angle(cloud: np.ndarray) -> float:
    """In degrees, from the door's depth at two places between the handle and the hinge."""
    near, far = (face_depth(cloud - (0, y, 0)) for y in (0.13, 0.22))
    if near is None or far is None:
        raise RobotFault("the cloud does not show the door", Reason.EMPTY_CLOUD)
    return math.degrees(math.atan2(far - near, 0.22 - 0.13))


def _state(degrees: float) -> str | None:
    return "open" if degrees > 15 else "close" if degrees < 7 else None
