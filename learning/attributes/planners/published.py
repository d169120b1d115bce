"""The planners of Zhang, Sinapov and Zhang (2021): ITRS and its two baselines."""

import numpy as np
from scipy.special import entr

from ....robot_config.attributes import REPORT, ShapingConfig
from .. import pbvi
from ..belief import joint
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

    def likelihood(self, inquiry: Inquiry, action: str, observation: Observation) -> np.ndarray:
        said = 0
        for score in observation.scores.values():
            said = 2 * said + (score > 0)
        return self._confusion[action][:, said]


class ShapedPlan(_ConfusionPlan):
    """Information-theoretic reward shaping: a bonus for a poor classifier, and a charge for a well-practised action."""

    def __init__(self, problem: Brief, shaping: ShapingConfig) -> None:
        super().__init__(problem, shaping.pseudocount)
        attributes, repertoire = len(problem.question), problem.repertoire
        self.moves = {
            name: self._move(name, problem, shaping)
            for state in repertoire.states()
            for name in repertoire.legal(state)
        }
        reports = pbvi.report_vectors(attributes, shaping.report_reward)
        vectors = pbvi.solve(self.moves, reports, shaping.discount, pbvi.belief_points(attributes))
        self._options = {
            state: pbvi.Options({REPORT: reports} | {name: vectors[name] for name in repertoire.legal(state)})
            for state in repertoire.states()
        }

    def _move(self, name: str, problem: Brief, shaping: ShapingConfig) -> pbvi.Move:
        action = problem.repertoire.actions[name]
        likelihood = self._confusion.get(name, np.ones((len(self.prior), 1)))
        entropy = entr(likelihood).sum(axis=1) / np.log(2)
        earned = np.mean([problem.classifiers.experience.earned(name, each) for each in problem.question])
        reward = -action.seconds + shaping.alpha * entropy - shaping.beta * earned / shaping.delta
        return pbvi.Move(action.source, action.target, action.success, reward, likelihood)

    def decide(self, inquiry: Inquiry) -> Ranking:
        return Ranking(self._options[inquiry.state].values(inquiry.belief.probabilities))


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
