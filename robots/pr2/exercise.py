"""`doctor --move`: tries each part of a PR2 that stands in free space, and measures how far it misses."""

import math
from collections.abc import Iterator

import numpy as np

from ...perception.geometry import as_point, transform
from ...robot_config.config import Config
from ..anatomy import TORSO, TORSO_AT_REST, TORSO_RANGE
from ..guard import Ending, GuardedMove
from ..jobs import RobotFault
from ..protocol import Pause
from .findings import Finding, check
from .robot import Pr2Robot

QUESTION = "The head, the torso and both arms will move. Is a metre free in front of the robot and to each side?"

_REMEDY = "clear the space around the robot, and see that part's controller in the robot's diagnostics"
_LOOK_AT = (1.0, 0.2, 0.9)
_TORSO_STEP = 0.03
_HAND_AHEAD, _HAND_ASIDE = 0.62, 0.3
_STEPS = (0.0, -0.15, 0.0), (0.12, 0.0, 0.0), (0.0, 0.0, -0.1), (-0.12, 0.15, 0.1)
"""A closed path, as the left arm takes it."""
_LIGHT_FORCE = 25.0
"""The lowest limit that a shipped skill uses. A joint with too much friction trips it in free air."""
_HEAD_DEGREES, _MILLIMETRES = 2.0, 5.0


def exercise(robot: Pr2Robot, config: Config) -> Iterator[Finding]:
    """Nothing more moves after a part has failed."""
    parts = {"head": _head, "torso": _torso, "guarded move": _guarded_move, "gripper": _gripper, "tuck": _tuck}
    for name, part in parts.items():
        finding = check(robot, name, part(robot, config), _REMEDY)
        yield finding
        if not finding.ok:
            return


async def _head(robot: Pr2Robot, config: Config) -> str:
    await robot.look_at(_LOOK_AT)
    right, down, ahead = transform(np.linalg.inv((await robot.scan()).pose), _LOOK_AT)
    return _within(math.degrees(math.atan2(math.hypot(right, down), ahead)), _HEAD_DEGREES, "°")


async def _torso(robot: Pr2Robot, config: Config) -> str:
    start = robot.senses.joints([TORSO])[0]
    goal = start + math.copysign(_TORSO_STEP, np.mean(TORSO_RANGE) - start)
    await robot.move_torso(goal)
    return _within(1000 * abs(robot.senses.joints([TORSO])[0] - goal), _MILLIMETRES, " mm")


async def _tuck(robot: Pr2Robot, config: Config) -> str:
    await robot.tuck()
    return f"{math.degrees(robot.tuck_error()):.1f}° off at the worst joint"


async def _guarded_move(robot: Pr2Robot, config: Config) -> str:
    arm, mirror = config.robot.arm, np.array([1, config.pr2.mirror, 1])
    goal = mirror * (_HAND_AHEAD, _HAND_ASIDE, TORSO_AT_REST[2] + robot.senses.joints([TORSO])[0])
    await robot.untuck(as_point(goal), 0.0, 0.0)
    errors = []
    for step in _STEPS:
        goal = goal + mirror * step
        move = GuardedMove(as_point(goal), arm.free_speed / 2, min(_LIGHT_FORCE, arm.max_force), arm.contact_pressure)
        if (ending := await robot.move(move)) != Ending.TRAVEL:
            raise RobotFault(f"a move through free space ended on {ending.value}")
        await Pause(robot, 0.5)
        errors.append(math.dist(robot.hand().position, goal))
    return _within(1000 * max(errors), _MILLIMETRES, " mm")


async def _gripper(robot: Pr2Robot, config: Config) -> str:
    errors = []
    for gap in (config.robot.arm.open_gap, 0.0):
        await robot.grip(gap)
        errors.append(abs(robot.hand().gap - gap))
    # Fingers that close on nothing must be told from fingers that hold a handle.
    return _within(1000 * max(errors), 1000 * config.skills.drawer.empty_gap, " mm")


def _within(error: float, limit: float, unit: str) -> str:
    if not error <= limit:
        raise RobotFault(f"{error:.1f}{unit} off, which is over {limit:g}{unit}")
    return f"{error:.1f}{unit} off"
