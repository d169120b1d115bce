"""trials, rename and remove."""

import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from ...robot_config.errors import BadInput
from ..display.output import narrow_table, replacing, show
from .options import DEFAULT_WORKSPACE, ConfigOption, JsonOption, SiteArgument, WorkspaceOption

commands = typer.Typer()


def _trial_ids(help: str) -> typer.models.OptionInfo:
    return typer.Option(metavar="ID", min=1, max=2**62, help=help, show_default=False)


@commands.command()
def trials(
    sites: Annotated[list[str] | None, typer.Argument(help="By default, every site.")] = None,
    last: Annotated[int, typer.Option(min=1, metavar="N", help="How many of the latest trials to list.")] = 30,
    html: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a page with a close-up of each.")] = None,
    success: Annotated[
        list[int] | None, _trial_ids("Overrule: this trial worked. Like the next three, it may be repeated.")
    ] = None,
    failure: Annotated[list[int] | None, _trial_ids("Overrule: this trial missed.")] = None,
    drop: Annotated[list[int] | None, _trial_ids("Learn nothing from this trial.")] = None,
    restore: Annotated[list[int] | None, _trial_ids("Go back to the robot's own verdict.")] = None,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
    config: ConfigOption = None,
    json: JsonOption = False,
) -> None:
    """List trials with their pictures, or overrule or drop a verdict."""
    from ...learning.history import Review
    from ...learning.store.sites import SiteStore
    from ...learning.store.workspace import Workspace
    from ..workflows.curation import list_trials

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

            review_and_refit(opened, reviews, apply_settings(opened, read_config_file(config)))
        listed = list_trials(store, names)
        listed = [pair for pair in listed if pair[0].id in reviews] if reviews else listed[-last:]
        if page:
            from ..report.trials import trials_page

            page.write_text(trials_page(listed, store.views), encoding="utf-8")
    table = narrow_table("Trial", "Site", "Action", "Purpose", "Verdict", "In use", "Picture")
    for _, row in listed:
        verdict = f"{row['verdict']} ({row['note']})" if row["note"] else row["verdict"]
        in_use = "no" if row["label"] is None else "yes"
        table.add_row(
            str(row["id"]), row["site"], row["action"], row["purpose"], verdict, in_use, Path(row["picture"]).name
        )
    where = (
        f"Wrote {html}"
        if html
        else f"The pictures are in {workspace / 'views'}; --html FILE shows them with each point."
    )
    show({"trials": [row for _, row in listed]}, json, *(table, where) if listed else ["There is no trial yet."])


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
