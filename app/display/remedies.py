"""What a person can do about each kind of fault."""

from ...robots.jobs import Reason

REMEDIES = {
    Reason.BLOCKED_PATH: "Clear the robot's way to the site.",
    Reason.DROPPED_FRAME: "Check the cameras and their connection.",
    Reason.EMPTY_CLOUD: "Check the depth camera, and that nothing covers the mechanism.",
    Reason.OUT_OF_REACH: "Make room for the robot in front of the mechanism.",
    Reason.OBSTRUCTED: "Move what stands in the hand's way, and push in any drawer that is too far out.",
    Reason.SLIPPED_GRASP: "Check that the mechanism is not locked or stiff, and that the gripper's pads are clean.",
    Reason.FAILING_INVERSE: "Work the mechanism both ways by hand, to see that it is not stuck.",
    Reason.RUN_OF_MISSES: "Work the mechanism by hand, to see that it still responds.",
    Reason.NO_EFFECT: "Work the mechanism by hand: it may be jammed, or need another skill.",
    Reason.UNSEEN_LAMP: "Look at the lamp yourself: change a dead bulb, or draw the curtains for a faint one.",
    Reason.UNCLEAR_HINT: "Point at it with the laser, and teach it with --again and a person to answer.",
    Reason.INTERFERENCE: "Keep people from using the mechanism meanwhile, and try again.",
    Reason.LOW_BATTERY: "Charge the robot.",
    Reason.BUDGET_SPENT: "Look through its trials for wrong verdicts, or allow it more in robot.budgets.",
    Reason.NOT_IN_VIEW: "Check that the mechanism is not covered or moved, and that the robot is localised.",
    Reason.NEIGHBOUR_MOVED: "Put the neighbouring mechanism back by hand.",
}


def remedy_for(cause: str) -> str | None:
    """A cause is as a failure states it, with its reason in brackets."""
    return next((remedy for reason, remedy in REMEDIES.items() if f"({reason})" in cause), None)
