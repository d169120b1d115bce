"""The things that are put on the simulated table, listed in its room or generated, and the words that fit them."""

import colorsys
from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from ...robot_config.room import Finish
from ...robot_config.table import TableObject

KINDS = ("box", "can", "bottle", "ball")
HUES = {
    "red": (-15, 15),
    "orange": (15, 42),
    "yellow": (42, 70),
    "green": (70, 170),
    "blue": (170, 260),
    "purple": (260, 345),
}
"""Where each colour begins and ends, in degrees."""
ATTRIBUTES = ("red", "heavy", "soft", "empty", "cylindrical")
"""Each holds of about half of the generated items, and none says anything about another."""

_HEAVY, _SOFT, _TALL = 0.3, 12_000, 0.11
_GREY = 0.3
"""Below this saturation or brightness, a paint has none of the colours."""
_WIDTHS = {"box": (0.04, 0.06), "can": (0.05, 0.066), "bottle": (0.048, 0.064), "ball": (0.058, 0.068)}
_HEIGHTS = {"box": (0.07, 0.15), "can": (0.08, 0.13), "bottle": (0.13, 0.18)}
_MASSES = (0.05, _HEAVY), (_HEAVY, 0.8)
_STIFFNESSES = (2_000, _SOFT), (_SOFT, 200_000)


@dataclass(frozen=True)
class Item:
    kind: str
    finish: Finish
    size: tuple[float, float, float]
    """Its depth, width and height."""
    mass: float
    """In all."""
    stiffness: float
    """N/m, under a fingertip."""
    contents: float
    """The share of the mass that lies loose inside, which nothing shows."""
    own_labels: Mapping[str, bool] = field(default_factory=dict)
    """Whether each of the user's words fits it. They overrule the built-in ones."""

    def labels(self) -> dict[str, bool]:
        hue, saturation, brightness = colorsys.rgb_to_hsv(*self.finish.colour)
        is_coloured = min(saturation, brightness) >= _GREY
        return {
            **{name: is_coloured and (360 * hue - low) % 360 < high - low for name, (low, high) in HUES.items()},
            **{kind: kind == self.kind for kind in KINDS},
            "heavy": self.mass >= _HEAVY,
            "light": self.mass < _HEAVY,
            "soft": self.stiffness < _SOFT,
            "hard": self.stiffness >= _SOFT,
            "tall": self.size[2] >= _TALL,
            "empty": self.contents == 0,
            "cylindrical": self.kind in ("can", "bottle"),
            **self.own_labels,
        }


def listed_items(objects: Mapping[str, TableObject]) -> dict[str, Item]:
    """A word that any of the objects lists does not fit those that leave it out."""
    words = dict.fromkeys(word for each in objects.values() for word in each.words)

    def item(listed: TableObject) -> Item:
        labels = {word: word in listed.words for word in words}
        finish = Finish(colour=listed.colour)
        return Item(listed.shape, finish, listed.size, listed.mass, listed.stiffness, listed.contents, labels)

    return {name: item(listed) for name, listed in objects.items()}


def generate_items(seed: int, count: int) -> dict[str, Item]:
    """`box-1`, `can-1`, `bottle-1`, `ball-1`, `box-2` and so on. A larger count leaves the first ones as they are."""
    items = {}
    for index in range(count):
        number, kind = index // len(KINDS) + 1, KINDS[index % len(KINDS)]
        items[f"{kind}-{number}"] = _draw(kind, np.random.default_rng([seed, 7, index]))
    return items


def _draw(kind: str, rng: np.random.Generator) -> Item:
    colour = "red" if rng.random() < 0.5 else str(rng.choice(list(HUES)[1:]))
    hue = rng.uniform(*HUES[colour]) / 360 % 1
    paint = colorsys.hsv_to_rgb(hue, rng.uniform(0.55, 0.95), rng.uniform(0.45, 0.95))
    width = rng.uniform(*_WIDTHS[kind])
    depth = rng.uniform(0.045, 0.07) if kind == "box" else width
    height = rng.uniform(*_HEIGHTS[kind]) if kind in _HEIGHTS else width
    mass, stiffness = (np.exp(rng.uniform(*np.log(spans[rng.integers(2)]))) for spans in (_MASSES, _STIFFNESSES))
    contents = rng.uniform(0.4, 0.8) if rng.random() < 0.5 else 0.0
    finish = Finish(colour=paint, texture=rng.uniform(0, 0.15))
    return Item(kind, finish, (depth, width, height), float(mass), float(stiffness), contents)
