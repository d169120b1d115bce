"""Finds a past success again in a new view, whichever learner chose it."""

from dataclasses import replace

import numpy as np

from ...perception.geometry import Point
from ..history import History
from .anchors import Anchors
from .learner import Percept, Problem


def proven_point(problem: Problem, history: History, percept: Percept, action: str, again: bool) -> Point | None:
    """The middle of the action's successes. None if it has had none, or the view does not show their mechanism.

    A lone success may lie at the very edge, so to try `again` is to move halfway across towards the inverse's.
    """
    # The misses that are in question must not cast doubt on the registration.
    doubtful = {trial.id for trial in history.unconfirmed}
    anchors = Anchors(problem)
    anchors.refit(replace(history, trials=tuple(trial for trial in history.trials if trial.id not in doubtful)))
    fix = anchors.fix(percept.visit, percept.view_id)
    middles = {
        name: np.median(successes, axis=0)
        for name, outcomes in fix.anchor.outcomes.items()
        if (successes := [(outcome.y, outcome.z) for outcome in outcomes if outcome.success])
    }
    if action not in middles:
        return None
    y, z = middles[action]
    if again:
        y = np.mean([middle[0] for middle in middles.values()])
    return percept.view.lift(*fix.placement.to_view((y, z)))
