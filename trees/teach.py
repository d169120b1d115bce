"""Teaching: from a hint to a stored site at which both actions have worked."""

from collections.abc import Sequence

from py_trees.behaviour import Behaviour
from py_trees.decorators import SuccessIsFailure

from ..behaviors.common.recovery import WaitToRetry
from ..behaviors.sites.approach import NavigateToSite, SquareUp
from ..behaviors.sites.doubts import SetLabelsAside
from ..behaviors.sites.goals import SeedsLeft
from ..behaviors.sites.hint import FindLaserSpot, GoAndSeePoint
from ..behaviors.sites.learner import IsSeeded, QuerySvm, Retrain
from ..behaviors.sites.neighbour import AimAtNeighbour
from ..behaviors.sites.operator import AcceptPracticePoses, ConfirmTouchVolume, RecordPracticePoses
from ..behaviors.sites.part import FindPart, SightFingertip
from ..behaviors.sites.survey import IsSiteKnown, ProposeSite, StoreSite
from ..behaviors.sites.trial import RunBehavior
from ..behaviors.sites.visit import BeginVisit, ChooseAction
from ..learning.history import Purpose
from ..learning.site import KeepOut
from ..perception.geometry import Point
from ..robots.jobs import Reason
from .control.base import folded, sequence
from .control.branching import Cases, Loop
from .control.recovery import Recover
from .guards import guarded
from .trial import look, nothing_to_try, trial


def teach_tree(site: str, skill: str, point: Point | None = None, keep_outs: Sequence[KeepOut] = ()) -> Behaviour:
    """Takes the laser spot as the hint, unless a point on the map is given. An operator confirms a new site."""
    arrive = Cases(
        "Get to the site",
        folded(sequence("Return to a known site", IsSiteKnown(site), BeginVisit(site), NavigateToSite())),
        folded(_survey(site, skill, point, keep_outs)),
    )
    seed = sequence("Try a new point", SeedsLeft(), ChooseAction(), QuerySvm(Purpose.SEED))
    trials = Loop(
        "Until both actions have worked",
        until=nothing_to_try("Taught enough?", look(), IsSeeded()),
        body=trial(Cases("Decide where to act", AimAtNeighbour(), seed), RunBehavior()),
        limit=lambda node: node.budgets.seed_trials,
        spent=Reason.NO_EFFECT,
    )
    work = sequence("Teach the site", folded(arrive), FindPart(), SquareUp(), SightFingertip(), Retrain(), trials)
    give_up = SuccessIsFailure("Give up, and doubt the last misses", SetLabelsAside())
    return guarded("Teach", Recover("Teach it, or recover", work, WaitToRetry(), folded(give_up)))


def _survey(site: str, skill: str, point: Point | None, keep_outs: Sequence[KeepOut]) -> Behaviour:
    """The robot goes on from here by odometry if it can: navigating would add the map's error to the hint's."""
    hint = FindLaserSpot() if point is None else GoAndSeePoint(point)
    propose = ProposeSite(site, skill, keep_outs, point)
    be_driven = sequence("Be driven to each", RecordPracticePoses(), StoreSite(), NavigateToSite())
    poses = folded(Cases("Choose practice poses", AcceptPracticePoses(), be_driven))
    return sequence("Survey a new site", hint, propose, ConfirmTouchVolume(), poses, StoreSite(), BeginVisit(site))
