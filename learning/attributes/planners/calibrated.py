"""Our planner: it takes an action if the wrong answers that this would avert cost more than its time."""

import numpy as np

from ....robot_config.attributes import REPORT
from ..belief import Belief, joint
from ..calibration import with_lapses
from ..evidence import Estimate, Evidence, expected_error
from ..inquiry import REPORT_NOW, Inquiry, Observation, Ranking
from ..routes import Walks
from .plan import Brief, Plan

_STRANGE = 0.65


class EvidencePlan(Plan):
    """Believes what the calibrated evidence says. A repeated action earns no credit, since errors repeat too."""

    def __init__(self, problem: Brief) -> None:
        self._problem, self._config = problem, problem.config.calibrated
        self._actions = problem.repertoire.sensing()
        self.evidence = {
            word: Evidence(word, self._actions, problem.classifiers, self._config, word == problem.graded)
            for word in problem.question
        }
        self.prior = self._joint([each.estimate({}) for each in self.evidence.values()])

    def estimates(self, inquiry: Inquiry) -> list[Estimate]:
        """One for each word."""
        return [evidence.estimate(inquiry.scores(word)) for word, evidence in self.evidence.items()]

    def believe(self, inquiry: Inquiry, latest: dict[str, Observation]) -> Belief:
        # What feedback has ruled out stays so.
        possible = inquiry.belief.probabilities > 0
        return Belief(inquiry.task.question, self._joint(self.estimates(inquiry))).updated(possible)

    def outlook(self, inquiry: Inquiry, estimates: list[Estimate]) -> tuple[Walks, list[np.ndarray]]:
        """The walks that are open, and for each word the share of its doubt that each would resolve."""
        walks = self._problem.atlas[inquiry.state]
        # An action that has worked and sensed nothing would do so again.
        sensed = np.array([action in inquiry.used for action in self._actions])
        pairs = zip(self.evidence.values(), estimates, strict=True)
        return walks, [each.resolved(sensed, walks.senses, estimate.strangeness) for each, estimate in pairs]

    def advise(self, inquiry: Inquiry, word: str) -> str:
        evidence, name = self.evidence[word], inquiry.task.object
        if shortfall := evidence.shortfall():
            return shortfall.advice([word])
        if not any(action in inquiry.observed for action in evidence.revealing()):
            best = evidence.revealing()[0]
            if failed := inquiry.failing_action():
                return f"{best} would reveal {word}, but {failed} kept failing; check that {name} can be handled"
            return f"{best} would reveal {word}, but was not worth its time; a higher `report_reward` would buy it"
        if evidence.estimate(inquiry.scores(word)).strangeness > _STRANGE:
            return f"{name} is unlike the objects that {word} was learned on; `etude explore` on its kind would help"
        return (
            f"{name} lies between the objects that are {word} and those that are not; `etude explore` on more may help"
        )

    def _joint(self, estimates: list[Estimate]) -> np.ndarray:
        pairs = zip(estimates, self.evidence.values(), strict=True)
        return joint([with_lapses(np.array([1 - each.chance, each.chance]), word.lapse) for each, word in pairs])


class CalibratedPlan(EvidencePlan):
    """Values every short walk through the actions, takes the first step of the best, and plans again."""

    def __init__(self, problem: Brief) -> None:
        super().__init__(problem)
        self._promise = np.mean([self._promise_of(each) for each in self.evidence.values()], axis=0)

    def _promise_of(self, evidence: Evidence) -> np.ndarray:
        """How telling each action may be, from 0 to 1. It has the benefit of the doubt until it has been tried."""
        doubt = self._config.assumed_objects / (self._config.assumed_objects + evidence.objects)
        return doubt + (1 - doubt) * np.square(list(evidence.correlations.values()))

    def decide(self, inquiry: Inquiry) -> Ranking:
        estimates, reward = self.estimates(inquiry), self._config.report_reward
        walks, resolved = self.outlook(inquiry, estimates)
        right_now, right_then = 1.0, np.ones(len(walks.seconds))
        for estimate, shares, is_open in zip(estimates, resolved, inquiry.belief.open_words(), strict=True):
            if is_open:
                right_now *= max(estimate.chance, 1 - estimate.chance)
                right_then *= 1 - expected_error(estimate.chance, shares)
        values = reward * (2 * right_then - 1) - walks.seconds
        if inquiry.task.learning:
            recorded = np.array([inquiry.used.get(action, 0) for action in self._actions])
            # Classifiers improve ever more slowly, so the effort that they repay grows more slowly than the stakes.
            values += self._config.curiosity * reward**0.5 * walks.senses @ (self._promise / (1 + recorded) ** 2)
        return Ranking({REPORT: reward * (2 * right_now - 1)} | walks.best_by_first_action(values))


class LookOnlyPlan(EvidencePlan):
    """Takes the quickest action that senses anything from the start, and answers."""

    def decide(self, inquiry: Inquiry) -> Ranking:
        if any(step.attempt.succeeded for step in inquiry.steps):
            return REPORT_NOW
        legal = self._problem.repertoire.legal(inquiry.state)
        return Ranking({name: -action.seconds for name, action in legal.items() if action.senses} or {REPORT: 0.0})
