"""The error that users see."""

from collections.abc import Iterable
from difflib import get_close_matches


class BadInput(Exception):
    """A name, option or file that cannot be used. The message is one line that names the cause."""

    def __init__(self, message: str) -> None:
        # A message quotes the user's own keys and paths, which may hold line breaks or invisible characters.
        super().__init__("".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in message))


def unknown_name(kind: str, name: str, known: Iterable[str]) -> BadInput:
    """An error that offers the nearest known names, or all of them if none is near."""
    known = list(known)
    if near := get_close_matches(name.lower(), known):
        return BadInput(f"unknown {kind} {name!r}; did you mean {' or '.join(near)}?")
    return BadInput(
        f"unknown {kind} {name!r}; " + (f"choose from {', '.join(known)}" if known else "there are none yet")
    )
