"""The operator, as the person who says which part a hint meant."""

from dataclasses import dataclass

from ...perception.geometry import Point
from ..jobs import Handle
from ..protocol import Operator


@dataclass(frozen=True)
class OperatorPointer:
    operator: Operator

    def means(self, site: object, place: Point, question: str) -> Handle[bool | Point]:
        return self.operator.ask(question)
