"""Execution: go to a site and do one action, learning from each miss."""

from py_trees.behaviour import Behaviour
from py_trees.common import Status
from py_trees.decorators import FailureIsSuccess

from ..behaviors.common.recovery import GiveUp
from ..behaviors.sites.approach import NavigateToSite
from ..behaviors.sites.doubts import SetLabelsAside
from ..behaviors.sites.goals import HasWorked, IsDone
from ..behaviors.sites.learner import QuerySvm, Retrain
from ..behaviors.sites.visit import BeginVisit
from ..learning.history import Purpose
from ..robot_config.robot import Budgets
from ..robots.jobs import Reason
from .idioms import Loop, selector, sequence
from .recovery import recovering, recovery
from .steps import check_mechanism, guarded, look, square_up, trial


def execution_tree(site: str, action: str, budgets: Budgets) -> Behaviour:
    retry = Loop("Retry", until=IsDone(), body=_act(budgets), limit=budgets.attempts - 1, spent=Status.SUCCESS)
    # The check may find that the action had nothing to do, by undoing it. So one attempt is kept for afterwards.
    last = sequence(
        "Check, then try once more", check_mechanism(budgets), selector("Act unless done", IsDone(), _act(budgets))
    )
    # A learner that is not in memory is refitted before the robot sets off, and not while it stands at the site.
    arrive = [BeginVisit(site, action), Retrain(), NavigateToSite(), square_up(budgets), look(budgets)]
    work = sequence("Do an action", *arrive, retry, selector("Last resort", IsDone(), last), IsDone(announces=True))
    dead_lamp = FailureIsSuccess("If so", recovery("Dead lamp or jam", [Reason.NO_EFFECT], SetLabelsAside()))
    return guarded("Execute", recovering(work, budgets, sequence("No recovery left", dead_lamp, GiveUp())))


def _act(budgets: Budgets) -> Behaviour:
    after = selector("Look after a miss", HasWorked(), look(budgets))
    return sequence("Act", QuerySvm(Purpose.PERFORM), trial(budgets), after)
