"""Writes lessons in the layout for a lab's own recordings, which `lab.py` reads."""

import csv
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

import yaml

from ...learning.attributes.experience import Experience
from ...learning.attributes.lessons import Lesson, Recording
from ...robot_config.attributes import Repertoire
from ...robot_config.errors import BadInput
from .lab import KEYS, REMARKS, SUMMARIES
from .layouts import REPERTOIRE
from .sheets import AS_TEXT

NOTHING_TO_EXPORT = "there is nothing to export until `etude explore` has met an object that a word does not fit"

_RESERVED = {*KEYS, *REMARKS, *SUMMARIES, "true", "false"}
_DATE = re.compile(r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W*\d.*")


class LabSheets:
    """One robot's lessons, ready to be written."""

    def __init__(self, repertoire: Repertoire, lessons: Sequence[Lesson]) -> None:
        self._repertoire, experience = repertoire, Experience(lessons, sharing=True)
        # A dataset's trial may have been played more than once.
        self._recordings = {action: experience.recordings(action) for action in experience.actions()}
        self.recordings = sum(map(len, self._recordings.values()))
        self._objects = sorted({each.object for recordings in self._recordings.values() for each in recordings})
        self._labels = {
            word: [experience.labels(word).get(name) for name in self._objects] for word in experience.words()
        }
        # The reader refuses a column with no `no` in it, since its blanks were probably meant as that.
        self.words = [word for word, column in self._labels.items() if False in column]
        self.words_left_out = [word for word in self._labels if word not in self.words]

    def write(self, folder: Path) -> None:
        for action in self._recordings:
            if Path(action).name != action:
                raise BadInput(f"the action {action!r} cannot name a file in {folder}")
        try:
            if folder.exists() and any(folder.iterdir()):
                raise BadInput(f"{folder} is not empty; name a new folder")
            folder.mkdir(parents=True, exist_ok=True)
            (folder / REPERTOIRE).write_text(self._described(), "utf-8")
            cells = (
                [{True: "yes", False: "no", None: ""}[holds] for holds in self._labels[word]] for word in self.words
            )
            rows = zip(map(_as_text, self._objects), *cells, strict=True)
            _write(folder / "labels.csv", ["object", *map(_as_text, self.words)], rows)
            for action, recordings in self._recordings.items():
                _write_action(folder / f"{action}.csv", recordings)
        except OSError as error:
            raise BadInput(f"cannot write to {folder}: {error.strerror}") from error

    def _described(self) -> str:
        described = self._repertoire.model_dump(by_alias=True)
        for name, action in described["actions"].items():
            action["senses"] = name in self._recordings
            action |= {key: float(f"{action[key]:.4g}") for key in ("seconds", "success")}
        return yaml.safe_dump(described, default_flow_style=None, sort_keys=False)


def _as_text(name: str) -> str:
    """Marks a name that a spreadsheet would take for a formula, a number or a date, or the reader for its own."""
    is_plain = name[0].isalpha() and name not in _RESERVED and not _DATE.fullmatch(name)
    return name if is_plain else AS_TEXT + name


def _write_action(path: Path, recordings: Sequence[Recording]) -> None:
    sizes = {modality: len(values) for recording in recordings for modality, values in recording.features.items()}
    # The reader sorts the columns by name.
    header = [
        _as_text(f"{modality}_{index + 1:0{max(3, len(str(size)))}}")
        for modality, size in sizes.items()
        for index in range(size)
    ]

    def row(recording: Recording) -> list[object]:
        features = recording.features
        cells = (features[name].tolist() if name in features else [""] * size for name, size in sizes.items())
        trial = recording.trial if recording.trial.isdecimal() else _as_text(recording.trial)
        return [_as_text(recording.object), trial, *(cell for modality in cells for cell in modality)]

    _write(path, ["object", "trial", *header], map(row, recordings))


def _write(path: Path, header: list[str], rows: Iterable[Sequence[object]]) -> None:
    table = [header, *rows]
    with path.open("w", encoding="utf-8", newline="") as file:
        # Unquoted, a name would fall apart in a spreadsheet that also splits cells at semicolons.
        quoting = csv.QUOTE_NONNUMERIC if any(";" in str(cell) for row in table for cell in row) else csv.QUOTE_MINIMAL
        csv.writer(file, quoting=quoting).writerows(table)
