"""Reads a run's stream, finished or still growing, and gives the tree's state at any of its ticks."""

import json
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from operator import attrgetter, itemgetter
from typing import Any, NamedTuple

from py_trees.common import BlackBoxLevel, Status

from ...robot_config.errors import BadInput
from .kinds import KINDS
from .run_folder import FORMAT_VERSION, RunFolder
from .writer import Record

MAX_STREAM_BYTES = 400_000_000
MAX_DEPTH = 100
_MAX_TIME = 1e11

Track = Callable[[list[Record]], Iterable[Record]]
"""Hands out records for slow work, and may show a progress bar meanwhile."""


class Node(NamedTuple):
    name: str
    class_name: str
    kind: str
    memory: bool
    parent: int | None
    reads: list[str]
    writes: list[str]
    depth: int
    blackbox_level: BlackBoxLevel


@dataclass(eq=False)
class Tree:
    """One tree of a run. Each node and key has its own list of changes, so any state is a few bisections away."""

    nodes: list[Node]
    """Parents before their children."""
    changes: dict[int, list[tuple[int, Status, str]]] = field(default_factory=lambda: defaultdict(list))
    writes: dict[str, list[tuple[int, str | None]]] = field(default_factory=lambda: defaultdict(list))


class Snapshot(NamedTuple):
    """A tick that changed something."""

    tick: int
    time: float
    tree: Tree
    tip: int
    visited: list[int]

    def showing(self, node: int) -> tuple[Status, str]:
        """The node's status and feedback."""
        change = _latest(self.tree.changes[node], self.tick)
        return change[1:] if change else (Status.INVALID, "")

    def blackboard(self) -> dict[str, str]:
        latest = {key: _latest(writes, self.tick) for key, writes in self.tree.writes.items()}
        return {key: write[1] for key, write in latest.items() if write and write[1] is not None}


class RecordedRun:
    def __init__(self, folder: RunFolder) -> None:
        self.folder = folder
        self.header: Record = {}
        self.snapshots: list[Snapshot] = []
        self.events: list[Record] = []
        """Every other record, in order."""
        self._tree: Tree | None = None
        self._offset = self._lines = 0
        self.refresh()

    def refresh(self) -> None:
        """Takes in the lines that have been completed since the last call."""
        lines = read_lines(self.folder, self._offset)
        self._offset += len(lines)
        for line in lines.splitlines():
            self._lines += 1
            try:
                if line.strip():
                    self._take(json.loads(line))
            except (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError):
                problem = "is damaged" if self.header else "is not the start of a run"
                raise BadInput(f"{self.folder.stream}: line {self._lines} {problem}") from None

    def index_at_tick(self, tick: int) -> int:
        """The snapshot that holds at this tick."""
        return max(bisect_right(self.snapshots, tick, key=attrgetter("tick")) - 1, 0)

    def index_of(self, tick: int) -> int:
        """As `index_at_tick`, for a tick that a user names."""
        if not 1 <= tick <= self.last_tick:
            raise BadInput(f"there is no tick {tick}; this run's go from 1 to {self.last_tick}")
        return self.index_at_tick(tick)

    def index_at_time(self, time: float) -> int:
        return max(bisect_right(self.snapshots, time, key=attrgetter("time")) - 1, 0)

    def of_type(self, kind: str) -> list[Record]:
        return [event for event in self.events if event["type"] == kind]

    @property
    def last_tick(self) -> int:
        return max([snapshot.tick for snapshot in self.snapshots[-1:]] + [e["tick"] for e in self.events[-1:]] + [0])

    def _take(self, record: Record) -> None:
        if not self.header:
            self._take_header(record)
        elif record["type"] == "tree":
            self._tree = _tree(record["nodes"])
        elif record["type"] == "tick":
            self._take_tick(record)
        else:
            self.events.append({**record, "tick": int(record["tick"])})

    def _take_header(self, record: Record) -> None:
        if record["type"] != "run":
            raise ValueError
        if record["format"] > FORMAT_VERSION:
            raise BadInput(
                f"{self.folder.stream}: its format {record['format']} is newer than this Étude's {FORMAT_VERSION};"
                " upgrade Étude"
            )
        self.header = record

    def _take_tick(self, record: Record) -> None:
        tree, tick, time = self._tree, int(record["tick"]), float(record["time"])
        if tree is None or not abs(time) < _MAX_TIME or (self.snapshots and tick <= self.snapshots[-1].tick):
            raise ValueError
        known = range(len(tree.nodes))
        for node, status, feedback in record["changes"]:
            tree.changes[known.index(node)].append((tick, Status[status], str(feedback)))
        for key, value in record["blackboard"].items():
            tree.writes[key].append((tick, None if value is None else str(value)))
        # A robot's clock can be set back, and seeking needs times that never fall.
        time = max(time, self.snapshots[-1].time) if self.snapshots else time
        self.snapshots.append(
            Snapshot(tick, time, tree, known.index(record["tip"]), list(map(known.index, record["visited"])))
        )


def read_lines(folder: RunFolder, offset: int = 0) -> bytes:
    """The stream's whole lines from this byte on. A last line with no newline is being written, or was cut off."""
    try:
        if folder.stream.stat().st_size > MAX_STREAM_BYTES:
            raise BadInput(f"{folder.stream} is larger than the limit of {MAX_STREAM_BYTES // 10**6} MB for a run")
        with folder.stream.open("rb") as stream:
            stream.seek(offset)
            content = stream.read()
    except OSError as error:
        raise BadInput(f"cannot read {folder.stream}: {error.strerror}") from error
    return content[: content.rfind(b"\n") + 1]


def open_recording(folder: RunFolder) -> RecordedRun:
    """A run that has something to show."""
    recording = RecordedRun(folder)
    if not recording.snapshots:
        raise BadInput(f"{folder.stream} holds no tick of a tree")
    return recording


def _tree(described: list[Record]) -> Tree:
    nodes: list[Node] = []
    for node in described:
        parent = range(len(nodes)).index(node["parent"]) if nodes else None
        depth = 0 if parent is None else nodes[parent].depth + 1
        if node["kind"] not in KINDS or depth > MAX_DEPTH:
            raise ValueError
        names = str(node["name"]), str(node["class"]), node["kind"]
        ports = list(map(str, node["reads"])), list(map(str, node["writes"]))
        level = BlackBoxLevel[node.get("blackbox_level", "NOT_A_BLACKBOX")]
        nodes.append(Node(*names, bool(node["memory"]), parent, *ports, depth, level))
    return Tree(nodes)


def _latest(changes: list[Any], tick: int) -> Any:
    position = bisect_right(changes, tick, key=itemgetter(0))
    return changes[position - 1] if position else None
