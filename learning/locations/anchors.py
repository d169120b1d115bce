"""Sorts a site's visits into anchors: frames fixed to the mechanism, in which all their trials are pooled.

The taught view founds the first anchor. A visit that matches none founds another, which lasts if an action works there.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import groupby

from pydantic import TypeAdapter

from ...perception.registration import Face, Match, Placement, Reference, Registration, register
from ..history import History, Label, Purpose
from .learner import Problem
from .region import PlacedLabel

_FIRST_VISITS, _LAST_VISITS = 16, 24
"""Only these are refitted, so that a year of use costs no more than a week."""
_MISSES_TO_DOUBT = 3
_MATCH = TypeAdapter(Match)

ReferenceKey = tuple[int, Placement]


@dataclass(eq=False)
class Anchor:
    visit: int
    view: int
    """The visit and view that founded it."""
    lost: "Location | None" = None
    """For any but the first anchor, the poor match that this one replaces."""
    references: dict[str, ReferenceKey] = field(default_factory=dict)
    """For each state, a view that is proven to show it: one in which the action that leaves it worked."""
    views: list[ReferenceKey] = field(default_factory=list)
    outcomes: dict[str, list[PlacedLabel]] = field(default_factory=dict)
    first_success: tuple[str, PlacedLabel] | None = None
    centred: Placement | None = None
    """Where it lies in any view that is centred on the site's part, once one has been placed."""

    def add(self, action: str, outcome: PlacedLabel) -> None:
        self.outcomes.setdefault(action, []).append(outcome)
        if outcome.success and self.first_success is None:
            self.first_success = action, outcome

    def has_worked(self, action: str | None = None) -> bool:
        return any(o.success for name, outcomes in self.outcomes.items() if action in (None, name) for o in outcomes)


@dataclass(frozen=True, eq=False)
class Location:
    anchor: Anchor
    references: tuple[ReferenceKey, ...]
    match: Match
    by_state: dict[str, float]
    """How well each state's reference matched."""


@dataclass(frozen=True, eq=False)
class Fix:
    """The anchor of one visit, and where it lies in that visit's views. The base stands still, so they all agree."""

    anchor: Anchor
    placement: Placement
    location: Location | None = None


class Anchors:
    def __init__(self, problem: Problem) -> None:
        self._problem = problem
        self.all: list[Anchor] = []
        self.fixes: dict[int, Fix] = {}
        self._face: Callable[[int], Face] = lru_cache(2)(self._load_face)
        self._reference = lru_cache(16)(lambda view, placement: Reference(self._face(view), placement))
        self._is_centred = cache(
            lambda view: problem.memo(view, "centred", lambda: bool(problem.load_view(view).parts))
        )
        self._match = lru_cache(8 * (_FIRST_VISITS + _LAST_VISITS))(self._recall_match)

    def refit(self, history: History) -> None:
        self.all, self.fixes = [], {}
        labels = {visit: [*group] for visit, group in groupby(history.all_labels, lambda label: label.trial.visit)}
        for visit, views in _visits_to_refit(history):
            own = labels.get(visit, [])
            fix = self.fixes[visit] = self.fix(visit, views[0], doubted=_keeps_missing(own))
            anchor = fix.anchor
            for label in own:
                y, z = fix.placement.to_mechanism(label.trial.point[1:]).tolist()
                anchor.add(label.trial.action, PlacedLabel(y, z, label.success, label.certain, visit))
            # Only a visit at which something worked is proof that its views were placed rightly.
            if not self.all or any(label.success for label in own):
                anchor.views += [(view, fix.placement) for view in views]
                for trial in (label.trial for label in own if label.success):
                    anchor.references.setdefault(history.inverse(trial.action), (trial.view, fix.placement))
                if anchor.centred is None and self._is_centred(views[0]):
                    anchor.centred = fix.placement
                if anchor not in self.all:
                    self.all.append(anchor)

    def fix(self, visit: int, view: int, doubted: bool = False) -> Fix:
        """Places a visit by its first view."""
        if visit in self.fixes:
            return self.fixes[visit]
        if not self.all:
            return Fix(Anchor(visit, view), Placement())
        if (latest := self.all[-1]).centred and not doubted and self._is_centred(view):
            return Fix(latest, latest.centred)
        best = max(
            (self._locate(view, anchor) for anchor in self.all), key=lambda at: (at.match.sure, at.match.correlation)
        )
        if best.match.sure and not doubted:
            return Fix(best.anchor, best.match.placement, best)
        return Fix(Anchor(visit, view, lost=best), best.match.placement)

    def register(self, view: int, keys: tuple[ReferenceKey, ...]) -> Registration:
        references = [self._reference(*key) for key in keys]
        return register(references, self._face(view), self._problem.config.registration)

    def _locate(self, view: int, anchor: Anchor) -> Location:
        references = tuple(anchor.references.values()) or (anchor.views[0],)
        match = self._match(view, references)
        return Location(anchor, references, match, dict(zip(anchor.references, match.correlations, strict=False)))

    def _recall_match(self, view: int, keys: tuple[ReferenceKey, ...]) -> Match:
        """Registration is nearly all that a refit costs, so each match is kept beside its view."""
        problem = self._problem
        question = f"match to {keys} within {problem.site.volume.radius} by {problem.config.registration}"
        return _MATCH.validate_python(
            problem.memo(view, question, lambda: _MATCH.dump_python(self.register(view, keys)))
        )

    def _load_face(self, view: int) -> Face:
        return Face(self._problem.load_view(view), self._problem.site.volume.radius)


def _visits_to_refit(history: History) -> list[tuple[int, list[int]]]:
    """The visits, each with its views. A visit counts as it begins, so the refit is done before the robot arrives."""
    seen = {visit: [each.view for each in group] for visit, group in groupby(history.sightings, lambda s: s.visit)}
    visits = sorted({*seen, *(visit.id for visit in history.visits[-1:])})
    kept = visits[:_FIRST_VISITS] + visits[_FIRST_VISITS:][-_LAST_VISITS:]
    return [(visit, seen[visit]) for visit in kept if visit in seen]


def _keeps_missing(labels: list[Label]) -> bool:
    """Whether a visit began with so many misses at proven places that its match must be wrong."""
    first = [not label.success and label.trial.purpose == Purpose.PERFORM for label in labels[:_MISSES_TO_DOUBT]]
    return sum(first) == _MISSES_TO_DOUBT
