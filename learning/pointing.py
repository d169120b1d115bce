"""Which of the parts in view a person meant by a hint at the site frame's origin."""

import math
from collections.abc import Sequence

from ..perception.geometry import Part
from .site import HEIGHT_ERROR

_ODDS = 200
"""A part that is this many times less likely than the likeliest is ruled out."""


def rank_parts(parts: Sequence[Part], error: float, slack: float, reach: float) -> tuple[list[Part], bool]:
    """Those that could be meant, the likeliest first, and whether that one is beyond doubt.

    A person aims at a part's middle and misses by `error`, or points up to `slack` beside it on purpose.
    """
    ranked = sorted(parts, key=lambda part: math.hypot(part.y, part.z))
    if not ranked or (gap := math.hypot(*ranked[0].gaps_to(0, 0))) > max(reach, 3 * error):
        return [], False
    # Localisation adds nothing to a height, so rows are told apart as by a laser.
    surprises = [(part.y / error) ** 2 / 2 + (part.z / min(error, HEIGHT_ERROR)) ** 2 / 2 for part in ranked]
    order = sorted(zip(surprises, range(len(ranked)), strict=True))
    meant = [ranked[index] for surprise, index in order if surprise - order[0][0] < math.log(_ODDS)]
    return meant, len(meant) == 1 and gap <= min(max(3 * error, slack), reach)
