"""Reads a lab's own recordings: `labels.csv`, and `ACTION.csv` for each action that senses."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from pathlib import Path

import numpy as np

from ...learning.attributes.lessons import Recording
from ...robot_config.attributes import Repertoire
from ...robot_config.errors import BadInput, unknown_name
from ...robot_config.names import canonical
from .dataset import Dataset
from .sheets import Sheet, unmarked
from .tables import Row

MAX_RECORDINGS = 5_000
"""Of one action. A classifier's cost grows with the cube of this."""
TRUTH = dict.fromkeys(["yes", "y", "true", "1", "1.0"], True) | dict.fromkeys(["no", "n", "false", "0", "0.0"], False)
BLANK = {"", "?", "-", "na", "n/a", "#n/a", "nan", "null"}
REMARKS = {"note", "notes", "comment", "comments", "remarks"}
KEYS = {"object", "trial"}
SUMMARIES = {"total", "totals", "sum", "average", "mean"}
"""A last row of such a name is no part of a table, unless `labels.csv` gives it labels as it would an object."""


def read_lab(folder: Path, repertoire: Repertoire) -> Dataset:
    sheet = Sheet(folder / "labels.csv", "object", MAX_RECORDINGS)
    sheet.drop_last_rows(lambda row: _key(sheet, row) in SUMMARIES and not _is_labelled(sheet, row))
    summaries = SUMMARIES - {_key(sheet, row) for row in sheet.rows}
    recordings = [
        each for action in repertoire.sensing() for each in _read_action(folder / f"{action}.csv", action, summaries)
    ]
    labels = _read_labels(sheet, {recording.object for recording in recordings})
    dataset = Dataset(repertoire, recordings, labels)
    if not dataset.words:
        raise BadInput(f"{folder / 'labels.csv'} gives no label to any recorded object")
    return dataset


def _key(sheet: Sheet, row: Row) -> str:
    return canonical(row.cells[sheet.columns["object"]])


def _word_columns(sheet: Sheet) -> dict[str, int]:
    headings = sorted(sheet.columns.keys() - {"object", *REMARKS}, key=unmarked)
    columns = {unmarked(heading): sheet.columns[heading] for heading in headings}
    if len(columns) < len(headings) or "" in columns:
        raise sheet.header.fault("each word needs a name, and only one column")
    return columns


def _is_labelled(sheet: Sheet, row: Row) -> bool:
    cells = {canonical(row.cells[column]) for column in _word_columns(sheet).values()} - BLANK
    return bool(cells) and cells <= TRUTH.keys()


def _read_action(path: Path, action: str, summaries: Collection[str]) -> Iterator[Recording]:
    sheet = Sheet(path, "object", MAX_RECORDINGS)
    sheet.drop_last_rows(lambda row: _key(sheet, row) in summaries)
    modalities: dict[str, list[int]] = defaultdict(list)
    for column in sorted(sheet.columns.keys() - {*KEYS, *REMARKS}):
        modalities[unmarked(column).rstrip("0123456789_-. ")].append(sheet.columns[column])
    if not (modalities and sheet.rows):
        raise BadInput(f"{path} holds no recordings")
    sheet.use_decimal_points([column for columns in modalities.values() for column in columns])
    lines: dict[Recording, int] = {}
    for row in sheet.rows:
        recording = Recording(sheet.name(row, "object"), action, sheet.name(row, "trial"), _features(row, modalities))
        if (line := lines.setdefault(recording, row.line)) != row.line:
            raise row.fault(f"trial {recording.trial} of {recording.object!r} is already on line {line}")
        if recording.features:
            yield recording


def _features(row: Row, modalities: dict[str, list[int]]) -> dict[str, np.ndarray]:
    """A modality that is blank throughout was not recorded. One that is blank in part is a broken row."""
    return {
        modality: row.numbers(columns)
        for modality, columns in modalities.items()
        if any(row.cells[column].lower() not in BLANK for column in columns)
    }


def _read_labels(sheet: Sheet, recorded: set[str]) -> dict[str, dict[str, bool]]:
    rows: dict[str, Row] = {}
    for row in sheet.rows:
        name = sheet.name(row, "object")
        if rows.setdefault(name, row) is not row:
            raise row.fault(f"{name!r} is already on line {rows[name].line}")
    # Labels with no recordings are harmless, unless there are also recordings with no labels: then it is a typo.
    if (unlabelled := recorded - rows.keys()) and (unrecorded := rows.keys() - recorded):
        raise rows[min(unrecorded)].fault(str(unknown_name("object", min(unrecorded), sorted(unlabelled))))
    labels: dict[str, dict[str, bool]] = {name: {} for name in rows}
    for word, index in _word_columns(sheet).items():
        column = {name: _truth(row, word, row.cells[index]) for name, row in rows.items()}
        if set(column.values()) == {True, None}:
            raise sheet.header.fault(f"{word!r} has only yes and blanks; a blank means unknown, so write no for no")
        for name, holds in column.items():
            if holds is not None:
                labels[name][word] = holds
    return labels


def _truth(row: Row, word: str, cell: str) -> bool | None:
    if (said := canonical(cell)) not in TRUTH and said not in BLANK:
        raise row.fault(f"{word!r} must be yes, no or blank, not {cell!r}")
    return TRUTH.get(said)
