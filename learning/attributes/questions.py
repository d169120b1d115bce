"""Reads a user's words, such as `heaviest not red`, as a question."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...robot_config.errors import BadInput
from ...robot_config.names import MAX_ATTRIBUTES, canonical, known_names
from .inquiry import Task

MAX_CANDIDATES = 50
_MODIFIERS = "not", "most", "least"
_SUPERLATIVES = ("est$", ""), ("est$", "e"), ("iest$", "y"), (r"(.)\1est$", r"\1")


class Lexicon:
    """The names that may be used. Where none are listed any will do, as when a person can fetch and judge anything."""

    def __init__(self, objects: list[str], words: list[str], learned: Sequence[str] = ()) -> None:
        self._objects, self._words, self._familiar = objects, words, {*words, *learned}

    def words(self, phrases: Sequence[str]) -> tuple[str, ...]:
        """The words to learn, in order to answer about these."""
        return tuple(dict.fromkeys(word for _, word in self._terms(phrases)))

    def question(self, name: str, phrases: Sequence[str]) -> Task:
        task = self._task(known_names("object", [name], self._objects)[0], phrases)
        if task.graded:
            raise BadInput(f"it takes several objects to compare how {task.graded} they are; ask `etude which`")
        return task

    def search(self, names: Sequence[str], phrases: Sequence[str]) -> tuple[Task, ...]:
        """The same question about each object."""
        names = known_names("object", names, self._objects)
        if not 2 <= len(names) <= MAX_CANDIDATES:
            raise BadInput(f"name 2 to {MAX_CANDIDATES} different objects to choose among, not {len(names)}")
        task = self._task(names[0], phrases)
        return tuple(replace(task, object=name) for name in names)

    def _task(self, name: str, phrases: Sequence[str]) -> Task:
        terms, question = set(self._terms(phrases)), self.words(phrases)
        if not 0 < len(question) <= MAX_ATTRIBUTES:
            raise BadInput(
                f"a question joins at least one and at most {MAX_ATTRIBUTES} attributes, not {len(question)}"
            )
        if len(terms) > len(question):
            raise BadInput("a question cannot ask two different things of one word")
        if len(graded := [word for modifier, word in terms if modifier in ("most", "least")]) > 1:
            raise BadInput("a question can compare objects by only one word")
        denied = frozenset(word for modifier, word in terms if modifier in ("not", "least"))
        if not graded:
            return Task(name, question, denied=denied)
        in_a_word = (
            said for said in map(canonical, phrases) if " " not in said and self._split(said)[1] == graded[0] != said
        )
        return Task(name, question, denied=denied, graded=graded[0], superlative=next(in_a_word, None))

    def _terms(self, phrases: Sequence[str]) -> Iterator[tuple[str, str]]:
        """Each word, with its modifier or none."""
        modifiers: list[str] = []
        for phrase in phrases:
            while (parts := self._split(phrase))[0]:
                modifiers.append(parts[0])
                phrase = parts[1]
            if phrase or not modifiers:
                (word,) = known_names("word", [phrase], self._words)
                if len(modifiers) > 1:
                    raise BadInput(f"{word!r} can take one of {', '.join(_MODIFIERS)}, but not {' '.join(modifiers)!r}")
                yield "".join(modifiers), word
                modifiers = []
        if modifiers:
            raise BadInput(f"{modifiers[-1]!r} needs a word after it")

    def _split(self, phrase: str) -> tuple[str, str]:
        """The phrase's first modifier, if any, and the rest. A word that is known as it stands is never split."""
        if (said := canonical(phrase)) not in self._familiar:
            first, _, rest = said.partition(" ")
            if first in _MODIFIERS:
                return first, rest
            for ending, plain in _SUPERLATIVES:
                if (stem := re.sub(ending, plain, said)) in self._familiar:
                    return "most", stem
        return "", phrase
