"""A rocker switch: both actions are one press, and differ only in where it lands."""

from ...perception.geometry import Part, Point
from ...robot_config.skills import RockerConfig
from .hand import Hand
from .switch import SwitchSkill


class Rocker(SwitchSkill[RockerConfig]):
    async def touch(self, hand: Hand, point: Point, lever: Part) -> str:
        return "pressed" if await hand.reach(point, self.config.press_pressure) else "touched nothing"
