"""The root of every tree that moves the robot."""

from py_trees.behaviour import Behaviour
from py_trees.common import BlackBoxLevel
from py_trees.composites import Sequence

from ..behaviors.common.guards import BatteryCharged, DrawArmBack, NobodyHasStopped, ParkAndWait, RunStopReleased
from ..behaviors.common.recovery import WaitToRetry
from .control.base import folded
from .control.cleanup import Finally
from .control.recovery import Recover


def guarded(name: str, work: Behaviour) -> Sequence:
    """The guards are asked at every tick, and halt the work and its clean-up alike.

    After a run-stop or a charge the work starts over, so no old motion resumes.
    """
    charge = Recover("Have charge", BatteryCharged(patient=True), ParkAndWait(), WaitToRetry())
    scope = Finally("Work, then stow the arm", work=work, cleanup=DrawArmBack())
    root = Sequence(name, memory=False, children=[NobodyHasStopped(), RunStopReleased(), folded(charge), scope])
    return folded(root, BlackBoxLevel.BIG_PICTURE)
