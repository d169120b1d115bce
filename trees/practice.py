"""Practice: visit after visit, until every site has converged or been set aside."""

from collections.abc import Sequence
from typing import Any

from py_trees.behaviour import Behaviour

from ..behaviors.common.node import WiredNode
from ..behaviors.common.recovery import WaitToRetry
from ..behaviors.sites.agenda import (
    BeginPractice,
    IsAgendaEmpty,
    NoneSetAside,
    ReviewAgenda,
    SetSiteAside,
    WithinBudget,
)
from ..behaviors.sites.approach import NavigateToPracticePose, NavigateToSite, SquareUp
from ..behaviors.sites.doubts import AimAtProvenPoint, SetLabelsAside
from ..behaviors.sites.goals import IsReady, NothingToAsk
from ..behaviors.sites.learner import QuerySvm, Retrain
from ..behaviors.sites.neighbour import AimAtNeighbour
from ..behaviors.sites.part import FindPart
from ..behaviors.sites.trial import RunBehavior, RunInverse
from ..behaviors.sites.visit import EndVisit, PlanVisit
from ..learning.history import Purpose
from ..robots.jobs import Reason
from .control.base import folded, sequence
from .control.branching import Cases, Loop
from .control.recovery import Recover
from .guards import guarded
from .trial import look, nothing_to_try, trial

_WORTH_A_NEW_VISIT = Reason.RUN_OF_MISSES, Reason.FAILING_INVERSE, Reason.NEIGHBOUR_MOVED


def practice_tree(sites: Sequence[str]) -> Behaviour:
    def most_visits(node: WiredNode[Any]) -> int:
        return (node.budgets.visits_per_site + 2) * len(sites)

    visits = Loop(
        "Until every site has converged",
        until=folded(sequence("Every site converged?", ReviewAgenda(), IsAgendaEmpty())),
        body=_visit(),
        limit=most_visits,
    )
    give_up = folded(sequence("Give the site up", SetLabelsAside(), SetSiteAside()))
    work = Recover("Practise, or recover", visits, WaitToRetry(*_WORTH_A_NEW_VISIT), give_up, retries=most_visits)
    root = guarded("Practise", work)
    # The budgets start ahead of the guards, so that a run-stop or a charge does not renew them.
    root.prepend_child(BeginPractice(sites))
    root.add_child(NoneSetAside(sites))
    return root


def _visit() -> Behaviour:
    decide = Cases(
        "Decide where to act",
        AimAtProvenPoint(),
        sequence("Ask about the action", IsReady(), QuerySvm(Purpose.QUERY)),
        QuerySvm(Purpose.INVERSE, "Query SVM for the inverse"),
    )
    trials = Loop(
        "Until the learner has no query",
        until=nothing_to_try("Look and decide: all done?", look(), folded(decide), NothingToAsk()),
        body=trial(
            Cases("Undo, or go on", AimAtNeighbour(), WithinBudget()),
            Cases("Move the hand", RunInverse(), RunBehavior()),
        ),
        limit=lambda node: 2 * node.budgets.trials_per_site,
    )
    arrive = WithinBudget(), PlanVisit(), NavigateToPracticePose(), NavigateToSite(), FindPart(), SquareUp(), Retrain()
    return sequence("Visit", folded(sequence("Go to the site", *arrive)), trials, EndVisit())
