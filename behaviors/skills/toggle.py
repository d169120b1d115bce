"""A toggle switch: touch the plate, then slide up for `on` or down for `off`."""

from ...perception.geometry import Point
from ...robot_config.skills import ToggleConfig
from .hand import Hand
from .switch import SwitchSkill

_PRESS_IN = 0.002


class Toggle(SwitchSkill[ToggleConfig]):
    async def perform(self, hand: Hand, action: str, point: Point) -> str:
        config, felt = self.config, "touched nothing"
        if await hand.reach(point):
            slide = (_PRESS_IN, 0, config.slide if action == "on" else -config.slide)
            ending = await hand.stroke(
                slide, config.slide_speed, max_force=config.slide_force, max_acceleration=config.spike
            )
            felt = f"the slide ended on {ending.value}"
        await hand.withdraw()
        return felt
