"""Watches the lamp that a switch works. The hand is held out meanwhile, since its shadow tells lamps apart."""

import math
from collections.abc import Callable, Coroutine, Sequence
from functools import partial
from typing import Any, NamedTuple, TypeVar

import numpy as np

from ...perception.light import LampLook, light_change, sudden_change
from ...robot_config.skills import SwitchConfig
from ...robots.jobs import Reason, RobotFault, Routine
from .hand import Hand
from .senses import measure_light

T = TypeVar("T")

_SHADOW_AT = (0.0, 0.35, -0.3)
"""About where the hand's shadows fall."""
_SHADOW_SECONDS = 10.0
"""Somebody's shadow is taken to pass within this."""
_A_LAMP, _A_TRACE = 0.04, 0.012
"""The unevenness of a change of light that shows a lamp, and that which shows anything at all."""
_SKIES = 4
"""So many maps of the unlit scene are kept at least."""


class LampChange(NamedTuple):
    is_lit: bool
    seconds: float | None
    """How long it took, if it was late."""
    maps: tuple[np.ndarray, ...]
    """The unlit scene and the lamp's light, unless they are no news."""


class LampWatch:
    def __init__(self, hand: Hand, config: SwitchConfig, look: LampLook | None) -> None:
        self._robot, self._config, self._look = hand.robot, config, look
        self._at = hand.stance.to_base(np.multiply(_SHADOW_AT, (1, hand.stance.mirror, 1)))

    async def glance(self) -> np.ndarray:
        await self._robot.look_at(self._at)
        return await measure_light(self._robot, self._config.exposures)

    async def study(self) -> tuple[bool | None, np.ndarray]:
        """Whether the lamp is lit, if the light is familiar, and a map of it that is free of people's shadows."""
        light = await self._outlast_shadows(await self.glance(), self._reading)
        return self._reading(light), light

    async def during(self, motion: Coroutine[Any, None, T]) -> tuple[T, list[np.ndarray]]:
        """Makes the motion, and maps the light as fast as it can meanwhile. No cloud is as sudden as a lamp."""
        moving, frames, is_over = Routine(motion), [], False
        try:
            await self._robot.look_at(self._at)
            while not is_over:
                is_over = moving.done()
                frames += await self._next([min(self._config.exposures)])
        finally:
            moving.cancel()
        return moving.result(), frames

    async def await_change(
        self, before: np.ndarray, frames: list[np.ndarray], light: np.ndarray, since: float
    ) -> LampChange:
        """For a lever that moved at the time `since`. `light` is from soon after. It faults if no lamp follows."""
        await self._robot.look_at(self._at)
        series, late = [*(frames or [before]), light], None
        while (way := self._switched(before, light)) == 0 and self._robot.now() - since < self._config.lamp_seconds:
            series += await self._next(self._config.exposures)
            light, late = series[-1], self._robot.now() - since
        if way is None:
            recognise = partial(self._look.switched, before) if self._look else lambda _: None
            way = recognise(light := await self._outlast_shadows(light, recognise))
        if self._look and way:
            unlit = before if way > 0 else light
            is_news = len(self._look.unlit) < _SKIES or self._look.reading(unlit) is None
            return LampChange(way > 0, late, (unlit, self._look.light) if is_news else ())
        is_lit = self._judge_anew(before, series, light, is_familiar=way == 0 and self._look is not None)
        unlit, lit = (before, light) if is_lit else (light, before)
        return LampChange(is_lit, late, (unlit, lit - unlit))

    async def _outlast_shadows(self, light: np.ndarray, recognise: Callable[[np.ndarray], object]) -> np.ndarray:
        """The first map that is recognised. Failing that, each cell at its brightest, since a shadow only darkens."""
        brightest, end = light, self._robot.now() + _SHADOW_SECONDS
        while recognise(light) is None:
            if self._robot.now() >= end:
                return brightest
            for light in await self._next(self._config.exposures):
                brightest = np.maximum(brightest, light)
        return light

    async def _next(self, exposures: Sequence[float]) -> list[np.ndarray]:
        """One more map of a series, which can do without one whose frame was dropped."""
        try:
            return [await measure_light(self._robot, exposures)]
        except RobotFault as fault:
            if fault.reason != Reason.DROPPED_FRAME:
                raise
            return []

    def _reading(self, light: np.ndarray) -> bool | None:
        return self._look.reading(light) if self._look else None

    def _switched(self, before: np.ndarray, after: np.ndarray) -> int | None:
        """As `LampLook.switched`, for a lamp that need not be known."""
        if self._look and (way := self._look.switched(before, after)) is not None:
            return way
        ratio, unevenness = light_change(before, after)
        return None if unevenness > _A_LAMP or _factor(ratio) > self._config.light_ratio else 0

    def _judge_anew(self, before: np.ndarray, series: list[np.ndarray], after: np.ndarray, is_familiar: bool) -> bool:
        """Whether a lamp that is not known by its pattern is now lit. `is_familiar` light holds no such lamp."""
        ratio, unevenness = light_change(before, after)
        was_lit, step = self._reading(before), sudden_change(series, after / before, by_pattern=unevenness > _A_LAMP)
        is_plain = min(_factor(ratio), _factor(step)) > self._config.light_ratio
        if is_familiar or not (unevenness > _A_LAMP or is_plain):
            raise self._unseen(min(_factor(ratio) - 1, 2 * unevenness), not is_familiar and unevenness > _A_TRACE)
        if was_lit is not None:
            return not was_lit
        if (step > 1) != (ratio > 1):
            raise RobotFault("the daylight changed just as the lever moved", Reason.INTERFERENCE)
        return ratio > 1

    def _unseen(self, share: float, is_faint: bool) -> RobotFault:
        cause = f"no lamp followed it in {self._config.lamp_seconds:g} s: the lamp is dead, or slower than that"
        if is_faint:
            cause = f"its lamp changed the light by only {share:.0%}: it is too faint here"
        return RobotFault(f"the lever moved and is left so, but {cause}", Reason.UNSEEN_LAMP)


def _factor(ratio: float) -> float:
    return math.exp(abs(math.log(ratio)))
