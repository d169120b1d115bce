"""Looks after a workspace with no robot: lists its trials, and renames and replaces its sites."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import count, zip_longest
from typing import Any

from ...learning.history import Review, Sighting, Trial
from ...learning.store.sites import SiteStore
from ...learning.store.views import ViewFiles
from ...robot_config.errors import BadInput
from ...robot_config.names import check_site_name


@dataclass(frozen=True)
class ListedTrial:
    """A trial, with what a person needs in order to judge it."""

    site: str
    trial: Trial
    label: bool | None
    """What the learner takes from it: a success, a failure or nothing."""
    sighting: Sighting
    next_sighting: Sighting | None

    @property
    def is_overruled(self) -> bool:
        return self.trial.review not in (None, Review.SET_ASIDE)

    @property
    def verdict(self) -> str:
        """As it stands after any review."""
        if review := self.trial.review:
            return review if self.trial.worked is None else f"overruled: {review}"
        return self.robot_verdict

    @property
    def robot_verdict(self) -> str:
        return "cut short" if self.trial.verdict is None else "success" if self.trial.verdict.success else "failure"

    @property
    def note(self) -> str:
        return self.trial.verdict.note if self.trial.verdict else self.trial.fault or ""

    @property
    def remark(self) -> str:
        """What follows the verdict in a sentence."""
        if self.is_overruled:
            return f" (the robot said {self.robot_verdict}: {self.note}".removesuffix(": ") + ")"
        return f" ({self.note})" if self.note else ""

    @property
    def light_ratio(self) -> float | None:
        """The next view's brightness over its own view's, if both are known."""
        before, after = self.sighting.brightness, self.next_sighting and self.next_sighting.brightness
        return after / before if before and after else None

    def as_json(self, views: ViewFiles) -> dict[str, Any]:
        trial = self.trial
        return {
            "id": trial.id,
            "site": self.site,
            "visit": trial.visit,
            "view": trial.view,
            "started": trial.started,
            "action": trial.action,
            "purpose": trial.purpose,
            "point": trial.point,
            "verdict": self.verdict,
            "robot_verdict": self.robot_verdict,
            "review": trial.review,
            "note": self.note,
            "label": self.label,
            "picture": str(views.picture_path(trial.view)),
            "picture_after": self.next_sighting and str(views.picture_path(self.next_sighting.view)),
        }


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


def list_trials(store: SiteStore, sites: Iterable[str]) -> list[ListedTrial]:
    """Oldest first."""
    listed = []
    for site in sites:
        history = store.history(site)
        labels = {label.trial.id: label.success for label in history.all_labels}
        around = {this.view: (this, then) for this, then in zip_longest(history.sightings, history.sightings[1:])}
        listed += [ListedTrial(site, trial, labels.get(trial.id), *around[trial.view]) for trial in history.trials]
    return sorted(listed, key=lambda each: each.trial.id)


def check_trials(store: SiteStore, trials: Iterable[int], sites: Sequence[str]) -> None:
    """Raises `BadInput` unless each trial is one of these sites'."""
    owners = {trial.id: site for site in store.names() for trial in store.history(site).trials}
    for trial in trials:
        if trial not in owners:
            raise BadInput(f"there is no trial {trial}; `etude trials` lists them")
        if owners[trial] not in sites:
            raise BadInput(
                f"trial {trial} belongs to {owners[trial]}, not to {' or '.join(sites)}; nothing was changed"
            )
