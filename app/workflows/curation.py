"""Looks after a workspace with no robot: lists its trials, and renames and replaces its sites."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import count
from typing import TypedDict

from ...learning.history import Trial
from ...learning.store.sites import SiteStore
from ...robot_config.errors import BadInput
from ...robot_config.names import check_site_name


class TrialRow(TypedDict):
    id: int
    site: str
    action: str
    purpose: str
    verdict: str
    note: str
    label: bool | None
    """What the learner takes from it: a success, a failure or nothing."""
    picture: str


def rename_site(store: SiteStore, site: str, new_name: str) -> None:
    store.site(site)
    check_site_name(new_name)
    if new_name in store.names():
        raise BadInput(f"there is a site named {new_name!r} already")
    store.rename_site(site, new_name)


@contextmanager
def old_site_kept(store: SiteStore, site: str) -> Iterator[Callable[[], None]]:
    """Moves a site out of the way, and puts it back at the end unless the function that it yields has been called.

    A kill meanwhile loses nothing: both sites are left, the old one under its spare name.
    """
    spare = next(name for number in count(1) if (name := f"{site} (old {number})") not in store.names())
    store.rename_site(site, spare)
    try:
        yield partial(store.remove_site, spare)
    finally:
        if spare in store.names():
            if site in store.names():
                store.remove_site(site)
            store.rename_site(spare, site)


def list_trials(store: SiteStore, sites: Iterable[str]) -> list[tuple[Trial, TrialRow]]:
    """Oldest first."""
    listed = []
    for site in sites:
        history = store.history(site)
        labels = {label.trial.id: label.success for label in history.all_labels}
        for trial in history.trials:
            note = trial.verdict.note if trial.verdict else trial.fault or ""
            picture = str(store.views.picture_path(trial.view))
            row = TrialRow(
                id=trial.id,
                site=site,
                action=trial.action,
                purpose=trial.purpose,
                verdict=_verdict(trial),
                note=note,
                label=labels.get(trial.id),
                picture=picture,
            )
            listed.append((trial, row))
    return sorted(listed, key=lambda pair: pair[0].id)


def _verdict(trial: Trial) -> str:
    if trial.review:
        return trial.review if trial.worked is None else f"overruled: {trial.review}"
    return "cut short" if trial.worked is None else "success" if trial.worked else "failure"
