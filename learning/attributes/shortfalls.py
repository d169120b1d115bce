"""Why a word is not known well enough to answer about, and what would help."""

import shlex
from collections.abc import Sequence
from enum import StrEnum


class Shortfall(StrEnum):
    FEW_OBJECTS = "too few objects"
    NOT_REVEALED = "no action reveals it"

    def advice(self, words: Sequence[str]) -> str:
        command, listed = f"`etude explore {shlex.join(words)}`", " or ".join(words)
        if self == Shortfall.FEW_OBJECTS:
            return f"the robot knows too few objects that are {listed}, or that are not; {command} on more would help"
        return (
            f"no action has been found to reveal {listed}; it may take another sense, or {command} on many more objects"
        )
