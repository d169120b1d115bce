"""The planners of Zhang, Sinapov and Zhang (2021): ITRS and its two baselines."""

import numpy as np
from scipy.special import entr

from ....robot_config.attributes import REPORT, ShapingConfig
from .. import pbvi
from ..belief import Belief, joint
from ..inquiry import REPORT_NOW, Inquiry, Observation, Ranking
from .plan import Brief, Plan


class _ConfusionPlan(Plan):
    """Starts from even odds, and hears only yes or no from a classifier, as if each were an independent draw."""

    def __init__(self, problem: Brief, pseudocount: float) -> None:
        answers = 2 ** len(problem.question)
        self.prior = np.full(answers, 1 / answers)
        self._confusion = {
            action: joint([problem.classifiers.of(action, each).confusion(pseudocount) for each in problem.question])
            for action in problem.repertoire.sensing()
        }

    def believe(self, inquiry: Inquiry, latest: dict[str, Observation]) -> Belief:
        belief = inquiry.belief
        for action, observation in latest.items():
            said = 0
            for score in observation.scores.values():
                said = 2 * said + (score.value > 0)
            belief = belief.updated(self._confusion[action][:, said])
        return belief


class ShapedPlan(_ConfusionPlan):
    """Information-theoretic reward shaping: a bonus for a poor classifier, and a charge for a well-practised action."""

    def __init__(self, problem: Brief, shaping: ShapingConfig) -> None:
        super().__init__(problem, shaping.pseudocount)
        self._problem, self._shaping = problem, shaping
        self._policies: dict[bool, dict[str, pbvi.Options]] = {}
        if shaping.base_rates:
            labels = [problem.classifiers.experience.labels(word).values() for word in problem.question]
            rates = [(sum(known) + 1) / (len(known) + 2) for known in labels]
            self.prior = joint([np.array([1 - rate, rate]) for rate in rates])

    def moves(self, shaped: bool) -> dict[str, pbvi.Move]:
        repertoire = self._problem.repertoire
        return {name: self._move(name, shaped) for state in repertoire.states() for name in repertoire.legal(state)}

    def _move(self, name: str, shaped: bool) -> pbvi.Move:
        problem, shaping = self._problem, self._shaping
        action = problem.repertoire.actions[name]
        likelihood = self._confusion.get(name, np.ones((len(self.prior), 1)))
        entropy = entr(likelihood).sum(axis=1) / np.log(2)
        earned = np.mean([problem.classifiers.experience.earned(name, each) for each in problem.question])
        bonus = shaping.alpha * entropy - shaping.beta * earned / shaping.delta
        return pbvi.Move(action.source, action.target, action.success, shaped * bonus - action.seconds, likelihood)

    def _solve(self, shaped: bool) -> dict[str, pbvi.Options]:
        attributes, repertoire = len(self._problem.question), self._problem.repertoire
        reports = pbvi.report_vectors(attributes, self._shaping.report_reward)
        vectors = pbvi.solve(self.moves(shaped), reports, self._shaping.discount, pbvi.belief_points(attributes))
        return {
            state: pbvi.Options({REPORT: reports} | {name: vectors[name] for name in repertoire.legal(state)})
            for state in repertoire.states()
        }

    def decide(self, inquiry: Inquiry) -> Ranking:
        shaped = inquiry.task.learning or self._shaping.always_shaped
        if shaped not in self._policies:
            self._policies[shaped] = self._solve(shaped)
        return Ranking(self._policies[shaped][inquiry.state].values(inquiry.belief.probabilities))


class RandomPlan(_ConfusionPlan):
    """Takes legal actions at random until its time is spent."""

    def __init__(self, problem: Brief) -> None:
        super().__init__(problem, problem.config.itrs.pseudocount)
        self._problem = problem

    def decide(self, inquiry: Inquiry) -> Ranking:
        legal = self._problem.repertoire.legal(inquiry.state)
        if not legal or inquiry.seconds > self._problem.config.random_seconds:
            return REPORT_NOW
        return Ranking({name: self._problem.rng.random() for name in legal})
