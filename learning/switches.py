"""What a switch's trials have shown: where its lever rests, how its lamp looks, and which way is on just now.

The lever's two positions are its states. Each is named for what the lamp did when the lever first went there, and keeps
that name even if a second switch then turns the lamp over.
"""

from dataclasses import dataclass
from statistics import median
from typing import Self

import numpy as np

from ..perception.light import CELLS, LampLook
from .history import History

_REMEMBERED_FLIPS, _REMEMBERED_SCENES = 7, 10


@dataclass(frozen=True)
class SwitchBelief:
    leans: dict[str, float]
    """The lever's lean in each state. Empty until it has first moved."""
    lamp: LampLook | None
    is_turned_over: bool
    """Whether, at the last flip, the lamp did the opposite of what the lever's state is named for."""
    is_two_way: bool
    """Whether it ever has."""

    @classmethod
    def of(cls, history: History) -> Self:
        flips = [trial.verdict for trial in history.trials if trial.verdict and trial.verdict.leans]
        leans: dict[str, list[float]] = {}
        for flip in flips[-_REMEMBERED_FLIPS:]:
            assert flip.state and flip.leans
            for state, lean in zip((history.inverse(flip.state), flip.state), flip.leans, strict=True):
                leans.setdefault(state, []).append(lean)
        maps = [np.reshape(flip.lamp_look, (2, *CELLS[::-1])) for flip in flips if flip.lamp_look][-_REMEMBERED_SCENES:]
        lamp = LampLook(maps[-1][1], tuple(unlit for unlit, _ in maps)) if maps else None
        turned_over = [flip.lamp != flip.state for flip in flips]
        return cls(
            {state: median(each) for state, each in leans.items()}, lamp, any(turned_over[-1:]), any(turned_over)
        )

    def state_of(self, lean: float | None, margin: float = 0.0) -> str | None:
        """None if the lean is within this share of the lever's throw from halfway."""
        if lean is None or not self.leans:
            return None
        (nearest, state), (furthest, _) = sorted((abs(each - lean), state) for state, each in self.leans.items())
        return state if furthest - nearest >= 2 * margin * abs(self.leans["on"] - self.leans["off"]) else None

    def would_be_lit(self, state: str) -> bool:
        """With the lever in that state, if no other switch has been used since the last flip."""
        return (state == "on") != self.is_turned_over
