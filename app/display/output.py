"""What commands put out: results, progress and files."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

import typer
from rich.box import SIMPLE_HEAD
from rich.console import Console
from rich.table import Column, Table

from ...robot_config.errors import BadInput
from .remedies import remedy_for

if TYPE_CHECKING:
    from ...trees.runner import Outcome

# Markup is off so that a user's names stay text.
output = Console(markup=False, highlight=False, emoji=False)
progress = Console(markup=False, highlight=False, emoji=False, stderr=True)


def warn(line: str) -> None:
    progress.print(f"etude: {line}", style="yellow", soft_wrap=True)


def file_trouble(error: Exception) -> str:
    """Without the `[Errno 2]` that Python puts first."""
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return str(error)


def show(result: dict[str, Any], as_json: bool, *for_people: object) -> None:
    """Prints a command's result: as JSON, or as the given lines and Rich tables."""
    if as_json:
        print(json.dumps(result, allow_nan=False))
    else:
        for item in for_people:
            output.print(item, soft_wrap=isinstance(item, str))


def narrow_table(*headings: str) -> Table:
    """Fits 80 columns where it can, and cuts nothing short where it cannot."""
    return Table(*(Column(heading, overflow="fold") for heading in headings), box=SIMPLE_HEAD, padding=(0, 1, 0, 0))


def table_of(rows: Sequence[Mapping[str, Any]]) -> Table:
    def cell(value: object) -> str:
        if isinstance(value, bool):
            return "yes" if value else "no"
        return f"{value:.1f}" if isinstance(value, float) else "unknown" if value is None else str(value)

    table = narrow_table(*(key.replace("robot_", "").capitalize() for key in (rows[0] if rows else ())))
    for row in rows:
        table.add_row(*map(cell, row.values()))
    return table


@contextmanager
def replacing(path: Path, suffix: str) -> Iterator[Path]:
    """A draft that takes the place of `path` once it is whole. The suffix keeps a slip from overwriting a run."""
    if path.suffix.lower() != suffix:
        raise BadInput(f"the file to write must end in {suffix}, unlike {path}")
    try:
        with TemporaryDirectory(dir=path.parent) as folder:
            yield (draft := Path(folder, path.name))
            draft.replace(path)
    except OSError as error:
        raise BadInput(f"cannot write {path}: {error.strerror}") from error


def explain(outcome: "Outcome") -> str:
    """The cause of a failure, and the next step."""
    return f"{outcome.reason}. {remedy_for(outcome.reason) or ''}".rstrip()


def require_success(outcome: "Outcome") -> None:
    """Ends the command with exit code 1 if its tree failed."""
    if not outcome.succeeded:
        progress.print(f"etude: failed: {explain(outcome)}", style="red", soft_wrap=True)
        raise typer.Exit(1)
