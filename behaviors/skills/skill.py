"""A skill: two actions that undo each other, each with a motion and a success detector."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Generic, TypeVar

from ...learning.history import History, Trial, Verdict
from ...perception.geometry import Part, Point
from ...perception.relief import Sweep
from ...perception.view import Picture, View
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
    part_name: ClassVar[str | None] = None
    """What `find_parts` finds, if anything. A site is then centred on one, and known again by the scene around it."""
    sights_fingertip: ClassVar[bool] = False
    """Whether it aims so finely that the hand-eye error must be measured before its first trial."""

    def __init__(self, config: Config) -> None:
        self.config = config
        first, second = config.actions
        self.actions = first, second

    def find_parts(self, sweeps: Sequence[Sweep], picture: Picture) -> list[Part]:
        raise NotImplementedError

    def scans(self, stance: Stance) -> int:
        """How many clouds a view needs for `read_state`."""
        return 1

    @abstractmethod
    async def observe(self, robot: Robot, stance: Stance) -> Seen: ...

    async def before_trial(self, hand: Hand, history: History) -> Seen:
        return await self.observe(hand.robot, hand.stance)

    async def attempt(self, hand: Hand, action: str, point: Point, before: Seen) -> Felt:
        """For a skill whose motion depends on what it has just observed."""
        return await self.perform(hand, action, point)

    async def after_trial(self, hand: Hand, attempt: Attempt[Seen, Felt], history: History) -> Seen:
        return await self.observe(hand.robot, hand.stance)

    async def action_for(self, goal: str, hand: Hand, visit: int, history: History) -> str:
        """The action that now brings about what a person means by `goal`."""
        return goal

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
