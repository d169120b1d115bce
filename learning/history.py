"""What happened at a site, and which of it can be trusted as labels."""

import math
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from itertools import groupby, pairwise, takewhile

from ..perception.geometry import Part, Point

_SHORTEST_SUSPECT_RUN, _CHANCE = 3, 0.01
_SAME_PLACE = 0.006


class Purpose(StrEnum):
    SEED = "seed"
    QUERY = "query"
    INVERSE = "inverse"
    PERFORM = "perform"
    UNDO = "undo"
    """Puts back a neighbouring mechanism."""
    CHECK = "check"
    """Repeats a past success, to see whether the mechanism still works."""


class Review(StrEnum):
    """What became of a verdict afterwards. The robot sets labels aside; the rest is a person's word."""

    SUCCESS = "success"
    FAILURE = "failure"
    DROPPED = "dropped"
    SET_ASIDE = "set aside"


@dataclass(frozen=True)
class Visit:
    id: int
    practice_pose: int | None
    started: float
    ended: float
    settled: str | None = None
    """The action, if the learner had nothing to ask about it at first sight."""

    def __str__(self) -> str:
        return f"visit {self.id}"


@dataclass(frozen=True)
class Sighting:
    """The record of one view. A state bears the name of the action that leads to it, and None is unknown."""

    view: int
    visit: int
    state: str | None
    brightness: float | None

    def __str__(self) -> str:
        return f"state: {self.state or 'unknown'}"


@dataclass(frozen=True)
class Verdict:
    success: bool
    note: str = ""
    state: str | None = None
    """The state in which the mechanism was seen afterwards."""
    neighbour: str | None = None
    """The state to which another mechanism was seen to change."""
    moved: Part | None = None
    """That mechanism's part, if it is known."""
    excused: bool = False
    """Whether this miss may not have been the point's fault. The misses around it are then in doubt too."""
    leans: tuple[float, float] | None = None
    """For a lever that moved: its lean before and after."""
    lamp: str | None = None
    """The state to which its lamp then went."""
    lamp_look: tuple[float, ...] = field(default=(), repr=False)
    """Maps of the scene without that lamp and of the lamp's own light, unless earlier trials' still serve."""

    def __str__(self) -> str:
        return ("success" if self.success else "failure") + (f" ({self.note})" if self.note else "")


@dataclass(frozen=True)
class Trial:
    id: int
    visit: int
    view: int
    action: str
    purpose: Purpose
    point: Point
    """In the frame of its view."""
    started: float
    verdict: Verdict | None = None
    """None if the trial was cut short."""
    fault: str | None = None
    """The reason for that, if it is known."""
    review: Review | None = None

    def judged(self, verdict: Verdict) -> "Trial":
        """A trial is evidence of what happened: one that did the other action counts as that."""
        return replace(
            self, verdict=verdict, action=verdict.state if verdict.success and verdict.state else self.action
        )

    @property
    def is_undoing(self) -> bool:
        return self.purpose == Purpose.UNDO

    @property
    def worked(self) -> bool | None:
        """The verdict as it stands after any review, or None if there is none to go by."""
        if self.review:
            return {Review.SUCCESS: True, Review.FAILURE: False}.get(self.review)
        return self.verdict.success if self.verdict else None


@dataclass(frozen=True)
class Label:
    trial: Trial
    success: bool
    certain: bool
    """False for a failure that may only mean that the mechanism was already in the action's state, or was jammed."""


@dataclass(frozen=True)
class History:
    actions: tuple[str, str]
    visits: tuple[Visit, ...] = ()
    sightings: tuple[Sighting, ...] = ()
    trials: tuple[Trial, ...] = ()

    def inverse(self, action: str) -> str:
        return self.actions[1 - self.actions.index(action)]

    def in_visit(self, visit: int) -> list[Trial]:
        """The visit's trials on the site's own mechanism."""
        return [trial for trial in self.trials if trial.visit == visit and not trial.is_undoing]

    def moved_neighbour(self, visit: int) -> str | None:
        """The state to which the visit's trials have moved another mechanism, if it has not been put back."""
        last = self.trials[-1] if self.trials else None
        return last.verdict.neighbour if last and last.verdict and last.visit == visit else None

    def streak(self, visit: int, purpose: Purpose) -> int:
        """How many of the visit's latest trials had this purpose."""
        trials = self.trials if purpose == Purpose.UNDO else self.in_visit(visit)
        return len(list(takewhile(lambda trial: (trial.visit, trial.purpose) == (visit, purpose), reversed(trials))))

    def count(self, visit: int, purpose: Purpose) -> int:
        return sum(trial.purpose == purpose for trial in self.in_visit(visit))

    def misses_in_a_row(self, visit: int, action: str) -> int:
        """How many of the visit's latest trials tried this action and failed."""
        latest_first = reversed(self.in_visit(visit))
        return len(list(takewhile(lambda trial: trial.action == action and not trial.worked, latest_first)))

    @cached_property
    def unconfirmed(self) -> list[Trial]:
        """The robot's misses since the last success. Until the next one, they may only mean a dead lamp."""
        since = takewhile(lambda trial: not trial.worked, reversed(self._judged))
        return [trial for trial in since if trial.review is None]

    def misses_are_chance(self) -> bool:
        """Whether the unconfirmed misses are a run that could well happen at this site's rate of success."""
        misses, successes = len(self.unconfirmed), [trial.action for trial in self._judged if trial.worked]
        if misses < _SHORTEST_SUSPECT_RUN or set(successes) != set(self.actions):
            return True
        return (1 - (len(successes) + 1) / (len(self._judged) - misses + 2)) ** misses > _CHANCE

    def has_worked_around(self, trial: Trial) -> bool:
        """Whether the trial's action has twice worked at its very point."""
        successes = [other.point for other in self._judged if other.worked and other.action == trial.action]
        return sum(math.dist(point[1:], trial.point[1:]) < _SAME_PLACE for point in successes) >= 2

    def is_as_left(self) -> bool:
        """Whether the latest view agrees with what the same visit last knew of the mechanism's state."""
        if len(self.sightings) < 2 or self.sightings[-2].visit != self.sightings[-1].visit:
            return True
        earlier, latest = self.sightings[-2:]
        left_in = earlier.state
        for trial in (trial for trial in self.trials if trial.view == earlier.view):
            left_in = trial.verdict and (trial.verdict.state or left_in)
        return None in (left_in, latest.state) or left_in == latest.state

    def next_action(self, state: str | None, visit: int) -> str | None:
        """The action that the state allows. While it is unknown the two take turns; None means either."""
        if state is not None:
            return self.inverse(state)
        tried = self.in_visit(visit)
        return self.inverse(tried[-1].action) if tried else None

    @cached_property
    def states(self) -> dict[int, str | None]:
        """Each view's state, with hindsight: a change shows what an unknown or doubted state really was."""
        states: dict[int, str | None] = {}
        for _, visit in groupby(reversed(self.sightings), lambda sighting: sighting.visit):
            later, revealed = None, None
            for state, run in groupby(visit, lambda sighting: sighting.state):
                if state is None:
                    revealed = later and self.inverse(later)
                elif later is not None:
                    revealed = None
                states |= {sighting.view: revealed or state for sighting in run}
                later = state
        return states

    def labels(self, action: str) -> list[Label]:
        return [label for label in self.all_labels if label.trial.action == action]

    @cached_property
    def all_labels(self) -> list[Label]:
        """Oldest first."""
        following = {this.view: then.state for this, then in pairwise(self.sightings) if this.visit == then.visit}
        labels = []
        for trial in self._judged:
            if trial.review or trial.verdict is None:
                labels.append(Label(trial, bool(trial.worked), certain=True))
                continue
            before, after, success = self.states[trial.view], following.get(trial.view), trial.verdict.success
            impossible = before == trial.action and not (success and after is None)
            disputed = after is not None and (after == trial.action) != success
            certain = (
                success or trial.verdict.neighbour is not None or (before is not None and trial not in self._excused)
            )
            # An uncertain failure steers the rest of its own visit away from the point, and is then forgotten.
            if not impossible and not disputed and (certain or trial.visit == self.visits[-1].id):
                labels.append(Label(trial, success, certain))
        return labels

    @cached_property
    def _excused(self) -> set[Trial]:
        """Each run of misses that holds an excused one. A jam may have lasted for all of it, and mended itself."""
        runs = [list(run) for worked, run in groupby(self._judged, lambda trial: trial.worked) if not worked]
        return {trial for run in runs if any(each.verdict and each.verdict.excused for each in run) for trial in run}

    @cached_property
    def _judged(self) -> list[Trial]:
        return [trial for trial in self.trials if trial.worked is not None and not trial.is_undoing]
