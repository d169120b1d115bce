"""teach, practice and do."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from ...robot_config.errors import BadInput
from ..display.output import require_success, show, table_of
from .options import (
    DEFAULT_WORKSPACE,
    ConfigOption,
    JsonOption,
    LearnerOption,
    RobotOption,
    RoomOption,
    SeedOption,
    SiteArgument,
    StepOption,
    WorkspaceOption,
)

if TYPE_CHECKING:
    from ...learning.site import KeepOut
    from ...trees.runner import Outcome
    from ..session import Session

commands = typer.Typer()


@commands.command()
def teach(
    site: SiteArgument,
    skill: Annotated[str, typer.Option(metavar="NAME", help="toggle, rocker or drawer.")],
    point: Annotated[
        tuple[float, float, float] | None,
        typer.Option(metavar="X Y Z", help="The hint on the map, instead of a laser."),
    ] = None,
    keep_out: Annotated[
        list[str] | None, typer.Option(metavar="X,Y,Z,R", help="A ball on the map never to touch. May be repeated.")
    ] = None,
    again: Annotated[
        bool, typer.Option("--again", help="Teach a site anew. The old one goes only if this works.")
    ] = False,
    ask: Annotated[
        bool | None,
        typer.Option(
            help="Have the operator confirm the site first. By default they do on a real PR2.", show_default=False
        ),
    ] = None,
    learner: LearnerOption = None,
    seed: SeedOption = None,
    room: RoomOption = None,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
    config: ConfigOption = None,
    robot: RobotOption = "sim",
    step: StepOption = False,
    json: JsonOption = False,
) -> None:
    """Take a hint, try points around it until both actions have worked, and store the site."""
    from ..rigs import RigOptions
    from ..session import open_session

    if point and not all(abs(value) < 1e6 for value in point):
        raise BadInput("--point needs three numbers, in metres")
    keep_outs = [_parse_keep_out(text) for text in keep_out or ()]
    with open_session(workspace, config, RigOptions(robot, seed, room, step, ask), learner) as session:
        _conclude(session, (session.reteach if again else session.teach)(site, skill, point, keep_outs), [site], json)


@commands.command()
def practice(
    sites: Annotated[list[str] | None, typer.Argument(help="By default, every site.")] = None,
    learner: LearnerOption = None,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
    config: ConfigOption = None,
    robot: RobotOption = "sim",
    step: StepOption = False,
    json: JsonOption = False,
) -> None:
    """Practise until the learner has converged. It resumes by itself."""
    from ...learning.store.workspace import Workspace
    from ..rigs import RigOptions
    from ..session import open_session

    Workspace.require(workspace)
    with open_session(workspace, config, RigOptions(robot, step=step), learner) as session:
        _conclude(session, session.practise(sites or ()), sites or session.store.names(), json)


@commands.command()
def do(
    site: SiteArgument,
    action: Annotated[str, typer.Argument(help="on or off; open or close.")],
    learner: LearnerOption = None,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
    config: ConfigOption = None,
    robot: RobotOption = "sim",
    step: StepOption = False,
    json: JsonOption = False,
) -> None:
    """Go to a site and do an action. The exit code is 0 only if it worked."""
    from ...learning.store.workspace import Workspace
    from ..rigs import RigOptions
    from ..session import open_session

    Workspace.require(workspace)
    with open_session(workspace, config, RigOptions(robot, step=step), learner) as session:
        _conclude(session, session.do(site, action), [site], json)


def _parse_keep_out(text: str) -> "KeepOut":
    from ...learning.site import KeepOut

    try:
        x, y, z, radius = map(float, text.split(","))
    except ValueError:
        x = y = z = radius = math.nan
    if not (math.isfinite(x + y + z + radius) and radius > 0):
        raise BadInput(f"--keep-out must be X,Y,Z,R in metres, with R above zero, not {text!r}")
    return KeepOut((x, y, z), radius)


def _conclude(session: "Session", outcome: "Outcome", sites: Sequence[str], json: bool) -> None:
    from ..display.summary import summarise, why_set_aside

    aside, rows = why_set_aside(session.store), [row for row in summarise(session.store) if row["site"] in sites]
    result = {
        "succeeded": outcome.succeeded,
        "reason": outcome.reason,
        "actions": rows,
        "set_aside": aside,
    }
    rows = [{**row, "converged": "set aside"} if row["site"] in aside else row for row in rows]
    show(result, json, *[table_of(rows)] * bool(rows))
    require_success(outcome)
