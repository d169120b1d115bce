"""What a workspace has learned. It reads the database only, so it is quick and works during a run."""

from typing import TypedDict

from ...learning.store.sites import SiteStore


class ActionSummary(TypedDict):
    site: str
    action: str
    trials: int
    positives: int
    converged: bool
    robot_minutes: float
    state: str | None


def summarise(store: SiteStore) -> list[ActionSummary]:
    """Every physical attempt counts as a trial. A site's time, driving included, is shared out by trials."""
    rows = []
    for name in store.names():
        history, converged = store.history(name), store.converged(name)
        minutes = sum(visit.ended - visit.started for visit in history.visits) / 60
        for action in history.actions:
            trials = [trial for trial in history.trials if trial.action == action]
            rows.append(
                ActionSummary(
                    site=name,
                    action=action,
                    trials=len(trials),
                    positives=sum(bool(trial.worked) for trial in trials),
                    converged=action in converged,
                    robot_minutes=minutes * len(trials) / max(len(history.trials), 1),
                    state=store.state(name),
                )
            )
    return rows


def why_set_aside(store: SiteStore) -> dict[str, str]:
    return {name: why for name in store.names() if (why := store.why_set_aside(name))}
