"""Execution: go to a site and do one action, learning from each miss."""

from py_trees.behaviour import Behaviour
from py_trees.decorators import SuccessIsFailure

from ..behaviors.common.node import Port, WiredNode
from ..behaviors.common.recovery import WaitToRetry
from ..behaviors.sites.approach import NavigateToSite, SquareUp
from ..behaviors.sites.doubts import AimAtProvenPoint, SetLabelsAside
from ..behaviors.sites.goals import AttemptsLeft, HasWorked, IsDone
from ..behaviors.sites.learner import QuerySvm, Retrain
from ..behaviors.sites.neighbour import AimAtNeighbour
from ..behaviors.sites.part import FindPart
from ..behaviors.sites.trial import RunBehavior
from ..behaviors.sites.visit import BeginVisit, ChooseWay
from ..learning.history import Purpose
from ..robot_config.robot import Budgets
from ..robots.jobs import Reason
from .control.base import folded, selector, sequence
from .control.branching import Cases, Loop
from .control.recovery import Recover, SenseAgain
from .guards import guarded
from .trial import look, nothing_to_try, trial


def execution_tree(site: str | Port[str], action: str, budgets: Budgets | None = None) -> Behaviour:
    """`site` is a name, or a port that will hold one. `budgets` take the place of the session's."""
    decide = Cases(
        "Decide where to act",
        AimAtNeighbour(),
        AimAtProvenPoint(before_last_attempt=True),
        sequence("Try the action", AttemptsLeft(), QuerySvm(Purpose.PERFORM)),
    )
    look_after_miss = selector("Look, unless it worked", HasWorked(), look())
    trials = Loop(
        "Until it is done",
        until=nothing_to_try("Nothing left to do?", SenseAgain(ChooseWay()), look_after_miss, IsDone()),
        body=trial(decide, RunBehavior()),
        limit=lambda node: node.budgets.trials_per_site,
    )
    arrive = sequence("Go to the site", BeginVisit(site, action), NavigateToSite(), FindPart(), SquareUp(), Retrain())
    work = sequence("Do the action", folded(arrive), trials)
    give_up = SuccessIsFailure("Give up on a dead lamp or a jam", SetLabelsAside(only_after=Reason.NO_EFFECT))
    root = guarded("Execute", Recover("Do it, or recover", work, WaitToRetry(), folded(give_up)))
    for node in root.iterate():
        if isinstance(node, WiredNode):
            node.own_budgets = budgets
    return root
