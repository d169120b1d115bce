"""status."""

from dataclasses import asdict

import typer

from ..display.output import show, table_of
from .options import DEFAULT_WORKSPACE, JsonOption, WorkspaceOption

commands = typer.Typer()


@commands.command()
def status(workspace: WorkspaceOption = DEFAULT_WORKSPACE, json: JsonOption = False) -> None:
    """Show what needs a person, and what has been learned."""
    from ...learning.store.sites import SiteStore
    from ...learning.store.workspace import Workspace
    from ..display.needs import needs_of
    from ..display.summary import summarise, why_set_aside
    from ..display.words import words_as_json, words_for_people
    from ..workflows.lessons import words_of
    from ..workflows.settings import settings_of

    with Workspace(workspace, write=False) as opened:
        store = SiteStore(opened)
        rows, aside, needs = summarise(store), why_set_aside(store), needs_of(opened)
        words = words_of(opened, settings_of(opened)[0].attributes)
    notes = [f"{need.headline}.\n  Why: {need.why}\n  What to do: {need.advice}\n    {need.command}" for need in needs]
    troubles = {need.site: need.condition for need in needs if need.is_trouble}
    table = table_of([{**row, "converged": troubles.get(row["site"], row["converged"])} for row in rows])
    result = {
        "needs": [asdict(need) for need in needs],
        "actions": rows,
        "set_aside": aside,
        "words": words_as_json(words),
    }
    sites = [*(notes or ["No site needs you."]), table] if rows else ["No site has been taught yet."]
    show(result, json, *sites, *words_for_people(words))
