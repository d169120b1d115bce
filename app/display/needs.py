"""What needs a person: the sites at which the robot cannot go on by itself, why, and what to do about each."""

import shlex
from dataclasses import dataclass
from itertools import takewhile

from ...learning.history import History, Review, Trial
from ...learning.store.sites import SiteStore
from ...learning.store.workspace import Workspace
from ...robots.jobs import Reason
from .remedies import REMEDIES, remedy_for

_UNKNOWN_REMEDY = "See what happened with `etude view`, and put that right."


@dataclass(frozen=True)
class SiteNeed:
    site: str
    condition: str
    """As in "the site is ...": `set aside`, `not responding` or `not converged`."""
    why: str
    remedy: str
    """What to do before the command, if anything."""
    command: str

    @property
    def is_trouble(self) -> bool:
        """Whether more than practice is needed. What the learner says of the site is then beside the point."""
        return bool(self.remedy)

    @property
    def headline(self) -> str:
        return f"{self.site} is {self.condition}"

    @property
    def advice(self) -> str:
        """It leads up to the command."""
        return f"{self.remedy} Then run" if self.remedy else "Run"


def needs_of(workspace: Workspace) -> list[SiteNeed]:
    """Trouble first. It reads the database only."""
    store = SiteStore(workspace)
    needs = (_need(workspace, store, site) for site in store.names())
    return sorted(filter(None, needs), key=lambda need: not need.is_trouble)


def _need(workspace: Workspace, store: SiteStore, site: str) -> SiteNeed | None:
    history, practise = store.history(site), _command(workspace, "practice", site)
    if cause := store.why_set_aside(site):
        return SiteNeed(site, "set aside", cause, remedy_for(cause) or _UNKNOWN_REMEDY, practise)
    # A failed `do` sets its misses aside, but not the site.
    if misses := _misses_set_aside(history):
        why = f"Nothing changed in its last {len(misses)} trials, so they were set aside."
        try_again = _command(workspace, "do", site, misses[-1].action)
        return SiteNeed(site, "not responding", why, REMEDIES[Reason.NO_EFFECT], try_again)
    if unfinished := [action for action in history.actions if action not in store.converged(site)]:
        return SiteNeed(site, "not converged", f"The robot is not yet sure of {' or '.join(unfinished)}.", "", practise)
    return None


def _misses_set_aside(history: History) -> list[Trial]:
    """Those since the last success, latest first. None count once the robot has been back."""
    since = takewhile(lambda trial: not trial.worked, reversed(history.trials))
    misses = [trial for trial in since if trial.review == Review.SET_ASIDE]
    return misses if misses and misses[0].visit == history.sightings[-1].visit else []


def _command(workspace: Workspace, name: str, site: str, *others: str) -> str:
    robot = workspace.recall("robot")
    options = ["--workspace", str(workspace.path), *([] if robot in (None, "sim") else ["--robot", robot])]
    words = [*options, "--", site, *others] if site.startswith("-") else [site, *others, *options]
    return shlex.join(["etude", name, *words])
