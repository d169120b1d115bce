"""status."""

import typer

from ..display.output import show, table_of
from .options import DEFAULT_WORKSPACE, JsonOption, WorkspaceOption

commands = typer.Typer()


@commands.command()
def status(workspace: WorkspaceOption = DEFAULT_WORKSPACE, json: JsonOption = False) -> None:
    """Show what has been learned."""
    from ...learning.store.sites import SiteStore
    from ...learning.store.workspace import Workspace
    from ..display.summary import summarise, why_set_aside

    with Workspace(workspace, write=False) as opened:
        rows = summarise(store := SiteStore(opened))
        aside = why_set_aside(store)
    notes = [f"{site} was set aside at {why}" for site, why in aside.items()]
    show(
        {"actions": rows, "set_aside": aside}, json, table_of(rows) if rows else "No site has been taught yet.", *notes
    )
