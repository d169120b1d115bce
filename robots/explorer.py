"""What the attribute trees need of a robot."""

from typing import Protocol

from ..learning.attributes.belief import Answer
from ..learning.attributes.inquiry import Sensing
from ..learning.attributes.lessons import Feedback
from ..robot_config.table import TableSite
from .jobs import Job

RESET = "reset"
"""The action that finds the object back where it was presented."""


class Explorer(Protocol):
    """A robot that can run the actions of a `Repertoire` on an object. It never reveals a label except as feedback."""

    def now(self) -> float:
        """Its clock, in seconds."""
        ...

    def present(self, name: str) -> Job[None]:
        """Gets the named object ready, in the repertoire's start state."""
        ...

    def is_ready(self, action: str) -> bool:
        """Whether the action can start, or the object is lost, so that preparing for it would not help."""
        ...

    def prepare(self, action: str) -> Job[None]:
        """Makes one try at getting the object and the hand to where the action starts, at the action's cost."""
        ...

    def explore(self, action: str) -> Job[Sensing]:
        """Runs an action on that object. A slipped grasp is a failed attempt; a `RobotFault` ends the task."""
        ...

    def loss(self) -> str | None:
        """What has become of the object, if the robot cannot get it back by itself. Presenting it again mends that."""
        ...

    def ask(self, answer: Answer) -> Job[Feedback]:
        """Gets feedback on an answer. It may label any attribute of the object, or none."""
        ...


class Attendant(Protocol):
    """The person at the table where a robot explores with its own hand."""

    @property
    def table(self) -> TableSite: ...

    @property
    def objects(self) -> list[str]:
        """The objects at hand. None are listed if the attendant can fetch whatever is named."""
        ...

    @property
    def words(self) -> list[str]:
        """The words that the attendant can judge. None are listed if they know every word."""
        ...

    @property
    def attributes(self) -> list[str]:
        """The words that the attendant asks about unless told otherwise."""
        ...

    def place(self, name: str, loss: str | None = None) -> Job[None]:
        """Stands the object on the table's spot, in place of any other. `loss` says why it is asked for again."""
        ...

    def judge(self, answer: Answer) -> Job[Feedback]: ...
