"""Records what the robot believed about an object, and why it explored it as it did."""

import math
from collections.abc import Iterator

from py_trees.behaviour import Behaviour

from ...behaviors.attributes.context import ANSWER, INQUIRY, LESSON, RANKING, SEARCH
from ...behaviors.common.leaf import Leaf
from ...trees.snapshots.recorder import Witness, failure
from ...trees.snapshots.writer import Record


class AttributeWitness(Witness):
    def after_success(self, leaf: Behaviour) -> Iterator[Record]:
        if not isinstance(leaf, Leaf):
            return
        if INQUIRY in leaf.writes:
            inquiry = leaf.read(INQUIRY)
            yield {
                "type": "belief",
                "question": str(inquiry.task),
                "after": str(inquiry.steps[-1].attempt) if inquiry.steps else None,
                "probabilities": _rounded(inquiry.belief.marginals()),
            }
        elif RANKING in leaf.writes:
            decision = leaf.read(RANKING)
            yield {"type": "plan", "choice": decision.choice, "values": _rounded(dict(decision.values))}
        elif SEARCH in leaf.writes and not (ANSWER in leaf.writes and leaf.read(INQUIRY).task.learning):
            if finding := leaf.read(SEARCH).finding:
                yield {"type": "answer", "text": str(finding)}
        elif ANSWER in leaf.writes:
            yield {"type": "answer", "text": str(leaf.read(ANSWER))}
        elif LESSON in leaf.writes:
            answer, feedback = leaf.read(ANSWER), leaf.read(LESSON).feedback
            told = [feedback.labels[word] == holds for word, holds in answer.labels.items() if word in feedback.labels]
            wrong = bool(feedback.refuted) or not all(told)
            yield {"type": "feedback", "right": not wrong if wrong or told else None, "text": str(feedback)}
            if wrong:
                yield failure(f"a wrong answer: {answer}", "miss")


def _rounded(values: dict[str, float]) -> dict[str, float]:
    # A planner may rule an option out with minus infinity, which JSON cannot hold.
    return {name: round(float(value), 4) for name, value in values.items() if math.isfinite(value)}
