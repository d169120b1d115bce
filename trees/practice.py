"""Practice: visit after visit, until every site has converged or been set aside."""

from collections.abc import Sequence

from py_trees.behaviour import Behaviour
from py_trees.common import Status

from ..behaviors.common.guards import BatteryCharged, DrawArmBack, ParkAndWait
from ..behaviors.common.recovery import GiveUp
from ..behaviors.sites.agenda import (
    BeginPractice,
    HasConverged,
    HaveConverged,
    NoneSetAside,
    SetSiteAside,
    WithinBudget,
)
from ..behaviors.sites.approach import NavigateToPracticePose, NavigateToSite
from ..behaviors.sites.doubts import MissesAreChance, SetLabelsAside
from ..behaviors.sites.goals import IsReady
from ..behaviors.sites.learner import NothingToAsk, QuerySvm
from ..behaviors.sites.visit import PlanVisit
from ..learning.history import Purpose
from ..robot_config.robot import Budgets
from ..robots.jobs import Reason
from .idioms import Loop, selector, sequence
from .recovery import recovering, recovery
from .steps import check_mechanism, guarded, look, square_up, trial


def practice_tree(sites: Sequence[str], budgets: Budgets) -> Behaviour:
    park = recovering(ParkAndWait(), budgets, GiveUp())
    afresh = [Reason.RUN_OF_MISSES, Reason.FAILING_INVERSE, Reason.NOT_IN_VIEW, Reason.NEIGHBOUR_MOVED]
    unattended = [
        recovery("Charge", [Reason.LOW_BATTERY], park),
        recovery("Visit afresh", afresh, DrawArmBack()),
    ]
    set_aside = sequence("No effect, or no recovery left", SetLabelsAside(), SetSiteAside())
    visits = Loop(
        "Until every site has converged",
        until=HaveConverged(),
        body=recovering(selector("Visit if needed", HasConverged(), visit(budgets)), budgets, set_aside, unattended),
        limit=(budgets.visits_per_site + 1) * len(sites),
    )
    # The budgets start outside the guard, so that a run-stop does not renew them.
    return sequence("Practise", BeginPractice(sites), guarded("Unless run-stopped", visits), NoneSetAside(sites))


def visit(budgets: Budgets) -> Behaviour:
    query = [*_may_go_on(), trial(budgets), look(budgets), run_inverse(budgets), QuerySvm(Purpose.QUERY)]
    queries = Loop(
        "Queries",
        until=NothingToAsk(),
        body=sequence("Try the query", *query),
        limit=budgets.queries_per_visit,
        spent=Status.SUCCESS,
    )
    arrive = [
        WithinBudget(),
        BatteryCharged(),
        PlanVisit(),
        NavigateToPracticePose(),
        NavigateToSite(),
        square_up(budgets),
    ]
    prepare = [look(budgets), check_mechanism(budgets), run_inverse(budgets)]
    return sequence("Visit", *arrive, *prepare, QuerySvm(Purpose.QUERY), queries)


def run_inverse(budgets: Budgets) -> Behaviour:
    """Trains the opposite action until a fresh view shows the mechanism back. After a miss it does nothing."""
    return Loop(
        "Run inverse",
        until=IsReady(),
        body=sequence("Try the inverse", *_may_go_on(), QuerySvm(Purpose.INVERSE), trial(budgets), look(budgets)),
        limit=budgets.inverse_trials,
        reason=Reason.FAILING_INVERSE,
    )


def _may_go_on() -> list[Behaviour]:
    """Asked between trials, so that none is cut short."""
    return [WithinBudget(), BatteryCharged(), MissesAreChance()]
