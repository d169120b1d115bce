"""How long a robot's actions really take, and how often they work."""

from collections.abc import Iterable, Mapping

from ...robot_config.attributes import Repertoire
from .inquiry import Sensing

Tally = Mapping[str, tuple[int, int, float]]
"""For each action: its attempts, its successes, and their seconds in all."""


def tallied(tally: Tally, attempts: Iterable[Sensing]) -> Tally:
    totals = dict(tally)
    for attempt in attempts:
        count, successes, seconds = totals.get(attempt.action, (0, 0, 0.0))
        totals[attempt.action] = count + 1, successes + attempt.succeeded, seconds + attempt.seconds
    return totals


def as_measured(repertoire: Repertoire, tally: Tally, assumed_attempts: float) -> Repertoire:
    """The repertoire with its seconds and success rates pulled towards what was measured."""
    actions = {}
    for name, action in repertoire.actions.items():
        count, successes, seconds = tally.get(name, (0, 0, 0.0))
        measured = {
            "seconds": (seconds + assumed_attempts * action.seconds) / (count + assumed_attempts),
            "success": (successes + assumed_attempts * action.success) / (count + assumed_attempts),
        }
        actions[name] = action.model_copy(update=measured)
    return repertoire.model_copy(update={"actions": actions})
