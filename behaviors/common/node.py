"""What leaves and control nodes share: a context, and typed ports on the blackboard."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from py_trees.behaviour import Behaviour
from py_trees.common import Access

from ...robot_config.errors import BadInput
from ...robot_config.robot import Budgets
from ...robots.jobs import Reason

T = TypeVar("T")
Context = TypeVar("Context")

NAMESPACE = "/etude"


@dataclass(frozen=True)
class Port(Generic[T]):
    """A blackboard key and the type of its value. Values are frozen, and their `str` is a short summary."""

    key: str
    type: type[T]
    description: str


@dataclass(frozen=True)
class Failure:
    """The node at which a tree or a subtree failed, and why."""

    node: str
    message: str
    reason: Reason | None = None
    """A fault has a reason. A question that was answered with no has none."""
    repeats: int = 1
    """How often in a row this reason has come, with nothing learned in between."""

    def __str__(self) -> str:
        """A typed fault says its cause in a user's words. Anything else needs its node's name to make sense."""
        node = f"{self.node}: " if self.reason in (None, Reason.OTHER, Reason.CANCELLED) else ""
        return node + self.message + ("" if self.reason in (None, Reason.OTHER) else f" ({self.reason})")


FAILURE = Port("failure", Failure, "what last went wrong, with its typed reason")
STOP = Port("stop", Failure, "the goal that a person cancelled; while it is set, no job starts")


class WiredNode(Behaviour, Generic[Context]):
    """Constructors only store their arguments, so a tree can be built and drawn with no robot.

    The context, which holds what all nodes of a tree work with, arrives in `setup`.
    """

    reads: tuple[Port[Any], ...] = ()
    peeks: ClassVar[tuple[Port[Any], ...]] = ()
    """Ports that it can do without."""
    writes: tuple[Port[Any], ...] = ()
    needs: ClassVar[type] = object
    """The class of context that it works with."""
    uses: ClassVar[tuple[str, ...]] = ()
    """The methods of the robot that it calls."""
    context: Context
    own_budgets: Budgets | None = None

    def check(self, context: Context) -> None:
        """Raises `BadInput` if the node cannot work in this context. It is called before the robot moves."""
        if not isinstance(context, self.needs):
            raise BadInput(f"{self.name!r} needs a {self.needs.__name__} as its context; run it with Session.run")
        require_methods(getattr(context, "robot", None), self.uses, repr(self.name))

    def setup(self, **kwargs: Any) -> None:
        """Takes the `context`, and the blackboard `namespace` that keeps this tree's keys apart from any other's."""
        self.context = kwargs["context"]
        self.check(self.context)
        self._blackboard = self.attach_blackboard_client(self.name, kwargs.get("namespace", NAMESPACE))
        for port in dict.fromkeys(self.reads + self.peeks + self.writes):
            self._blackboard.register_key(port.key, Access.WRITE if port in self.writes else Access.READ)

    @property
    def budgets(self: "WiredNode[Any]") -> Budgets:
        return self.own_budgets or self.context.config.robot.budgets

    def read(self, port: Port[T]) -> T:
        return self._blackboard.get(port.key)

    def peek(self, port: Port[T]) -> T | None:
        """The port's value, or None if it has none."""
        return self.read(port) if self._blackboard.exists(port.key) else None

    def write(self, port: Port[T], value: T | None) -> None:
        self._blackboard.set(port.key, value)


def require_methods(robot: object, methods: Iterable[str], user: str) -> None:
    if missing := [method for method in methods if not hasattr(robot, method)]:
        raise BadInput(f"the robot {type(robot).__name__} lacks {', '.join(missing)}, which {user} uses")
