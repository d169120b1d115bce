"""What the doctor reports."""

from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

from ..jobs import RobotFault
from .link import Steps

T = TypeVar("T")


class Finisher(Protocol):
    """A link, or a robot whose guard needs its heartbeat meanwhile."""

    def finish(self, steps: Steps[T]) -> T: ...


@dataclass(frozen=True)
class Finding:
    name: str
    ok: bool
    detail: str
    remedy: str


def check(runner: Finisher, name: str, steps: Steps[str], remedy: str) -> Finding:
    """Runs steps that say what they found, or else raise `RobotFault`."""
    try:
        return Finding(name, True, runner.finish(steps), remedy)
    except RobotFault as fault:
        return Finding(name, False, str(fault), remedy)


def trouble_of(runner: Finisher, steps: Steps[Any]) -> str | None:
    try:
        runner.finish(steps)
    except RobotFault as fault:
        return str(fault)
    return None
