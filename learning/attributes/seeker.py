"""Plans a search across its objects: which to examine next, with which action, and when to stop."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import NamedTuple

import numpy as np
from scipy.special import roots_hermitenorm

from ...robot_config.attributes import REPORT
from .agent import Agent
from .belief import LAPSE
from .calibration import with_lapses
from .evidence import Degree, Estimate, outcomes
from .inquiry import Inquiry, Ranking
from .planners.calibrated import EvidencePlan
from .search import Search, SearchAnswer
from .standings import fitting, foremost

_NODES, _NODE_WEIGHTS = roots_hermitenorm(9)
_TELLING = 0.1
"""A first glance is taken at every object if it resolves this share of the doubt about some word."""
_DRIFT = 3.0
_SLIGHT = 1e-6


class _Profile(NamedTuple):
    """All that the standings need of an object."""

    fits: float
    """The chance that it fits the words, the graded one apart."""
    mean: float
    spread: float
    """Of its degree, with its sign turned for `least`."""


class _Option(NamedTuple):
    object: str
    action: str
    gain: float
    """In the reward for the answer, from the walk that begins with this action."""
    seconds: float


class Seeker:
    """It glances at every object first. Then it follows the walk that averts most wrong answers for its time."""

    def __init__(self, agent: Agent, search: Search) -> None:
        self._agent, self._search, self._task = agent, search, search.tasks[0]
        plan = agent.plan(self._task.question, self._task.graded)
        if not isinstance(plan, EvidencePlan):
            raise TypeError("a search needs calibrated evidence")
        self._plan = plan
        self._inquiries = {task.object: search.inquiries.get(task.object) or agent.begin(task) for task in search.tasks}

    def choose(self) -> Inquiry:
        """The inquiry to go on with. If no object is worth examining, any."""
        options = self._options(held=None)
        return self._inquiries[options[0].object if options else self._task.object]

    def decide(self, inquiry: Inquiry) -> Ranking:
        """`report` means that the robot is done with this object for now. Values are gains over that, in seconds."""
        held = inquiry.task.object
        self._inquiries[held] = inquiry
        options = self._options(held)
        if not options or options[0].object != held:
            return Ranking({REPORT: 0.0})
        values = {REPORT: 0.0}
        for option in (each for each in options if each.object == held):
            values[option.action] = max(values.get(option.action, 0.0), option.gain - option.seconds)
        return Ranking(values)

    def weigh(self, inquiry: Inquiry, now: float) -> Search:
        """The search once this object has been put down: with its finding, if nothing more is worth doing."""
        name, search = inquiry.task.object, self._search
        visit = replace(inquiry, steps=inquiry.steps[len(self._inquiries[name].steps) :])
        self._inquiries[name] = replace(inquiry, state=self._agent.repertoire.start)
        search = replace(search, inquiries=dict(self._inquiries), visits=(*search.visits, visit))
        search = replace(search, handing_over=max(now - (search.started or 0.0) - search.seconds, 0.0))
        return search if self._options(held=None) else replace(search, finding=self._finding(search))

    def _finding(self, search: Search) -> SearchAnswer:
        estimates = [self._plan.estimates(each) for each in self._inquiries.values()]
        standings = self._standings(np.array([self._profile(each, lapses=True) for each in estimates]))
        trust = 1 - self._plan.evidence[self._task.graded].lapse if self._task.graded else 1.0
        chances = np.minimum(trust * standings[:-1] / standings[-1], 1 - LAPSE).tolist()
        best, names = int(np.argmax(chances)), list(self._inquiries)
        by_object = dict(zip(names, chances[:-1], strict=True))
        doubt = None if chances[best] >= self._agent.config.min_confidence else self._doubt(by_object)
        return SearchAnswer(search.wanted, [*names, None][best], chances[best], by_object, search.seconds, doubt)

    def _doubt(self, chances: dict[str, float]) -> str:
        for name, inquiry in self._inquiries.items():
            if failed := inquiry.failing_action():
                return f"{failed} kept failing; check that {name} can be handled, or leave it out"
        first, second, *_ = sorted(chances, key=lambda name: -chances[name])
        inquiry, graded = self._inquiries[first], self._task.graded
        if graded and not self._plan.evidence[graded].shortfall():
            return f"{first} and {second} are too much alike in how {graded} they are; a person could compare them"
        marginals = inquiry.belief.marginals()
        return self._plan.advise(inquiry, graded or min(marginals, key=lambda word: abs(marginals[word] - 0.5)))

    def _options(self, held: str | None) -> list[_Option]:
        """The walks that are worth their time, best first. The object that is `held` needs no handing over."""
        estimates = {name: self._plan.estimates(each) for name, each in self._inquiries.items()}
        profiles = np.array([self._profile(each, lapses=False) for each in estimates.values()])
        options: list[_Option] = []
        for index, (name, inquiry) in enumerate(self._inquiries.items()):
            if not self._agent.must_stop(inquiry):
                waiting = 0.0 if name == held else self._agent.config.handing_over_seconds
                for action, seconds, resolved in self._walks(inquiry, estimates[name]):
                    gain = self._gain(profiles, index, estimates[name], resolved)
                    options.append(_Option(name, action, gain, seconds + waiting))
        options = [each for each in options if each.gain > each.seconds]
        unseen = (name for name in sorted(self._inquiries, key=lambda name: name != held) if self._is_unseen(name))
        if options and (name := next(unseen, None)):
            return [_Option(name, self._glance(), max(each.gain for each in options), 0.0)]
        return sorted(options, key=lambda each: -each.gain / each.seconds)

    def _glance(self) -> str:
        """The quickest action that an object can begin with."""
        opening = self._agent.repertoire.legal(self._agent.repertoire.start)
        return min(opening, key=lambda action: opening[action].seconds)

    def _is_unseen(self, name: str) -> bool:
        inquiry, glance = self._inquiries[name], self._glance()
        tells = (each.correlations.get(glance, 0.0) ** 2 >= _TELLING for each in self._plan.evidence.values())
        return not inquiry.used and not self._agent.must_stop(inquiry) and any(tells)

    def _walks(self, inquiry: Inquiry, estimates: list[Estimate]) -> Iterator[tuple[str, float, np.ndarray]]:
        """Those that resolve noticeably more than every quicker one, of some word or of all together."""
        walks, resolved = self._plan.outlook(inquiry, estimates)
        order = np.argsort(walks.seconds)
        merits = np.column_stack([*resolved, np.mean(resolved, axis=0)])[order]
        to_beat = np.maximum.accumulate(np.vstack([np.zeros(merits.shape[1]), merits]))[:-1]
        for row in np.flatnonzero((merits > to_beat + 0.01).any(axis=1)):
            yield walks.first_actions[order[row]], float(walks.seconds[order[row]]), merits[row, :-1]

    def _gain(self, profiles: np.ndarray, index: int, estimates: list[Estimate], resolved: np.ndarray) -> float:
        """What the search's answer is expected to gain if this much is resolved about one object."""
        words = zip(self._task.question, estimates, resolved, strict=True)
        futures = list(product(*(self._futures(word, estimate, share) for word, estimate, share in words)))
        weights = np.array([np.prod([weight for weight, _ in future]) for future in futures])
        then = np.repeat(profiles[None], len(futures), axis=0)
        then[:, index] = [self._profile([estimate for _, estimate in future], lapses=False) for future in futures]
        standings = weights[:, None] * self._standings(then)
        more_right = standings[:, :-1].max(axis=1).sum() - standings[:, :-1].sum(axis=0).max()
        return float(2 * self._agent.config.calibrated.report_reward * more_right / standings[:, -1].sum())

    def _futures(self, word: str, estimate: Estimate, resolved: float) -> list[tuple[float, Estimate]]:
        """What the estimate may become, and how likely each is."""
        if word != self._task.graded:
            return [
                (weight, estimate._replace(chance=chance)) for weight, chance in outcomes(estimate.chance, resolved)
            ]
        mean, variance = estimate.degree
        step, left = (resolved * variance) ** 0.5, (1 - resolved) * variance
        nodes = zip(_NODES, _NODE_WEIGHTS, strict=True)
        return [(weight, estimate._replace(degree=Degree(mean + node * step, left))) for node, weight in nodes]

    def _profile(self, estimates: list[Estimate], lapses: bool) -> _Profile:
        """Lapses belong in a confidence, but not in a plan, since no action removes them."""
        fits, mean, spread = 1.0, 0.0, 1.0
        for (word, wanted), estimate in zip(self._task.asked.items(), estimates, strict=True):
            if word == self._task.graded:
                mean = estimate.degree.mean * (1 if wanted else -1)
                # Yes and no test a degree only near the word's threshold, so it is doubted more the further it lies.
                drift = _DRIFT * self._plan.evidence[word].looseness * mean
                spread = (estimate.degree.variance + drift**2) ** 0.5
            else:
                chance = with_lapses(estimate.chance, self._plan.evidence[word].lapse if lapses else _SLIGHT)
                fits *= chance if wanted else 1 - chance
        return _Profile(fits, mean, spread)

    def _standings(self, profiles: np.ndarray) -> np.ndarray:
        fits, means, spreads = np.moveaxis(profiles, -1, 0)
        if self._task.graded:
            return foremost(fits, means, spreads)
        unsensed = [each.estimate({}) for each in self._plan.evidence.values()]
        return fitting(fits, self._profile(unsensed, lapses=True).fits)
