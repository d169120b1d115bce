"""Reads a CSV file with a header, as a spreadsheet or a person saves it."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import replace
from itertools import islice, product
from pathlib import Path

from ...robot_config.errors import BadInput
from ...robot_config.inputs import read_text
from ...robot_config.names import canonical
from .tables import MAX_CSV_BYTES, Row, split_rows

MAX_TITLE_ROWS = 20
AS_TEXT = "'"
"""As in a spreadsheet, this before a name means that the rest is a name and nothing else."""
THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}(,\d{3})+")


def unmarked(cell: str) -> str:
    return canonical(canonical(cell).removeprefix(AS_TEXT))


def _delimiter(text: str, key: str) -> str:
    """Whichever of a comma, a semicolon and a tab sets `key` apart in one of the first lines."""
    for line, delimiter in product(text.split("\n", 2 * MAX_TITLE_ROWS)[: 2 * MAX_TITLE_ROWS], ",;\t"):
        if any(canonical(cell).strip('" ') == key for cell in line.split(delimiter)):
            return delimiter
    return ","


class Sheet:
    """The table under the first row that has a cell `key`. Each of its rows has a cell for every named column."""

    def __init__(self, path: Path, key: str, max_rows: int) -> None:
        text = read_text(path, MAX_CSV_BYTES)
        self._delimiter = _delimiter(text, key)
        rows = split_rows(path, text, self._delimiter)
        header = next((row for row in islice(rows, MAX_TITLE_ROWS) if key in map(canonical, row.cells)), None)
        if header is None:
            raise BadInput(f"{path} needs a header row with a column {key!r}, between commas, semicolons or tabs")
        self.header = header
        self.columns: dict[str, int] = {}
        for index, name in enumerate(map(canonical, header.cells)):
            if name and self.columns.setdefault(name, index) != index:
                raise header.fault(f"the column {name!r} is given twice")
        # Files that were joined end to end repeat their header.
        self.rows = list(islice((self._fitted(row) for row in rows if row.cells != header.cells), max_rows + 1))
        if len(self.rows) > max_rows:
            raise BadInput(f"{path} has more than the limit of {max_rows} rows")

    def _fitted(self, row: Row) -> Row:
        width = max(self.columns.values()) + 1
        if any(row.cells[width:]):
            raise row.fault(f"has more cells than the header's {width}")
        return replace(row, cells=row.cells + [""] * (width - len(row.cells)))

    def name(self, row: Row, column: str) -> str:
        if column not in self.columns:
            raise self.header.fault(f"there is no column {column!r}")
        if not (name := unmarked(row.cells[self.columns[column]])):
            raise row.fault(f"the {column} is missing")
        if any(unicodedata.category(letter) == "Cc" for letter in name):
            raise row.fault(f"the {column} {name!r} holds a control character")
        return name

    def drop_last_rows(self, is_summary: Callable[[Row], bool]) -> None:
        while self.rows and is_summary(self.rows[-1]):
            self.rows.pop()

    def use_decimal_points(self, columns: list[int]) -> None:
        """Rewrites the decimal commas in `columns`, unless they might be separators of thousands."""
        commas = [(row, column) for row in self.rows for column in columns if "," in row.cells[column]]
        if not commas:
            return
        points = any("." in row.cells[column] for row in self.rows for column in columns)
        grouped = self._delimiter != ";" and all(THOUSANDS.fullmatch(row.cells[column]) for row, column in commas)
        if points or grouped:
            row, column = commas[0]
            raise row.fault(f"{row.cells[column]!r} is ambiguous; use one decimal mark, and none between thousands")
        for row, column in commas:
            row.cells[column] = row.cells[column].replace(",", ".")
