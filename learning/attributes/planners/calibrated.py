"""Our planner: calibrated evidence, a prior from base rates, and no credit for repeating an action."""

import numpy as np

from ....robot_config.attributes import REPORT
from .. import pbvi
from ..belief import joint
from ..calibration import Evidence, calibrate, discounted
from ..inquiry import REPORT_NOW, Inquiry, Observation, Ranking
from ..routes import expected_seconds, routes_from
from .plan import Brief, Plan

SCORE_BINS = {1: 12, 2: 6, 3: 4}
"""For each number of attributes, how finely the planner foresees a score. Beliefs are updated with the exact one."""


class _EvidencePlan(Plan):
    """Starts from how common each answer has been, and weighs each action's score once."""

    def __init__(self, problem: Brief) -> None:
        repertoire, config = problem.repertoire, problem.config.calibrated
        self._repertoire = repertoire
        self.prior = _base_rates(problem)
        self._routes = {state: routes_from(state, repertoire) for state in repertoire.states()}
        self._evidence: dict[str, list[Evidence]] = {action: [] for action in repertoire.sensing()}
        for attribute in problem.question:
            alone = {action: calibrate(problem.classifiers.of(action, attribute), config) for action in self._evidence}
            for action, evidence in alone.items():
                on_the_way = self._routes[repertoire.start][repertoire.actions[action].source].actions
                earlier = [alone[each] for each in on_the_way if each in alone]
                self._evidence[action].append(discounted(evidence, earlier, config))

    def likelihood(self, inquiry: Inquiry, action: str, observation: Observation) -> np.ndarray:
        # A classifier that is wrong about an object is mostly wrong about it again.
        if action in inquiry.used:
            return np.ones_like(self.prior)
        pairs = zip(self._evidence[action], observation.scores.values(), strict=True)
        return joint([evidence.likelihood(score) for evidence, score in pairs])


def _base_rates(problem: Brief) -> np.ndarray:
    labels = [problem.classifiers.experience.labels(attribute) for attribute in problem.question]
    rates = [(sum(known.values()) + 1) / (len(known) + 2) for known in labels]
    return joint([np.array([1 - rate, rate]) for rate in rates])


class CalibratedPlan(_EvidencePlan):
    """Heads for the unused action whose evidence is worth most beyond the time to reach and run it.

    Planning over every set of used actions would take exponential time. So the plan looks ahead through the
    actions in one fixed order, any of which it may skip, and one backward pass with one backup each solves that.
    """

    def __init__(self, problem: Brief) -> None:
        super().__init__(problem)
        attributes, config = len(problem.question), problem.config.calibrated
        self._curiosity = {action: config.curiosity * self._promise(action, problem) for action in self._evidence}
        points = pbvi.belief_points(attributes)
        reports = pbvi.report_vectors(attributes, config.report_reward)
        vectors: dict[str, np.ndarray] = {}
        for name in reversed(self._order()):
            action = self._repertoire.actions[name]
            onward = [
                later_vectors - route.seconds
                for later, later_vectors in vectors.items()
                if (route := self._routes[action.target].get(self._repertoire.actions[later].source))
            ]
            likelihood = joint([evidence.binned(SCORE_BINS[attributes]) for evidence in self._evidence[name]])
            afterwards = pbvi.prune(np.concatenate([reports, *onward]), points)
            observed = pbvi.back_up(afterwards, likelihood, points)
            vectors[name] = pbvi.prune(observed - expected_seconds(action), points)
        self._options = pbvi.Options({REPORT: reports} | vectors)

    def _promise(self, action: str, problem: Brief) -> float:
        """How telling the action has proved. Until it can be judged, it gets the benefit of the doubt."""
        classifiers = [problem.classifiers.of(action, attribute) for attribute in problem.question]
        if all(each.trained and each.objects.max() + 1 >= problem.config.calibrated.probation for each in classifiers):
            return float(np.mean([evidence.separation for evidence in self._evidence[action]]))
        return problem.config.calibrated.assumed_separation

    def _order(self) -> list[str]:
        """The actions from the start outwards. In a state, those that stay in it lead, then the quickest to tell."""
        states = self._repertoire.states()

        def rank(name: str) -> tuple[int, bool, float]:
            action = self._repertoire.actions[name]
            information = sum(evidence.separation**2 for evidence in self._evidence[name])
            return states.index(action.source), action.target != action.source, -information / action.seconds

        return sorted(self._evidence, key=rank)

    def decide(self, inquiry: Inquiry) -> Ranking:
        goals = self._options.values(inquiry.belief.probabilities)
        values = {REPORT: goals.pop(REPORT)}
        for goal, value in goals.items():
            route = self._routes[inquiry.state].get(self._repertoire.actions[goal].source)
            if route and goal not in inquiry.used:
                first = route.actions[0] if route.actions else goal
                bonus = self._curiosity[goal] if inquiry.task.learning else 0.0
                values[first] = max(values.get(first, -np.inf), value - route.seconds + bonus)
        return Ranking(values)


class LookOnlyPlan(_EvidencePlan):
    """Takes the quickest action that senses anything from the start, and answers."""

    def decide(self, inquiry: Inquiry) -> Ranking:
        if any(step.attempt.succeeded for step in inquiry.steps):
            return REPORT_NOW
        legal = self._repertoire.legal(inquiry.state)
        return Ranking({name: -action.seconds for name, action in legal.items() if action.senses} or {REPORT: 0.0})
