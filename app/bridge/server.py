"""Hands the mirror tree to py_trees_ros, which speaks to the viewer."""

# pyright: reportMissingImports=false
import html
import sys
from contextlib import suppress
from typing import Any

import py_trees_ros
import rclpy
from py_trees.behaviours import Running
from py_trees.visitors import VisitorBase
from rclpy.executors import ExternalShutdownException

from ...trees.snapshots.mirror import Mirror
from ...trees.snapshots.recording import Snapshot
from .feeds import Live, Replay
from .folding import folded_away


class _Bridge(VisitorBase):
    def __init__(self, tree: Any, feed: Live | Replay, most_nodes: int) -> None:
        super().__init__()
        self._tree, self._feed, self._most_nodes = tree, feed, most_nodes
        self._mirror: Mirror | None = None
        self._shown: Snapshot | None = None
        self._is_new = False

    def step(self) -> None:
        snapshot = self._feed.next(watched=bool(self._tree.snapshot_streams))
        self._is_new = snapshot is not self._shown
        self._shown = snapshot
        if snapshot and self._is_new:
            # The viewer inserts every text into its page as HTML.
            self._mirror = self._mirror or Mirror(snapshot, html.escape)
            self._mirror.show(snapshot, folded_away(snapshot, self._most_nodes))
            self._tree.root = self._mirror.root
        self._tree.tick()

    def finalise(self) -> None:
        # py_trees counts only a new status as a change, and the viewer would miss new feedback or a new value.
        self._tree.snapshot_visitor.changed |= self._is_new


def serve(feed: Live | Replay, rate: float, most_nodes: int) -> None:
    """Serves until Ctrl-C."""
    rclpy.init(args=[])
    tree = py_trees_ros.trees.BehaviourTree(Running("Waiting for a run"))
    tree.setup(node_name="etude", visitor=VisitorBase())
    bridge = _Bridge(tree, feed, most_nodes)
    tree.add_visitor(bridge)
    tree.node.create_timer(1 / rate, bridge.step)
    print("Serving /etude/snapshot_streams. Start py-trees-tree-viewer; Ctrl-C ends.", file=sys.stderr)
    try:
        with suppress(KeyboardInterrupt, ExternalShutdownException):
            rclpy.spin(tree.node)
    finally:
        tree.shutdown()
        rclpy.try_shutdown()
