"""Teaching: from a hint to a stored site at which both actions have worked."""

from collections.abc import Sequence

from py_trees.behaviour import Behaviour
from py_trees.decorators import Inverter

from ..behaviors.common.recovery import GiveUp
from ..behaviors.sites.approach import NavigateToSite
from ..behaviors.sites.doubts import SeedsLeft, SetLabelsAside
from ..behaviors.sites.learner import QuerySvm
from ..behaviors.sites.operator import AcceptPracticePoses, ConfirmTouchVolume, RecordPracticePoses, StoreConfirmedSite
from ..behaviors.sites.survey import FindLaserSpot, GoAndSeePoint, IsSiteKnown, ProposeSite, StoreSite
from ..behaviors.sites.visit import BeginVisit, ChooseAction, IsSeeded
from ..learning.history import Purpose
from ..learning.site import KeepOut
from ..perception.geometry import Point
from ..robot_config.robot import Budgets
from ..robots.jobs import Reason
from .idioms import Loop, selector, sequence
from .recovery import SenseAgain, recovering
from .steps import guarded, look, square_up, trial


def teach_tree(
    site: str,
    skill: str,
    budgets: Budgets,
    point: Point | None = None,
    keep_outs: Sequence[KeepOut] = (),
    supervised: bool = False,
) -> Behaviour:
    """Takes the laser spot as the hint, unless a point on the map is given. Supervised, it needs an operator."""
    hint = FindLaserSpot() if point is None else GoAndSeePoint(point)
    # An empty cloud must not cost the hint: the person may have put the laser down by now.
    survey = SenseAgain((ProposeSite if supervised else StoreSite)(site, skill, keep_outs), budgets)
    store = _confirmed(survey) if supervised else survey
    # A new site is reached by odometry alone: navigating would add the map's error to the hint's.
    resume = selector(
        "Return to a known site",
        Inverter("Site new?", IsSiteKnown(site)),
        sequence("Return to it", BeginVisit(site), NavigateToSite()),
    )
    begin = selector("Survey a new site", IsSiteKnown(site), sequence("Take the hint", hint, store, BeginVisit(site)))
    seed = Loop(
        "Seed both actions",
        until=IsSeeded(),
        body=sequence(
            "Try a point", SeedsLeft(), ChooseAction(), QuerySvm(Purpose.SEED), trial(budgets), look(budgets)
        ),
        limit=budgets.seed_trials,
        reason=Reason.NO_EFFECT,
    )
    teach = sequence("Teach a site", resume, begin, square_up(budgets), look(budgets), seed)
    set_aside = selector("Doubt its last misses", Inverter("Site new?", IsSiteKnown(site)), SetLabelsAside())
    return guarded("Teach", recovering(teach, budgets, sequence("No recovery left", set_aside, GiveUp())))


def _confirmed(proposal: Behaviour) -> Behaviour:
    poses = selector(
        "Choose practice poses",
        sequence("Take the proposed ones", AcceptPracticePoses(), StoreConfirmedSite()),
        sequence("Be driven to each", RecordPracticePoses(), StoreConfirmedSite(), NavigateToSite()),
    )
    return sequence("Confirm the site", proposal, ConfirmTouchVolume(), poses)
