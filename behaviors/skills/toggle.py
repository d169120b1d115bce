"""A toggle switch: both actions touch the plate above or below the lever, and slide across it."""

import math

from ...perception.geometry import Part, Point
from ...robot_config.skills import ToggleConfig
from .hand import Hand
from .switch import SwitchSkill

_PRESS_IN = 0.002


class Toggle(SwitchSkill[ToggleConfig]):
    async def touch(self, hand: Hand, point: Point, lever: Part) -> str:
        if not await hand.reach(point):
            return "touched nothing"
        config = self.config
        slide = (_PRESS_IN, 0, math.copysign(config.slide, lever.z - point[2]))
        ending = await hand.stroke(
            slide, config.slide_speed, max_force=config.slide_force, max_acceleration=config.spike
        )
        return f"the slide ended on {ending.value}"
