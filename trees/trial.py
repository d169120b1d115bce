"""Looking and trying: the subtrees that teaching, practice and execution share."""

from py_trees.behaviour import Behaviour
from py_trees.common import BlackBoxLevel

from ..behaviors.common.recovery import Wait
from ..behaviors.sites.doubts import IsAsLeft
from ..behaviors.sites.learner import ExtractFeatures, Retrain
from ..behaviors.sites.neighbour import NeighboursUndisturbed
from ..behaviors.sites.trial import DetectSuccess, RecordTrial
from ..behaviors.sites.view import CapturePointCloud, ReadState
from .control.base import folded, selector, sequence
from .control.recovery import SenseAgain

_STEP_BACK_SECONDS = 5.0


def look() -> Behaviour:
    """Takes a view and reads the mechanism's state. That can dispute the last verdict, so the learner is refitted."""
    mind_people = selector("Mind other people", IsAsLeft(), Wait("Wait for them to step back", _STEP_BACK_SECONDS))
    steps = SenseAgain(CapturePointCloud()), ExtractFeatures(), ReadState(), Retrain(), folded(mind_people)
    return folded(sequence("Look", *steps), BlackBoxLevel.COMPONENT)


def trial(decide: Behaviour, move: Behaviour) -> Behaviour:
    """One trial, whatever its purpose. It fails on a fault, and not on a miss."""
    steps = folded(decide), move, SenseAgain(DetectSuccess()), RecordTrial(), Retrain()
    return folded(sequence("Trial", *steps), BlackBoxLevel.COMPONENT)


def nothing_to_try(name: str, *steps: Behaviour) -> Behaviour:
    """Ends a loop of trials. A moved neighbour is put back before the next look, which its lamp would spoil."""
    return folded(sequence(name, NeighboursUndisturbed(), *steps), BlackBoxLevel.COMPONENT)
