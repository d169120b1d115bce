"""The trees, their control nodes and the runner."""

from typing import TYPE_CHECKING

from ..robot_config.exports import lazy_exports

if TYPE_CHECKING:
    from .control.base import selector as selector, sequence as sequence
    from .control.branching import Cases as Cases, Loop as Loop
    from .control.cleanup import Finally as Finally
    from .control.recovery import Recover as Recover
    from .errand import identify_tree as identify_tree, which_tree as which_tree
    from .execution import execution_tree as execution_tree
    from .guards import guarded as guarded
    from .practice import practice_tree as practice_tree
    from .runner import Outcome as Outcome, run_tree as run_tree
    from .teach import teach_tree as teach_tree

__all__, __getattr__ = lazy_exports(__name__)
