"""sim serve, doctor and execute."""

from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer
from rich.table import Column, Table

from ...robot_config.errors import BadInput
from ..display.output import progress, show
from .options import DEFAULT_WORKSPACE, ConfigOption, JsonOption, RobotOption, StepOption, WorkspaceOption

commands = typer.Typer()
sim = typer.Typer(help="The simulated PR2.")
commands.add_typer(sim, name="sim")


@sim.command()
def serve(
    seed: Annotated[int, typer.Option(min=0, metavar="N", help="Seeds the robot's errors.")] = 0,
    room: Annotated[Path | None, typer.Option(metavar="FILE", help="YAML, or `generated`.")] = None,
    speed: Annotated[
        float, typer.Option(help="While the robot is busy, its clock runs up to this many times fast.")
    ] = 30,
    guard: Annotated[bool, typer.Option(help="Start the guard node too. Without it, run guard.launch.")] = True,
    config: ConfigOption = None,
) -> None:
    """Put the simulated PR2 behind the real one's ROS interfaces, until Ctrl-C. It starts a master if there is none."""
    from ...robot_config.config import load_config
    from ...robot_config.room import BUILT_IN_ROOM
    from ...robots.pr2.installation import require_ros
    from ..rigs.sim import choose_room

    if not 0.1 <= speed <= 1000:
        raise BadInput(f"--speed must be from 0.1 to 1000, not {speed:g}")
    require_ros()
    from ...robots.pr2.simulated import server

    def ready(master: str) -> None:
        progress.print(f"The simulated PR2 is up at {master}. Give other commands --robot pr2.", soft_wrap=True)

    with suppress(KeyboardInterrupt):
        server.serve(choose_room(room or BUILT_IN_ROOM, seed), load_config(config), config, seed, speed, guard, ready)


@commands.command()
def doctor(
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
    config: ConfigOption = None,
    robot: RobotOption = "pr2",
    move: Annotated[
        bool,
        typer.Option("--move", help="Ask, and then try the head, torso, a guarded move, the gripper and the tuck."),
    ] = False,
    json: JsonOption = False,
) -> None:
    """Check a PR2's interfaces, types, frames, rates and clock. Only --move moves it."""
    from ..rigs import RigOptions, check_rig
    from ..workflows.settings import settings_at

    settings = settings_at(workspace, config)
    if robot != "pr2":
        raise BadInput("doctor checks a PR2 on ROS; to try it, start `etude sim serve` and leave out --robot")
    check_rig(RigOptions(robot))
    from ...robots.pr2.doctor import examine
    from ...robots.pr2.exercise import QUESTION, exercise
    from ...robots.pr2.robot import connect

    with progress.status("Listening to the robot"):
        findings = examine(settings)
    if move and all(finding.ok for finding in findings):
        if not _is_confirmed(QUESTION):
            raise BadInput("--move needs a yes; nothing has moved")
        with connect(settings.pr2, settings.robot.arm, progress.print) as pr2, progress.status("Moving the robot"):
            findings += exercise(pr2, settings)
    table = Table("", Column("Check", no_wrap=True), Column("Finding", overflow="fold"), box=None)
    for finding in findings:
        table.add_row("ok" if finding.ok else "FAIL", finding.name, finding.detail, style=None if finding.ok else "red")
    remedies = list(dict.fromkeys(f"To mend: {finding.remedy}" for finding in findings if not finding.ok))
    show({"ok": not remedies, "checks": list(map(asdict, findings))}, json, table, *remedies or ["The robot is ready."])
    if remedies:
        raise typer.Exit(1)


def _is_confirmed(question: str) -> bool:
    """No answer, as at the end of a pipe, is a no."""
    with suppress(EOFError):
        return progress.input(f"{question} [y/n] ", markup=False).strip().lower() in ("y", "yes")
    return False


@commands.command()
def execute(
    workspace: WorkspaceOption = DEFAULT_WORKSPACE, config: ConfigOption = None, step: StepOption = False
) -> None:
    """Do on a PR2 what other ROS nodes ask for through the action /etude/perform, until Ctrl-C."""
    from ...learning.store.workspace import Workspace
    from ..rigs import RigOptions, check_rig

    Workspace.require(workspace)
    check_rig(options := RigOptions("pr2", step=step))
    from ..workflows.perform import take_requests

    take_requests(workspace, config, options)
