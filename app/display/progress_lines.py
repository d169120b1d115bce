"""Tells the person at the terminal how a tree is getting on."""

from collections.abc import Callable

from py_trees.behaviour import Behaviour
from py_trees.common import Status
from py_trees.visitors import VisitorBase
from rich.text import Text

from ...behaviors.common.leaf import Leaf
from .output import progress


class ProgressLines(VisitorBase):
    """Prints what leaves announce and the faults they meet, and shows the running leaf on a terminal."""

    def __init__(self, show_running: Callable[[Text], None], quiet: bool) -> None:
        """`quiet` leaves out the announcements."""
        super().__init__()
        self._show_running, self._quiet, self._running = show_running, quiet, ""

    def run(self, behaviour: Behaviour) -> None:
        if not isinstance(behaviour, Leaf):
            return
        line = f"{behaviour.name}: {behaviour.feedback_message}".removesuffix(": ")
        if behaviour.status == Status.RUNNING and line != self._running:
            self._running = line
            self._show_running(Text(line))
        elif behaviour.status == Status.SUCCESS and behaviour.announces and not self._quiet:
            progress.print(behaviour.feedback_message, soft_wrap=True)
        elif behaviour.status == Status.FAILURE and behaviour.reason:
            progress.print(str(behaviour.failure()), style="yellow", soft_wrap=True)
