"""config."""

import json
from typing import Annotated

import typer

from ..display.output import narrow_table, show
from .options import DEFAULT_WORKSPACE, ConfigOption, JsonOption, WorkspaceOption

commands = typer.Typer()


@commands.command("config")
def show_config(
    config: ConfigOption = None,
    unset: Annotated[
        list[str] | None, typer.Option(metavar="KEY", help="Forget one override, such as robot.arm.max_force.")
    ] = None,
    reset: Annotated[bool, typer.Option("--reset", help="Forget every override.")] = False,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
    as_json: JsonOption = False,
) -> None:
    """Show the settings that a workspace runs with, or change them."""
    from ...learning.store.workspace import Workspace
    from ...robot_config.config import default_settings
    from ..workflows.settings import (
        apply_settings,
        check_before_creating,
        flattened,
        forget_settings,
        overrides_of,
        read_config_file,
    )

    if not config:
        Workspace.require(workspace)
    given = read_config_file(config)
    check_before_creating(workspace, given)
    with Workspace(workspace, write=bool(config or unset or reset)) as opened:
        forget_settings(opened, list(overrides_of(opened)) if reset else unset or ())
        settings, overrides = apply_settings(opened, given), flattened(overrides_of(opened))
    table, defaults = narrow_table("Setting", "In this workspace", "Default"), flattened(default_settings())
    for key, value in overrides.items():
        table.add_row(key, json.dumps(value), json.dumps(defaults[key]) if key in defaults else "")
    rest = f"Every {'other ' * bool(overrides)}setting has its default; --json lists them all."
    show(settings.model_dump(mode="json"), as_json, *[table] * bool(overrides), rest)
