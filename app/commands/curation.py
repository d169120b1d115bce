"""trials, rename and remove."""

import sys
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich.table import Table

from ...robot_config.errors import BadInput
from ..display.output import narrow_table, replacing, show, warn
from .options import DEFAULT_WORKSPACE, ConfigOption, JsonOption, SiteArgument, WorkspaceOption

if TYPE_CHECKING:
    from ...learning.store.views import ViewFiles
    from ..workflows.curation import ListedTrial

commands = typer.Typer()


def _trial_ids(help: str) -> typer.models.OptionInfo:
    return typer.Option(metavar="ID", help=help, show_default=False)


@commands.command()
def trials(
    sites: Annotated[list[str] | None, typer.Argument(help="By default, every site.")] = None,
    last: Annotated[int, typer.Option(min=1, metavar="N", help="How many of the latest trials to list.")] = 30,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a page that shows each, before and after.")
    ] = None,
    success: Annotated[
        list[int] | None, _trial_ids("Overrule: this trial worked. Like the next three, it may be repeated.")
    ] = None,
    failure: Annotated[list[int] | None, _trial_ids("Overrule: this trial missed.")] = None,
    drop: Annotated[list[int] | None, _trial_ids("Learn nothing from this trial.")] = None,
    restore: Annotated[list[int] | None, _trial_ids("Take back any of those three.")] = None,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
    config: ConfigOption = None,
    json: JsonOption = False,
) -> None:
    """List trials with their pictures, or overrule or drop a verdict."""
    from ...learning.history import Review
    from ...learning.store.sites import SiteStore
    from ...learning.store.workspace import Workspace
    from ..workflows.curation import check_trials, list_trials

    given = {Review.SUCCESS: success, Review.FAILURE: failure, Review.DROPPED: drop, None: restore}
    reviews = {trial: review for review, ids in given.items() for trial in ids or ()}
    if len(reviews) < sum(len(set(ids or ())) for ids in given.values()):
        raise BadInput("give each trial to only one of --success, --failure, --drop and --restore")
    Workspace.require(workspace)
    with (
        Workspace(workspace, write=bool(reviews)) as opened,
        replacing(html, ".html") if html else nullcontext() as page,
    ):
        store = SiteStore(opened)
        names = [store.site(name).name for name in dict.fromkeys(sites or store.names())]
        if reviews:
            from ..workflows.learners import review_and_refit
            from ..workflows.settings import apply_settings, read_config_file

            check_trials(store, reviews, names)
            review_and_refit(opened, reviews, apply_settings(opened, read_config_file(config)), warn)
        every = list_trials(store, names)
        listed = [each for each in every if each.trial.id in reviews] if reviews else every[-last:]
        extent = _extent(len(listed), len(every), sites, corrected=bool(reviews))
        if page:
            from ..report.trials import trials_page

            page.write_text(trials_page(listed, extent, workspace, store.views), encoding="utf-8")
    lines = [_table(listed, store.views), extent] if listed else [extent]
    if html:
        lines.append(f"Wrote {html}")
    elif listed:
        lines.append(f"The pictures are in {workspace / 'views'}; --html FILE shows each trial before and after.")
    show({"trials": [each.as_json(store.views) for each in listed], "total": len(every)}, json, *lines)


def _extent(shown: int, total: int, sites: list[str] | None, corrected: bool) -> str:
    """Says which trials are shown, so that nobody takes a part for the whole."""
    where = f" at {', '.join(sites)}" if sites else ""
    if corrected:
        return f"Corrected {shown} of the {total} trials{where}."
    if shown < total:
        return f"The last {shown} of {total} trials{where}; --last {total} shows them all."
    return f"Every trial{where}: {total} in all." if total else f"There is no trial{where} yet."


def _table(listed: "list[ListedTrial]", views: "ViewFiles") -> Table:
    table = narrow_table("Trial", "Site", "Action", "Purpose", "Verdict", "In use", "Picture")
    for each in listed:
        trial, in_use = each.trial, "no" if each.label is None else "yes"
        picture = views.picture_path(trial.view).name
        table.add_row(
            str(trial.id), each.site, trial.action, trial.purpose, each.verdict + each.remark, in_use, picture
        )
    return table


@commands.command()
def rename(
    site: SiteArgument,
    new_name: Annotated[str, typer.Argument(help="Its new name.")],
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
    json: JsonOption = False,
) -> None:
    """Rename a site. It keeps all that it has learned."""
    from ...learning.store.sites import SiteStore
    from ...learning.store.workspace import Workspace
    from ..workflows.curation import rename_site

    Workspace.require(workspace)
    with Workspace(workspace, write=True) as opened:
        rename_site(SiteStore(opened), site, new_name)
    show({"site": new_name}, json, f"{site} is now {new_name}")


@commands.command()
def remove(
    site: SiteArgument,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
    json: JsonOption = False,
) -> None:
    """Remove a site for good, with its trials and views."""
    from ...learning.store.sites import SiteStore
    from ...learning.store.workspace import Workspace

    Workspace.require(workspace)
    with Workspace(workspace, write=True) as opened:
        store = SiteStore(opened)
        what = f"{site} and its {len(store.history(site).trials)} trials"
        if not (yes or sys.stdin.isatty()):
            raise BadInput(f"this would remove {what} for good; add --yes to go ahead")
        if not (yes or typer.confirm(f"Remove {what} for good?", err=True)):
            raise typer.Exit(1)
        store.remove_site(site)
    show({"removed": site}, json, f"Removed {what}")
