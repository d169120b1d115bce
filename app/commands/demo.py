"""demo."""

from itertools import count
from pathlib import Path
from shlex import quote
from typing import Annotated

import typer

from ..display.output import show, table_of
from .options import (
    DEFAULT_WORKSPACE,
    ConfigOption,
    JsonOption,
    LearnerOption,
    RobotOption,
    RoomOption,
    SeedOption,
    StepOption,
)

commands = typer.Typer()


@commands.command()
def demo(
    seed: SeedOption = None,
    learner: LearnerOption = None,
    room: RoomOption = None,
    workspace: Annotated[Path | None, typer.Option(metavar="DIR", help="By default, a new one.")] = None,
    config: ConfigOption = None,
    robot: RobotOption = "sim",
    step: StepOption = False,
    json: JsonOption = False,
) -> None:
    """Teach a toggle, a rocker and a drawer, practise, do all six actions, then run an errand."""
    from ..display.summary import summarise
    from ..rigs import RigOptions
    from ..runs.pruning import PICTURES
    from ..session import open_session
    from ..workflows.demo import demonstrate, run_errand

    numbered = (Path(f"{DEFAULT_WORKSPACE}-{number}") if number > 1 else DEFAULT_WORKSPACE for number in count(1))
    workspace = workspace or next(path for path in numbered if not path.exists())
    with open_session(workspace, config, RigOptions(robot, seed, room, step), learner, quiet=True) as session:
        worked = demonstrate(session)
        # Over ROS, learning a word first would take many minutes.
        errand = run_errand(session) if robot == "sim" else None
        rows = [
            {**row, "succeeded": worked.get((row["site"], row["action"]), False)} for row in summarise(session.store)
        ]
    result = {"actions": rows, "errand": errand, "workspace": str(workspace), "pictures": str(workspace / PICTURES)}
    where = f"--workspace {quote(str(workspace))}"
    show(
        result,
        json,
        table_of(rows),
        *([f"Errand: {errand['question']} {errand['reason'] or errand['answer']}"] if errand else []),
        f"A picture of each decision is in {result['pictures']}",
        f"For the report, run: etude report {where}",
        f"To replay this run:  etude replay latest {where}",
        f"Or, in a browser:    etude view {where}",
    )
    if not all(worked.values()) or (errand and not errand["succeeded"]):
        raise typer.Exit(1)
