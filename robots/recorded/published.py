"""Reads CY101 (Sinapov et al. 2014) and ISPY32 (Thomason et al. 2016, 2018) as their authors laid them out."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np

from ...learning.attributes.lessons import Recording
from ...robot_config.attributes import Repertoire
from ...robot_config.errors import BadInput
from .dataset import Dataset
from .tables import Row, read_rows

CY101_LABELS = "cy101_labels.csv"
CY101_ATTRIBUTES = ("soft", "green", "full", "empty", "container", "plastic", "hard", "blue", "metal", "toy")
"""The attributes that Zhang, Sinapov and Zhang ask about."""

ISPY32_LABELS = "sparse_annotation_format.csv"
ISPY32_ATTRIBUTES = ("red", "white", "can", "full", "empty", "plastic", "metal", "tall", "liquid", "bottle")
ISPY32_MODALITIES = ("audio", "haptics", "color", "fpfh", "fc7")
"""The features that Thomason et al. use. The other files encode the same sounds and pictures again."""


def read_cy101(folder: Path, repertoire: Repertoire) -> Dataset:
    def parse(row: Row, modality: str) -> tuple[str, str, np.ndarray]:
        name, _, trial = row.cells[0].rpartition("_t")
        numbers = row.numbers(range(1, len(row.cells)))
        # One count in the colour histograms has overflowed to -2³¹.
        return name, trial, np.maximum(numbers, 0) if modality == "color" else numbers

    described = {
        row.cells[0]: {word.strip() for word in ",".join(row.cells[1:]).split(",")} - {""}
        for row in list(read_rows(folder / CY101_LABELS))[1:]
    }
    recordings = _read_features(folder, repertoire, parse, lambda modality: True)
    return Dataset(repertoire, recordings, _absent_is_false(described), CY101_ATTRIBUTES)


def read_ispy32(folder: Path, repertoire: Repertoire) -> Dataset:
    names = {row.cells[-1]: row.cells[0].lower() for row in read_rows(folder / "object_list.csv")}

    def object_name(row: Row, column: int, first: int) -> str:
        """The features count objects from 1, and the annotations from 0."""
        number = f"{row.numbers([column])[0] + 1 - first:g}"
        if number not in names:
            raise row.fault(f"object {number} is not in object_list.csv")
        return names[number]

    def parse(row: Row, modality: str) -> tuple[str, str, np.ndarray]:
        numbers = row.numbers(range(1, len(row.cells)))
        return object_name(row, 0, first=1), row.cells[1], numbers[1:]

    ballots: dict[str, list[set[str]]] = defaultdict(list)
    for row in list(read_rows(folder / ISPY32_LABELS))[1:]:
        ballots[object_name(row, 1, first=0)].append(set(row.cells[2:]) - {""})
    majorities = {
        name: {word for word, votes in Counter(w for ballot in cast for w in ballot).items() if 2 * votes > len(cast)}
        for name, cast in ballots.items()
    }
    recordings = _read_features(folder, repertoire, parse, ISPY32_MODALITIES.__contains__)
    return Dataset(repertoire, recordings, _absent_is_false(majorities), ISPY32_ATTRIBUTES)


def _absent_is_false(described: dict[str, set[str]]) -> dict[str, dict[str, bool]]:
    vocabulary = sorted(set[str]().union(*described.values()))
    return {name: {word: word in words for word in vocabulary} for name, words in described.items()}


def _read_features(
    folder: Path,
    repertoire: Repertoire,
    parse: Callable[[Row, str], tuple[str, str, np.ndarray]],
    wanted: Callable[[str], bool],
) -> Iterator[Recording]:
    """Joins the files `features/ACTION_MODALITY.txt` on object and trial, since their rows are in different orders."""
    features: dict[tuple[str, str, str], dict[str, np.ndarray]] = defaultdict(dict)
    for path in sorted(folder.glob("features/*.txt")):
        action, _, modality = path.stem.rpartition("_")
        if action in repertoire.sensing() and wanted(modality):
            width = None
            for row in read_rows(path):
                width = width or len(row.cells)
                if len(row.cells) != width or width < 3:
                    raise row.fault(f"has {len(row.cells)} cells, which is too few or unlike the first row")
                name, trial, numbers = parse(row, modality)
                features[name, action, trial][modality] = numbers
    if not features:
        raise BadInput(f"{folder / 'features'} holds no recordings")
    return (Recording(*names, sensed) for names, sensed in features.items())
