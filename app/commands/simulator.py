"""sim state and sim flip: a person's view of a workspace's simulated room, and their hand in it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ...robot_config.errors import BadInput, unknown_name
from ..display.output import show, table_of
from .options import DEFAULT_WORKSPACE, JsonOption, WorkspaceOption

if TYPE_CHECKING:
    from ...robots.sim.world import World

commands = typer.Typer()


@commands.command()
def state(workspace: WorkspaceOption = DEFAULT_WORKSPACE, json: JsonOption = False) -> None:
    """Show how each mechanism and lamp really is. The robot never sees this."""
    with _room_of(workspace, write=False) as world:
        _show(world, json)


@commands.command()
def flip(
    name: Annotated[str, typer.Argument(help="The mechanism's name in the room.")],
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
    json: JsonOption = False,
) -> None:
    """Work a mechanism by hand, unseen by the robot."""
    with _room_of(workspace, write=True) as world:
        if name not in world.mechanisms:
            raise unknown_name("mechanism", name, world.mechanisms)
        world.flip(name)
    _show(world, json)


@contextmanager
def _room_of(path: Path, write: bool) -> Iterator["World"]:
    from ...learning.store.workspace import Workspace
    from ..rigs import RigOptions
    from ..rigs.sim import open_sim_rig
    from ..workflows.settings import settings_of

    Workspace.require(path)
    with Workspace(path, write=write) as workspace:
        if not workspace.recall("simulator"):
            raise BadInput(f"the built-in simulator has not run in the workspace {path}")
        with open_sim_rig(RigOptions(), workspace, settings_of(workspace)[0]) as rig:
            yield rig.robot.world


def _show(world: "World", json: bool) -> None:
    states, lamps = world.states(), world.lit_lamps()
    mechanism_rows = [{"mechanism": name, "state": state or "ajar"} for name, state in states.items()]
    lamp_rows = [{"lamp": name, "lit": is_lit} for name, is_lit in lamps.items()]
    show({"mechanisms": states, "lamps": lamps}, json, *map(table_of, filter(None, [mechanism_rows, lamp_rows])))
