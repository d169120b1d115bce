"""Subtrees that teaching, practice and execution share."""

from py_trees.behaviour import Behaviour
from py_trees.composites import Sequence

from ..behaviors.common.guards import DrawArmBack, NobodyHasStopped, RunStopReleased
from ..behaviors.common.recovery import Wait
from ..behaviors.sites.approach import SquareUp
from ..behaviors.sites.doubts import AimAtProvenPoint, IsAsLeft, MissesAreChance
from ..behaviors.sites.goals import NeighboursUndisturbed
from ..behaviors.sites.learner import RecordTrial, Retrain
from ..behaviors.sites.trial import AimAtNeighbour, DetectSuccess, RunBehavior
from ..behaviors.sites.view import CapturePointCloud, ExtractFeatures, ReadState
from ..robot_config.robot import Budgets
from ..robots.jobs import Reason
from .idioms import Finally, Loop, selector, sequence
from .recovery import SenseAgain

_STEP_BACK_SECONDS = 5.0


def guarded(name: str, work: Behaviour) -> Behaviour:
    """The root of every tree that moves the robot.

    The run-stop halts the work and its clean-up alike. On release the work starts over, so no old motion resumes.
    """
    scope = Finally("Work, then stow", work=work, cleanup=DrawArmBack())
    return Sequence(name, memory=False, children=[NobodyHasStopped(), RunStopReleased(), scope])


def square_up(budgets: Budgets) -> Behaviour:
    return SenseAgain(SquareUp(), budgets)


def look(budgets: Budgets) -> Behaviour:
    mind_people = selector("Mind other people", IsAsLeft(), Wait("Wait for them to step back", _STEP_BACK_SECONDS))
    return sequence("Look", SenseAgain(CapturePointCloud(), budgets), ExtractFeatures(), ReadState(), mind_people)


def trial(budgets: Budgets) -> Behaviour:
    """Runs the decision on the blackboard and learns from it. It fails on a fault, not on a miss."""
    put_back = Loop(
        "Put a neighbour back",
        until=NeighboursUndisturbed(),
        body=sequence("Undo", AimAtNeighbour(), *_act(budgets)),
        limit=budgets.undo_trials,
        reason=Reason.NEIGHBOUR_MOVED,
    )
    return sequence("Trial", *_act(budgets), Retrain(), put_back)


def check_mechanism(budgets: Budgets) -> Behaviour:
    """After a run of misses, tries proven points both ways. If those fail too, it was not the points' fault."""
    return Loop(
        "Check proven points",
        until=MissesAreChance(),
        body=sequence("Try a proven point", AimAtProvenPoint(), trial(budgets), look(budgets)),
        limit=budgets.check_trials,
        reason=Reason.NO_EFFECT,
    )


def _act(budgets: Budgets) -> list[Behaviour]:
    return [RunBehavior(), SenseAgain(DetectSuccess(), budgets), RecordTrial()]
