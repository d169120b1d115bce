"""The report's section on the words that the robot has learned of objects."""

from xml.etree.ElementTree import Element

from ...learning.attributes.vocabulary import KnownWord
from ..display.words import HEADINGS, KEY, Words, advice, cells
from .elements import table, tag


def words_section(words: Words) -> Element:
    overview = table(HEADINGS, [cells(source, known) for source, known in words])
    notes = tag("p", KEY), *(tag("p.miss", sentence) for sentence in advice(words))
    return tag("div.words", tag("h2", "Words"), overview, *notes, *(_objects(*each) for each in words))


def _objects(source: str, known: KnownWord) -> Element:
    return tag(
        "div",
        tag("h3", f"{known.word} ({source})"),
        tag("p", tag("b", "Fits: "), ", ".join(known.fits) or "none"),
        tag("p", tag("b", "Does not fit: "), ", ".join(known.does_not_fit) or "none"),
    )
