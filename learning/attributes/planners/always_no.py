"""The planner to beat: most attributes are false of most objects."""

import numpy as np

from ..belief import Belief
from ..inquiry import REPORT_NOW, Inquiry, Observation, Ranking
from .plan import Brief, Plan


class AlwaysNoPlan(Plan):
    """Is certain from the start that no attribute holds."""

    def __init__(self, problem: Brief) -> None:
        self.prior = np.eye(2 ** len(problem.question))[0]

    def decide(self, inquiry: Inquiry) -> Ranking:
        return REPORT_NOW

    def believe(self, inquiry: Inquiry, latest: dict[str, Observation]) -> Belief:
        return inquiry.belief
