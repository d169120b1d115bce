"""The operator of a real robot, as the attendant at its table."""

import re
from typing import Protocol

from ...learning.attributes.belief import Answer
from ...learning.attributes.lessons import Feedback, describe
from ...robot_config.errors import BadInput
from ...robot_config.names import canonical
from ...robot_config.table import TableSite
from ..jobs import Job, RobotFault, Routine
from ..protocol import Operator


class Teacher(Operator, Protocol):
    def remarks(self) -> list[str]:
        """What they have said unasked about the object on the table, such as `not soft`. Each is given once."""
        ...


class OperatorAttendant:
    """An operator can fetch any object and judge any word, and so lists none."""

    def __init__(self, operator: Teacher, table: TableSite | None) -> None:
        if table is None:
            raise BadInput(
                "say where the table is in --config: attributes: {table: {spot: [X, Y, Z], heading: DEGREES}}"
            )
        self._operator, self.table = operator, table
        self.objects = self.words = self.attributes = list[str]()

    def place(self, name: str, loss: str | None = None) -> Job[None]:
        async def steps() -> None:
            lost = f"I have lost {name}: it {loss}. " if loss else ""
            if not await self._operator.ask(
                f"{lost}Please stand {name} alone on the table's spot. Are your hands clear?"
            ):
                raise RobotFault(f"the operator did not hand over {name}")

        return Routine(steps())

    def judge(self, answer: Answer) -> Job[Feedback]:
        """Whatever they have remarked since the last answer is about this object too, and overrules a yes or a no."""

        async def steps() -> Feedback:
            question = (
                f"I think {answer.object} is {describe(answer.labels)}. Am I right? (First add any `it is WORD`.)"
            )
            feedback = answer.feedback(right=bool(await self._operator.ask(question)))
            return Feedback({**feedback.labels, **_labels(self._operator.remarks())}, feedback.refuted)

        return Routine(steps())


def _labels(remarks: list[str]) -> dict[str, bool]:
    """The labels in remarks such as `fragile, red and not soft`."""
    phrases = (canonical(part).rstrip(".!") for remark in remarks for part in re.split(r",|\band\b", remark.lower()))
    words = ((phrase.removeprefix("not "), not phrase.startswith("not ")) for phrase in phrases)
    return {word: holds for word, holds in words if word not in ("", "not") and word.isprintable()}
