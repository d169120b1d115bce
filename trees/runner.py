"""Ticks a tree to its end, and sees that its clean-up runs even after Ctrl-C or an exception."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from py_trees.behaviour import Behaviour
from py_trees.blackboard import Blackboard
from py_trees.common import Status
from py_trees.trees import BehaviourTree
from py_trees.visitors import VisitorBase

from ..behaviors.common.node import NAMESPACE, STOP, WiredNode
from ..robot_config.errors import BadInput
from .control.base import failure_of
from .control.cleanup import Finally


@dataclass(frozen=True)
class Outcome:
    succeeded: bool
    reason: str
    """Why a tree failed: a fault's cause and its typed reason, or else the node at which it ended and its feedback."""
    cancelled: bool = False
    """Whether a person stopped it, so that no further tree should be run."""


def check_tree(root: Behaviour, context: object) -> None:
    """Refuses a tree that lacks something it needs, which would otherwise raise with the robot half-way."""
    nodes = [node for node in root.iterate() if isinstance(node, WiredNode)]
    written = {port for node in nodes for port in node.writes}
    for node in nodes:
        node.check(context)
        for port in node.reads:
            if port not in written:
                raise BadInput(f"{node.name!r} reads {port.key!r}, which no node of {root.name!r} writes")


def run_tree(
    root: Behaviour, context: object, wait: Callable[[], None], visitors: Iterable[VisitorBase] = ()
) -> Outcome:
    """Runs `root` with its nodes set up on `context`. `wait` lets the robot's time pass between ticks."""
    check_tree(root, context)
    visitors = list(visitors)
    for node in root.iterate():
        node.setup(context=context)
    try:
        _tick_to_end(root, wait, visitors)
        if root.status == Status.SUCCESS:
            return Outcome(True, "")
        return Outcome(False, str(failure_of(root)), cancelled=Blackboard.exists(f"{NAMESPACE}/{STOP.key}"))
    except BaseException:
        # The innermost scope comes first. A second Ctrl-C lands here, and stops the robot where it is.
        for scope in [node for node in root.iterate() if isinstance(node, Finally) and node.status == Status.RUNNING]:
            scope.abandon_work()
            _tick_to_end(scope, wait, visitors)
        raise
    finally:
        root.stop(Status.INVALID)
        _release_blackboard(root)


def _tick_to_end(root: Behaviour, wait: Callable[[], None], visitors: list[VisitorBase]) -> None:
    tree = BehaviourTree(root)
    tree.visitors = visitors
    tree.tick()
    while root.status == Status.RUNNING:
        wait()
        tree.tick()


def _release_blackboard(root: Behaviour) -> None:
    """The blackboard is one store for the process, and would keep every finished tree's views alive."""
    for node in root.iterate():
        for client in node.blackboards:
            if client.id() in Blackboard.clients:
                client.unregister(clear=True)
