"""The Robot protocol and its implementations."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .guard import Ending as Ending, GuardedMove as GuardedMove
    from .jobs import Handle as Handle, Job as Job, Reason as Reason, RobotFault as RobotFault, Routine as Routine
    from .protocol import Battery as Battery, Pause as Pause, Robot as Robot

# On the robot, the guard runs this folder by itself.
if __name__ == "etude.robots":
    from ..robot_config.exports import lazy_exports

    __all__, __getattr__ = lazy_exports(__name__)
