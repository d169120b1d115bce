"""The words that the robot has learned, as `status` and the report both show them."""

from dataclasses import asdict
from typing import Any

from ...learning.attributes.shortfalls import Shortfall
from ...learning.attributes.vocabulary import KnownWord
from .output import narrow_table

Words = list[tuple[str, KnownWord]]
"""Each with where it was learned."""

HEADINGS = "Word", "Learned on", "Revealed by", "Fits", "Does not", "Reliability"
KEY = "Reliability is how often the robot is right about one of these objects, when that one is held out."


def cells(source: str, known: KnownWord) -> tuple[str, ...]:
    counts = str(len(known.fits)), str(len(known.does_not_fit))
    return known.word, source, ", ".join(known.revealed_by) or "nothing yet", *counts, f"{known.reliability:.0%}"


def advice(words: Words) -> list[str]:
    """A sentence for each thing that stands in the way of good answers."""
    short = {each: [known.word for _, known in words if known.shortfall == each] for each in Shortfall}
    sentences = (each.advice(list(dict.fromkeys(listed))) for each, listed in short.items() if listed)
    return [f"{sentence[0].upper()}{sentence[1:]}." for sentence in sentences]


def words_as_json(words: Words) -> list[dict[str, Any]]:
    return [{**asdict(known), "learned_on": source} for source, known in words]


def words_for_people(words: Words) -> list[object]:
    """Nothing, if there are none."""
    table = narrow_table(*HEADINGS)
    for source, known in words:
        table.add_row(*cells(source, known))
    return [table, KEY, *advice(words)] if words else []
