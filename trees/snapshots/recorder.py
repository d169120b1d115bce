"""The visitor that turns a tree's ticks into records."""

from collections.abc import Callable, Iterable
from typing import Any

from py_trees.behaviour import Behaviour
from py_trees.blackboard import Blackboard
from py_trees.common import Status
from py_trees.visitors import VisitorBase

from ...behaviors.common.leaf import Leaf
from ..control.base import failure_of
from ..control.branching import Cases, Loop
from ..control.recovery import Recover
from .kinds import class_name, kind_of, parents_first
from .writer import Record, RunWriter

MAX_SUMMARY = 240
_MAX_MESSAGE = 2000

_Showing = tuple[Status, str]


class Witness:
    """Adds records of its own to a recording: what the tree's statuses do not tell."""

    def after_success(self, leaf: Behaviour) -> Iterable[Record]:
        """Called at once, before a later leaf of the same tick can overwrite what this one wrote."""
        return ()

    def after_tick(self) -> Iterable[Record]:
        return ()


class Witnesses(Witness):
    """For a run that does more than one kind of work."""

    def __init__(self, *witnesses: Witness) -> None:
        self._witnesses = witnesses

    def after_success(self, leaf: Behaviour) -> Iterable[Record]:
        return (record for witness in self._witnesses for record in witness.after_success(leaf))

    def after_tick(self) -> Iterable[Record]:
        return (record for witness in self._witnesses for record in witness.after_tick())


class Recorder(VisitorBase):
    """Records one tree: its structure, then each tick that changed a status, a feedback or the blackboard.

    A visited node is recorded with the status that it returned. A parent may reset it within the same tick,
    and that shows one tick later, so that no status is lost.
    """

    def __init__(self, writer: RunWriter, root: Behaviour, now: Callable[[], float], witness: Witness) -> None:
        super().__init__()
        self._writer, self._root, self._now, self._witness = writer, root, now, witness
        self._numbers = {node: number for number, node in enumerate(parents_first(root))}
        self._shown: dict[Behaviour, _Showing] = dict.fromkeys(self._numbers, (Status.INVALID, ""))
        self._visits: dict[Behaviour, _Showing] = {}
        self._last_visits: dict[Behaviour, _Showing] = {}
        self._keys: list[str] | None = None
        self._values: dict[str, object] = {}
        self._events: list[Record] = []

    def initialise(self) -> None:
        self._finish_broken_tick()
        if self._keys is None:
            # Nodes register their keys in `setup`, so the first tick is the earliest that these are known.
            nodes = [self._describe(node) for node in self._numbers]
            self._keys = sorted({key for node in nodes for key in node["reads"] + node["writes"]})
            self._writer.write([{"type": "tree", "nodes": nodes}])

    def run(self, behaviour: Behaviour) -> None:
        self._visits[behaviour] = behaviour.status, behaviour.feedback_message
        if behaviour.status == Status.SUCCESS and not behaviour.children:
            self._observe(lambda: self._placed(behaviour, self._witness.after_success(behaviour)))
        elif behaviour.status == Status.FAILURE and _is_fault(behaviour):
            self._events.extend(self._placed(behaviour, [failure(str(failure_of(behaviour)).removesuffix(": "))]))

    def finalise(self) -> None:
        self._writer.ticks += 1
        self._observe(self._witness.after_tick)
        self._write(self._tick)
        self._last_visits, self._visits = self._visits, {}

    def close(self, outcome: str, reason: str = "") -> None:
        """Ends the tree as `succeeded`, `failed` or `interrupted`."""
        self._finish_broken_tick()
        trouble = [] if outcome == "succeeded" else [failure(f"{self._root.name} {outcome}: {reason}")]
        self._write(lambda: [*self._placed(self._root, trouble), {"type": "end", "outcome": outcome, "reason": reason}])

    def _placed(self, node: Behaviour, records: Iterable[Record]) -> Iterable[Record]:
        """Each failure gets the number of the node that met it."""
        return (record | {"node": self._numbers[node]} if record["type"] == "failure" else record for record in records)

    def _finish_broken_tick(self) -> None:
        """py_trees does not finalise a tick that an exception has cut short."""
        if self._visits:
            self.finalise()

    def _observe(self, source: Callable[[], Iterable[Record]]) -> None:
        try:
            self._events.extend(source())
        except Exception as error:
            self._writer.omit(error)

    def _write(self, leading: Callable[[], list[Record]]) -> None:
        """Writes these records, and then the events that have gathered."""
        try:
            stamp = {"tick": self._writer.ticks, "time": round(self._now(), 3)}
            records, self._events = leading() + self._events, []
            self._writer.write({"type": record["type"], **stamp, **record} for record in records)
        except Exception as error:
            self._writer.omit(error)

    def _tick(self) -> list[Record]:
        # Most ticks only poll a running job. One that repeats the last has nothing new to reset either.
        changes, written = self._changes() if self._visits != self._last_visits else [], self._written()
        if not (changes or written):
            return []
        visited, tip = [self._numbers[node] for node in self._visits], self._numbers[self._tip()]
        return [{"type": "tick", "visited": visited, "tip": tip, "changes": changes, "blackboard": written}]

    def _tip(self) -> Behaviour:
        tip = self._root.tip() or self._root
        # Between two rounds a loop already points to the child that comes next, whose status is the last round's.
        if self._root.status == Status.RUNNING and tip not in self._visits:
            return next((node for node in reversed(self._visits) if not node.children), tip)
        return tip

    def _changes(self) -> list[tuple[int, str, str]]:
        changes = []
        for node, number in self._numbers.items():
            status, feedback = showing = self._visits.get(node) or (node.status, node.feedback_message)
            if showing != self._shown[node]:
                self._shown[node] = showing
                changes.append((number, status.name, summary(feedback)))
        return changes

    def _written(self) -> dict[str, str | None]:
        """The keys that hold another object than at the last tick. Values are frozen, so identity is enough."""
        written = {}
        for key in self._keys or ():
            if (value := Blackboard.storage.get(key)) is not self._values.get(key):
                self._values[key] = value
                written[key] = None if value is None else summary(value)
        return written

    def _describe(self, node: Behaviour) -> Record:
        return {
            "name": node.name,
            "class": class_name(node),
            "kind": kind_of(node),
            "memory": bool(getattr(node, "memory", False)),
            "blackbox_level": node.blackbox_level.name,
            "parent": None if node is self._root or node.parent is None else self._numbers[node.parent],
            "reads": sorted({key for client in node.blackboards for key in client.read}),
            "writes": sorted({key for client in node.blackboards for key in client.write | client.exclusive}),
        }


def failure(message: str, cause: str = "fault") -> Record:
    """What "next failure" stops at: a `fault` of the robot or the tree, or a `miss` of the learner."""
    return {"type": "failure", "cause": cause, "message": summary(message, _MAX_MESSAGE)}


def summary(value: Any, longest: int = MAX_SUMMARY) -> str:
    """One short line. An array gives only its shape, and a value that cannot be printed its type."""
    try:
        text = f"array of shape {tuple(value.shape)}" if getattr(value, "shape", None) else str(value)
    except Exception:
        text = type(value).__name__
    text = " ".join(text[: 4 * longest].split())
    return text if len(text) <= longest else text[: longest - 1] + "…"


def _is_fault(failed: Behaviour) -> bool:
    """Whether trouble began at this node. A question answered with no is none, and parents only pass failure on."""
    if isinstance(failed, Loop):
        return failed.failure is not None
    # Among cases and remedies, a leaf that does not apply declines without a reason.
    if isinstance(failed, Leaf) and (failed.reason or isinstance(failed.parent, Cases | Recover)):
        return failed.reason is not None
    return not failed.children and not failed.name.endswith("?")
