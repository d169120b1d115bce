"""A search among several objects for the one that a question describes, and the values that its steps pass on."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from .inquiry import Inquiry, Task


@dataclass(frozen=True)
class SearchAnswer:
    wanted: str
    """The description, in words."""
    likeliest: str | None
    """None if it is likeliest that no object fits."""
    confidence: float
    """That `likeliest` is right."""
    chances: Mapping[str, float]
    """For each object, that it would be a right answer."""
    seconds: float
    """Of exploratory actions."""
    doubt: str | None = None
    """If the robot cannot tell: why, and what would help."""

    @property
    def answer(self) -> str | None:
        """None if no object fits, or if the robot cannot tell."""
        return None if self.doubt else self.likeliest

    def __str__(self) -> str:
        if self.doubt:
            return f"cannot tell which is {self.wanted} ({self.seconds:.1f} s)"
        return f"{self.likeliest or 'none'} is {self.wanted} ({self.confidence:.0%} sure, {self.seconds:.1f} s)"


@dataclass(frozen=True)
class Search:
    tasks: tuple[Task, ...]
    """The question, about each object."""
    inquiries: Mapping[str, Inquiry] = field(default_factory=dict)
    """What has been done with each object so far."""
    visits: tuple[Inquiry, ...] = ()
    """One for each time that an object was handed over, with only the steps of that time."""
    started: float | None = None
    """When the first object was asked for, on the robot's clock."""
    handing_over: float = 0.0
    """The seconds since then that went on anything but actions."""
    finding: SearchAnswer | None = None

    @property
    def wanted(self) -> str:
        return self.tasks[0].wanted

    @property
    def seconds(self) -> float:
        return sum(visit.seconds for visit in self.visits)

    @property
    def question(self) -> str:
        return f"Which of {', '.join(task.object for task in self.tasks)} is {self.wanted}?"

    def __str__(self) -> str:
        return str(self.finding or self.question)
