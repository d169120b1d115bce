"""A run's snapshots as text for a terminal."""

from bisect import bisect_left, bisect_right
from datetime import timedelta
from operator import itemgetter
from typing import Any

from py_trees.common import Status
from py_trees.display import unicode_tree
from rich.text import Text

from ...trees.snapshots.mirror import Mirror
from ...trees.snapshots.recording import RecordedRun

TIP = "◀ tip"


def printable(text: object) -> str:
    """Without the control characters by which a recorded name could take over a terminal."""
    text = str(text)
    return text if text.isprintable() else "".join(each if each.isprintable() else "�" for each in text)


class Narrator:
    """Describes a recording's snapshots, which it takes by index."""

    def __init__(self, recording: RecordedRun) -> None:
        self._recording, self._snapshots = recording, recording.snapshots
        self._mirror = Mirror(self._snapshots[0], printable)
        self.failures = [
            (recording.index_at_tick(failure["tick"]), printable(failure.get("message")))
            for failure in recording.of_type("failure")
        ]
        """The index of each failure's snapshot, with its message."""

    def heading(self, index: int) -> str:
        snapshot = self._snapshots[index]
        elapsed = timedelta(seconds=int(snapshot.time - self._snapshots[0].time))
        return f"tick {snapshot.tick} of {self._recording.last_tick}, {elapsed}"

    def line(self, index: int) -> str:
        """The site, what each leaf did in this tick, and any failure."""
        snapshot, steps = self._snapshots[index], []
        for node in self._newsworthy(index):
            status, feedback = snapshot.showing(node)
            steps.append(f"{snapshot.tree.nodes[node].name} [{status.name}] {feedback}".rstrip())
        # A site's summary is its name, and then its skill in brackets.
        sites = [value.rsplit(" (", 1)[0] for key, value in snapshot.blackboard().items() if key.endswith("/site")]
        failures = [f"✕ {text}" for text in self.failures_at(index)]
        return printable("  ".join([self.heading(index), *sites, " → ".join(steps), *failures]))

    def tree(self, index: int, fold_idle: bool) -> list[Text]:
        """py_trees' own drawing of the mirror, a line for each node. The tip's line is marked."""
        self._mirror.show(self._snapshots[index])
        root, tip = self._mirror.root, self._mirror.root.tip()
        if tip is not None:
            tip.feedback_message = f"{tip.feedback_message} {TIP}".lstrip()
        started = {node.id: node.status for node in root.iterate() if node.status != Status.INVALID}
        drawing = unicode_tree(root, show_only_visited=fold_idle, visited=started | self._mirror.visited)
        return [Text.from_ansi(line) for line in drawing.splitlines() if line.strip() != "..."]

    def notes(self, index: int) -> list[Text]:
        """The blackboard, and any failure."""
        values = sorted(self._snapshots[index].blackboard().items())
        return [
            *(Text.assemble((printable(key), "cyan"), ": ", printable(value)) for key, value in values),
            *(Text(f"✕ {message}", style="red") for message in self.failures_at(index)),
        ]

    def failures_at(self, index: int) -> list[str]:
        first, end = (search(self.failures, index, key=itemgetter(0)) for search in (bisect_left, bisect_right))
        return [message for _, message in self.failures[first:end]]

    def as_json(self, index: int) -> dict[str, Any]:
        snapshot = self._snapshots[index]
        nodes = []
        for number, node in enumerate(snapshot.tree.nodes):
            status, feedback = snapshot.showing(number)
            nodes.append({"name": node.name, "parent": node.parent, "status": status.name, "feedback": feedback})
        return {
            "tick": snapshot.tick,
            "time": snapshot.time,
            "tip": snapshot.tip,
            "nodes": nodes,
            "blackboard": snapshot.blackboard(),
            "failures": self.failures_at(index),
        }

    def _newsworthy(self, index: int) -> list[int]:
        """The tip and the leaves that were ticked, but for guards that only said the same as at the last snapshot."""
        snapshot, last = self._snapshots[index], self._snapshots[index - 1]
        repeated = set(last.visited) if index and last.tree is snapshot.tree else set()
        parents = {node.parent for node in snapshot.tree.nodes}
        leaves = (node for node in snapshot.visited if node not in parents)
        news = [node for node in leaves if node not in repeated or last.showing(node) != snapshot.showing(node)]
        return news if snapshot.tip in news else [*news, snapshot.tip]
