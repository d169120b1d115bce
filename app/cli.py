"""The `etude` command. Exit codes: 0 done, 1 the task failed, 2 bad input, 130 interrupted."""

import signal
import sqlite3
import sys
from typing import Annotated

import typer

from ..robot_config.errors import BadInput
from .commands import (
    attribute_benchmarks,
    attributes,
    curation,
    demo,
    inspection,
    location_benchmarks,
    ros,
    settings,
    simulator,
    sites,
    status,
    trees,
)
from .display.help import PlainHelpGroup
from .display.output import file_trouble, progress

app = typer.Typer(cls=PlainHelpGroup, help="Étude: a PR2 teaches itself, with behaviour trees.", add_completion=False)
bench = typer.Typer(help="The measurements that the docs quote.")
for family in (demo, sites, status, curation, attributes, trees, inspection, settings, ros):
    app.add_typer(family.commands)
ros.sim.add_typer(simulator.commands)
bench.add_typer(location_benchmarks.benchmarks)
bench.add_typer(attribute_benchmarks.benchmarks)
app.add_typer(bench, name="bench")


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"etude {version('etude')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None: ...


def main() -> None:
    # Being told to end must draw the arm back, just as Ctrl-C does.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        sys.exit(app(sys.argv[1:] or ["--help"], prog_name="etude", standalone_mode=False))
    except BadInput as error:
        _refuse(str(error))
    except typer.TyperException as error:
        _refuse(error.format_message())
    except (OSError, sqlite3.OperationalError) as error:
        # Above all, a full disk. The arm has been drawn back, and the workspace holds all that was committed.
        _refuse(f"stopped by a file error: {file_trouble(error)}", exit_code=1)


def _refuse(cause: str, exit_code: int = 2) -> None:
    progress.print(f"etude: {cause}", soft_wrap=True)
    sys.exit(exit_code)
