"""A skill: two actions that undo each other, each with a motion and a success detector."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar, Generic, TypeVar

from ...learning.history import History, Trial, Verdict
from ...perception.geometry import Point
from ...perception.view import View
from ...robot_config.skills import SkillConfig
from ...robots.protocol import Robot
from .hand import Hand, Stance

Config = TypeVar("Config", bound=SkillConfig, covariant=True)
Seen = TypeVar("Seen")
Felt = TypeVar("Felt")


@dataclass(frozen=True, eq=False)
class Attempt(Generic[Seen, Felt]):
    """A trial whose motion has been made."""

    trial: Trial
    before: Seen
    felt: Felt

    def __str__(self) -> str:
        return f"trial {self.trial.id}: {self.felt}"


class Skill(ABC, Generic[Config, Seen, Felt]):
    """`Seen` is what it observes before and after a motion, and `Felt` what the motion itself reports."""

    uses: ClassVar[tuple[str, ...]] = "is_tucked", "untuck", "hand", "move", "grip"
    """The methods of the robot that it calls, beyond those that take a view. These are `Hand`'s."""

    def __init__(self, config: Config) -> None:
        self.config = config
        first, second = config.actions
        self.actions = first, second

    @abstractmethod
    async def observe(self, robot: Robot, stance: Stance) -> Seen: ...

    def aim(self, action: str, point: Point, before: Seen) -> Point:
        """The point to reach for. A skill raises `RobotFault` here if what it has just observed forbids the trial."""
        return point

    @abstractmethod
    async def perform(self, hand: Hand, action: str, point: Point) -> Felt:
        """Makes the motion, and leaves the hand withdrawn."""

    @abstractmethod
    def judge(self, attempt: Attempt[Seen, Felt], after: Seen, history: History) -> Verdict: ...

    @abstractmethod
    def read_state(self, view: View, visit: int, history: History, last_known: str | None) -> str | None:
        """The mechanism's state in a new view, as far as it can be told without a learner."""

    def undo(self, disturbing: Trial, tries: int, outwards: float) -> Point:
        """Where to run the opposite action, for a skill whose verdicts can say that a neighbour was moved.

        `outwards` is 1 if the disturbing trial was left of the mechanism, and -1 if right.
        """
        raise NotImplementedError

    def is_undone(self, attempt: Attempt[Seen, Felt], after: Seen, history: History) -> bool:
        """Whether such an attempt put the neighbour back. Its `before` dates from before the disturbance."""
        raise NotImplementedError
