"""Ticks a tree to its end, and sees that its clean-up runs even after Ctrl-C or an exception."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from py_trees.behaviour import Behaviour
from py_trees.blackboard import Blackboard
from py_trees.common import Status
from py_trees.trees import BehaviourTree
from py_trees.visitors import VisitorBase

from ..behaviors.common.leaf import STOP, Leaf
from .idioms import Finally, failure_of


@dataclass(frozen=True)
class Outcome:
    succeeded: bool
    reason: str
    """The node at which a failed tree ended, its feedback and its typed reason."""
    cancelled: bool = False
    """Whether a person stopped it, so that no further tree should be run."""


def check_wiring(root: Behaviour) -> None:
    """Refuses a tree in which a leaf reads a port that no leaf writes, which would otherwise raise mid-run."""
    leaves = [node for node in root.iterate() if isinstance(node, Leaf)]
    written = {port for leaf in leaves for port in leaf.writes}
    for leaf in leaves:
        for port in leaf.reads:
            if port not in written:
                raise ValueError(f"{leaf.name!r} reads {port.key!r}, which no leaf of {root.name!r} writes")


def run_tree(
    root: Behaviour, context: object, wait: Callable[[], None], visitors: Iterable[VisitorBase] = ()
) -> Outcome:
    """Runs `root` with its leaves set up on `context`. `wait` lets the robot's time pass between ticks."""
    check_wiring(root)
    tree = BehaviourTree(root)
    for visitor in visitors:
        tree.add_visitor(visitor)
    for node in root.iterate():
        node.setup(context=context)
    try:
        _tick_to_end(tree, wait)
        if root.status == Status.SUCCESS:
            return Outcome(True, "")
        return Outcome(False, str(failure_of(root)), cancelled=Blackboard.exists(f"/etude/{STOP.key}"))
    except BaseException:
        # The innermost scope comes first. A second Ctrl-C lands here, and stops the robot where it is.
        for scope in [node for node in root.iterate() if isinstance(node, Finally) and _is_open(node)]:
            scope.abandon_work()
            scope_tree = BehaviourTree(scope)
            scope_tree.visitors = tree.visitors
            _tick_to_end(scope_tree, wait)
        raise
    finally:
        root.stop(Status.INVALID)
        _release_blackboard(root)


def _tick_to_end(tree: BehaviourTree, wait: Callable[[], None]) -> None:
    tree.tick()
    while tree.root.status == Status.RUNNING:
        wait()
        tree.tick()


def _is_open(scope: Finally) -> bool:
    # A scope that raised in its very first tick has a current child, but no status yet.
    return scope.status == Status.RUNNING or (scope.status == Status.INVALID and scope.current_child is not None)


def _release_blackboard(root: Behaviour) -> None:
    """The blackboard is one store for the process, and would keep every finished tree's views alive."""
    for node in root.iterate():
        for client in node.blackboards:
            if client.id() in Blackboard.clients:
                client.unregister(clear=True)
