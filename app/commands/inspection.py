"""view, replay, bridge and report."""

import os
import shutil
import sys
from contextlib import suppress
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich.console import Group

from ...robot_config.errors import BadInput
from ...trees.snapshots.run_folder import LATEST, find_run
from ..display.output import output, progress, replacing, show
from .options import DEFAULT_WORKSPACE, ConfigOption, JsonOption, WorkspaceOption

if TYPE_CHECKING:
    from ...trees.snapshots.recording import RecordedRun, Track

commands = typer.Typer()

_RUN_HELP = "A run's number, its path or `latest`."
LiveRunArgument = Annotated[str | None, typer.Argument(help=f"{_RUN_HELP} By default, follow the live run.")]


@commands.command()
def view(
    run: LiveRunArgument = None,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free one.")] = 8765,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """Watch runs in a browser: the tree, what the robot saw, and a timeline."""
    from ...learning.store.workspace import Workspace
    from ...trees.snapshots.recording import open_recording
    from ..viewer.server import ViewServer

    if run is None:
        Workspace.require(workspace)
    folder = None if run is None else open_recording(find_run(run, workspace)).folder
    with ViewServer(port, workspace, folder) as server, suppress(KeyboardInterrupt):
        output.print(f"Open {server.url} in a browser. Ctrl-C ends.", soft_wrap=True)
        server.serve_forever()


@commands.command()
def replay(
    run: Annotated[str, typer.Argument(help=_RUN_HELP)] = LATEST,
    at: Annotated[int | None, typer.Option(metavar="TICK", help="Print the snapshot at this tick.")] = None,
    check: Annotated[bool, typer.Option("--check", help="Make each decision again; exit 1 if one differs.")] = False,
    html: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a page that needs no network.")] = None,
    bag: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a ROS 1 bag for rqt_py_trees.")] = None,
    speed: Annotated[float, typer.Option(help="Robot seconds for each real one.")] = 10.0,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
    json: JsonOption = False,
) -> None:
    """Play a recorded run in the terminal, check it, or export it."""
    from ...trees.snapshots.recording import open_recording

    if sum([at is not None, check, bool(html or bag)]) > 1:
        raise BadInput("choose one of --at, --check and the exports --html and --bag")
    if not 0 < speed <= 10_000:
        raise BadInput(f"--speed must be above 0 and at most 10000, not {speed:g}")
    recording = open_recording(find_run(run, workspace))
    if check:
        _check(recording, json)
    elif html or bag:
        _export(recording, html, bag, json)
    elif at is not None or json:
        _print_snapshot(recording, recording.last_tick if at is None else at, json)
    else:
        _play(recording, speed)


@commands.command()
def bridge(
    run: LiveRunArgument = None,
    start: Annotated[int | None, typer.Option(metavar="TICK", help="Where a replay begins.")] = None,
    rate: Annotated[float | None, typer.Option(help="Snapshots a second; by default 2.")] = None,
    nodes: Annotated[int | None, typer.Option(help="Fold the tree down to this many; by default 25.")] = None,
    python: Annotated[
        str | None, typer.Option(metavar="FILE", help="ROS 2's Python; by default the first python3 outside Étude's.")
    ] = None,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """Serve a run to py-trees-tree-viewer. Source ROS 2 first."""
    others = os.pathsep.join(folder for folder in os.get_exec_path() if Path(folder) != Path(sys.prefix, "bin"))
    interpreter = shutil.which(python) if python else shutil.which("python3", path=others) or sys.executable
    if interpreter is None:
        raise BadInput(f"--python {python} is not a program")
    given = {"workspace": workspace, "start": start, "rate": rate, "nodes": nodes}
    options = [f"--{name}={value}" for name, value in given.items() if value is not None]
    os.execv(interpreter, [interpreter, Path(__file__).parents[1] / "bridge", *options, *(["--", run] if run else [])])


@commands.command()
def report(
    html: Annotated[Path | None, typer.Option(metavar="FILE", help="By default, report.html in the workspace.")] = None,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
    config: ConfigOption = None,
    json: JsonOption = False,
) -> None:
    """Write one page on what needs a person and what has been learned, with maps, curves and recent misses."""
    from ...learning.store.workspace import Workspace
    from ..report.findings import gather_findings
    from ..report.page import report_page
    from ..workflows.settings import apply_settings, read_config_file

    path = html or workspace / "report.html"
    with Workspace(workspace, write=False) as opened, replacing(path, ".html") as draft:
        findings = gather_findings(opened, apply_settings(opened, read_config_file(config)))
        draft.write_text(report_page(findings), encoding="utf-8")
    troubles = [f"{need.headline}." for need in findings.needs if need.is_trouble]
    show({"report": str(path), **findings.as_json()}, json, *troubles, f"Wrote {path}")


def _play(recording: "RecordedRun", speed: float) -> None:
    from ..runs.player import Player, play
    from ..runs.text import Narrator

    if sys.stdin.isatty() and sys.stdout.isatty():
        play(Player(recording, speed), output)
    else:
        narrator = Narrator(recording)
        for index in range(len(recording.snapshots)):
            print(narrator.line(index))


def _print_snapshot(recording: "RecordedRun", tick: int, json: bool) -> None:
    from ..runs.text import Narrator

    narrator, index = Narrator(recording), recording.index_of(tick)
    if json:
        show(narrator.as_json(index), json)
    else:
        lines = Group(narrator.heading(index), *narrator.tree(index, fold_idle=False), "", *narrator.notes(index))
        output.print(lines, soft_wrap=True)


def _check(recording: "RecordedRun", json: bool) -> None:
    from ..runs.check import check
    from ..runs.text import printable

    checked = check(recording, _progress_bar("Deciding again"))
    show(asdict(checked), json, printable(checked.difference or f"All {checked.agreeing} decisions are the same."))
    if checked.difference:
        raise typer.Exit(1)


def _export(recording: "RecordedRun", html: Path | None, bag: Path | None, json: bool) -> None:
    if html:
        from ..viewer.page import standalone_page

        with replacing(html, ".html") as draft:
            draft.write_text(standalone_page(recording, _progress_bar("Drawing")), encoding="utf-8")
    if bag:
        from ..runs.bag import write_bag

        with replacing(bag, ".bag") as draft:
            write_bag(recording, draft)
    written = {kind: str(path) for kind, path in (("html", html), ("bag", bag)) if path}
    show(written, json, *(f"Wrote {path}" for path in written.values()))


def _progress_bar(description: str) -> "Track":
    from rich.progress import track

    return partial(track, description=description, console=progress, transient=True) if progress.is_terminal else iter
