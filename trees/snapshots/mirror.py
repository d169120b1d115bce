"""A real py_trees tree that shows a recording, so that any tool made for py_trees can draw it."""

from collections import Counter
from collections.abc import Callable, Container, Iterator
from functools import cache
from typing import Any

from py_trees.behaviour import Behaviour
from py_trees.blackboard import Blackboard
from py_trees.common import Access, ParallelPolicy, Status

from .kinds import KINDS
from .recording import Node, Snapshot, Tree


class _Reflection(Behaviour):
    """Takes the place of a node's own logic: a tick changes nothing, and visits what the recorded tick visited."""

    replayed: tuple[Behaviour, ...] = ()
    recorded_tip: Behaviour | None = None

    def update(self) -> Status:
        return self.status

    def tick(self) -> Iterator[Behaviour]:
        yield from self.replayed

    def tip(self) -> Behaviour | None:
        return self.recorded_tip or (super().tip() if self.children else Behaviour.tip(self))


@cache
def _reflection_class(path: str, kind: str) -> type:
    """Viewers show a node's class, and choose its colour by the py_trees class that it derives from.

    Each is made once, since `isinstance` on a behaviour slows with every subclass that there is.
    """
    module, _, name = path.rpartition(".")
    return type(name, (_Reflection, KINDS[kind]), {"__module__": module})


class Mirror:
    """`root` shows the snapshot last given, and is replaced when the run goes on to another tree.

    Every recorded text passes through `escape`, which makes it harmless wherever the tree is drawn.
    """

    def __init__(self, snapshot: Snapshot, escape: Callable[[str], str] = str) -> None:
        self._escape = escape
        self._tree: Tree | None = None
        self._nodes: list[Any] = []
        self.root: Any = None
        self.show(snapshot)

    @property
    def visited(self) -> dict[Any, Status]:
        """By node id, as py_trees' own SnapshotVisitor has it."""
        return {node.id: node.status for node in self.root.tick()}

    def show(self, snapshot: Snapshot, hidden: Container[int] = ()) -> None:
        """Leaves out the `hidden` nodes. A name then says how many children a node lacks, and if it has ancestors."""
        if snapshot.tree is not self._tree:
            self._build(snapshot.tree)
        nodes = self._nodes
        lacking = Counter(node.parent for number, node in enumerate(snapshot.tree.nodes) if number in hidden)
        for number, (node, recorded) in enumerate(zip(nodes, snapshot.tree.nodes, strict=True)):
            node.name = self._escape(recorded.name) + (f" (+{lacking[number]})" if lacking[number] else "")
            node.status, feedback = snapshot.showing(number)
            node.feedback_message = self._escape(feedback)
            node.parent, node.children, node.recorded_tip, node.current_child = None, [], None, None
            if number in hidden:
                continue
            if recorded.parent is None or recorded.parent in hidden:
                self.root = node
                node.name = ("../" if number else "") + node.name
            else:
                node.parent = nodes[recorded.parent]
                node.parent.children.append(node)
                node.parent.decorated = node
                if node.status != Status.INVALID:
                    node.parent.current_child = node
        self.root.replayed = tuple(nodes[number] for number in snapshot.visited)
        self._lead_to(nodes[snapshot.tip])
        self._fill_blackboard(snapshot)

    def _lead_to(self, tip: Any) -> None:
        node: Any = tip
        while node is not None:
            node.recorded_tip, parent = tip, node.parent
            if parent is not None:
                parent.current_child = node
            node = parent

    def _fill_blackboard(self, snapshot: Snapshot) -> None:
        values = snapshot.blackboard()
        for key in snapshot.tree.writes:
            if key in values:
                Blackboard.storage[self._escape(key)] = self._escape(values[key])
            else:
                Blackboard.storage.pop(self._escape(key), None)

    def _build(self, tree: Tree) -> None:
        for node in self._nodes:
            for client in node.blackboards:
                client.unregister(clear=True)
        self._tree, self._nodes = tree, [self._reflect(node) for node in tree.nodes]

    def _reflect(self, recorded: Node) -> Behaviour:
        node: Any = object.__new__(_reflection_class(self._escape(recorded.class_name), recorded.kind))
        # Each kind's own constructor asks for children and policies, which only a tree that really ticks needs.
        Behaviour.__init__(node, self._escape(recorded.name))
        node.memory, node.policy, node.decorated = recorded.memory, ParallelPolicy.Base(), node
        node.blackbox_level = recorded.blackbox_level
        if recorded.reads or recorded.writes:
            client = node.attach_blackboard_client()
            for access, keys in ((Access.READ, recorded.reads), (Access.WRITE, recorded.writes)):
                for key in keys:
                    client.register_key(self._escape(key), access)
        return node
