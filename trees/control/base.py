"""What our control nodes share, and shorthands for py_trees' own."""

from abc import abstractmethod
from collections.abc import Callable, Generator, Iterator
from typing import Any, TypeVar

from py_trees.behaviour import Behaviour
from py_trees.common import BlackBoxLevel, Status
from py_trees.composites import Selector, Sequence

from ...behaviors.common.leaf import Leaf
from ...behaviors.common.node import Failure, WiredNode

B = TypeVar("B", bound=Behaviour)

Course = Generator[Behaviour | None, None, bool]
"""Yields each node that it ticks, and None to rest until the next tick. Returns whether it succeeded."""
Limit = int | Callable[[WiredNode[Any]], int]
"""A number, or a function that finds it in the settings once the node has its context."""


def sequence(name: str, *children: Behaviour) -> Sequence:
    """Each child in turn until one fails. A finished step is not repeated."""
    return Sequence(name, memory=True, children=children)


def selector(name: str, *children: Behaviour) -> Selector:
    """Each child in turn until one succeeds. A failed alternative is not tried again."""
    return Selector(name, memory=True, children=children)


def folded(subtree: B, level: BlackBoxLevel = BlackBoxLevel.DETAIL) -> B:
    """Lets viewers show the subtree as one node."""
    subtree.blackbox_level = level
    return subtree


class Control(WiredNode[Any], Selector):
    """A control node whose logic is one plain function, `steer`.

    Viewers know no other composite that goes on after a child has failed, so it reaches them as a selector.
    """

    failure: Failure | None = None
    """Why it failed, where its current child does not tell."""

    def __init__(self, name: str, *children: Behaviour) -> None:
        super().__init__(name, memory=True, children=children)

    @abstractmethod
    def steer(self) -> Course: ...

    def tick(self) -> Iterator[Behaviour]:
        if self.status != Status.RUNNING:
            self.stop(Status.INVALID)
            self.feedback_message, self.failure = "", None
            self.follow(self.steer())
        # The course ends this loop by resting, or by coming to its end.
        yield from iter(lambda: next(self._course, None), None)
        yield self

    def follow(self, course: Course) -> None:
        def to_the_end() -> Iterator[Behaviour | None]:
            succeeded = yield from course
            self.stop(Status.SUCCESS if succeeded else Status.FAILURE)

        self._course, self.status = to_the_end(), Status.RUNNING

    def complete(self, child: Behaviour) -> Course:
        """Ticks the child until it has ended."""
        self.current_child = child
        yield from child.tick()
        while child.status == Status.RUNNING:
            yield None
            yield from child.tick()
        return child.status == Status.SUCCESS

    def resolve(self, limit: Limit) -> int:
        return limit if isinstance(limit, int) else limit(self)


def failure_of(failed: Behaviour) -> Failure:
    """Follows a failure down to the node at which it began."""
    if isinstance(failed, Leaf):
        return failed.failure()
    if isinstance(failed, Control) and failed.failure:
        return failed.failure
    child = getattr(failed, "current_child", None) or getattr(failed, "decorated", None)
    if child is None or child.status != Status.FAILURE:
        return Failure(failed.name, failed.feedback_message)
    return failure_of(child)
