"""The one place through which commands tick a tree."""

import sys
from collections.abc import Callable, Iterable
from datetime import datetime
from typing import Any
from weakref import WeakKeyDictionary

from py_trees.behaviour import Behaviour
from py_trees.common import Status
from py_trees.visitors import VisitorBase
from rich.text import Text

from ...behaviors.attributes.context import Exploration
from ...behaviors.common.leaf import Leaf
from ...behaviors.sites.context import SiteContext
from ...learning.store.workspace import Workspace
from ...trees.runner import Outcome, run_tree
from ...trees.snapshots.recorder import Recorder, Witness, Witnesses
from ...trees.snapshots.run_folder import next_run
from ...trees.snapshots.writer import RunWriter
from ..display.output import progress
from .attribute_witness import AttributeWitness
from .site_witness import SiteWitness

_runs = WeakKeyDictionary[Workspace, tuple[RunWriter, Witness]]()
"""A command opens its workspace once, so all the trees ticked on one `Workspace` make one run."""
_FULL_RUN_BYTES = 20_000_000
"""`etude execute` may go on for weeks, so it starts afresh while a run is still quick to open, and can be pruned."""


class _Progress(VisitorBase):
    """Prints what leaves announce and the faults they meet, and shows the running leaf on a terminal."""

    def __init__(self, show_running: Callable[[Text], None]) -> None:
        super().__init__()
        self._show_running, self._running = show_running, ""

    def run(self, behaviour: Behaviour) -> None:
        if not isinstance(behaviour, Leaf):
            return
        line = f"{behaviour.name}: {behaviour.feedback_message}".removesuffix(": ")
        if behaviour.status == Status.RUNNING and line != self._running:
            self._running = line
            self._show_running(Text(line))
        elif behaviour.status == Status.SUCCESS and behaviour.announces:
            progress.print(behaviour.feedback_message, soft_wrap=True)
        elif behaviour.status == Status.FAILURE and behaviour.reason:
            progress.print(str(behaviour.failure()), style="yellow", soft_wrap=True)


def needs_new_run(workspace: Workspace) -> bool:
    return workspace not in _runs or _runs[workspace][0].size > _FULL_RUN_BYTES


def run(
    root: Behaviour,
    context: Any,
    wait: Callable[[], None],
    workspace: Workspace,
    visitors: Iterable[VisitorBase] = (),
) -> Outcome:
    """Runs a tree to its end and records it, with live progress on standard error."""
    if needs_new_run(workspace):
        _runs[workspace] = _begin_run(context, workspace)
    writer, witness = _runs[workspace]
    clock = context.explorer if isinstance(context, Exploration) else context.robot
    recorder = Recorder(writer, root, clock.now, witness)
    try:
        with progress.status(Text(root.name)) as status:
            outcome = run_tree(root, context, wait, [recorder, _Progress(status.update), *visitors])
    except BaseException as error:
        recorder.close("interrupted", f"{type(error).__name__}: {error}".removesuffix(": "))
        raise
    recorder.close("succeeded" if outcome.succeeded else "failed", outcome.reason)
    return outcome


def _begin_run(context: object, workspace: Workspace) -> tuple[RunWriter, Witness]:
    folder, witness, robot = next_run(workspace.path), AttributeWitness(), None
    if isinstance(context, SiteContext):
        witness = Witnesses(SiteWitness(context, folder, workspace.recall("learner")), witness)
        robot = workspace.recall("robot")
    started = datetime.now().astimezone().isoformat(timespec="seconds")
    header = {"started": started, "command": sys.argv[1:], "robot": robot}
    return RunWriter(folder, header, lambda line: progress.print(f"etude: {line}", style="yellow")), witness
