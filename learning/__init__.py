"""Learners and the workspace. Nothing here imports py_trees, ROS or MuJoCo."""

from typing import TYPE_CHECKING

from ..robot_config.exports import lazy_exports

if TYPE_CHECKING:
    from .history import History as History, Purpose as Purpose, Trial as Trial, Verdict as Verdict
    from .locations.learner import Decision as Decision, Learner as Learner, Percept as Percept
    from .site import KeepOut as KeepOut, Site as Site
    from .store.workspace import Workspace as Workspace

__all__, __getattr__ = lazy_exports(__name__)
