"""The newest transforms on tf. ROS's tf2 is compiled for the system's Python, which need not be Étude's."""

from typing import NamedTuple

import numpy as np

from .conversions import matrix
from .messages import Message


class _Edge(NamedTuple):
    parent: str
    transform: Message
    stamp: float


class Transforms:
    """Keeps only the newest edge to each frame, since whatever needs two sensors to agree is measured at rest."""

    def __init__(self) -> None:
        self._edges: dict[str, _Edge] = {}

    def hear(self, message: Message, static: bool = False) -> None:
        edges = {}
        for each in message.transforms:
            stamp = 0.0 if static else each.header.stamp.to_sec()
            # Older nodes begin frame names with a slash.
            edges[each.child_frame_id.lstrip("/")] = _Edge(each.header.frame_id.lstrip("/"), each.transform, stamp)
        # One update keeps a lookup in another thread from seeing only half of an arm moved.
        self._edges.update(edges)

    def lookup(self, frame: str, within: str) -> tuple[np.ndarray, float] | None:
        """The frame's pose, and the oldest stamp that it rests on: 0 if it is static. None if no path is known."""
        edges = self._edges.copy()
        own, others = _ancestry(frame, edges), _ancestry(within, edges)
        if own[-1] != others[-1]:
            return None
        up = [edges[name] for name in own if name not in others]
        down = [edges[name] for name in others if name not in own]
        stamp = min((edge.stamp for edge in up + down if edge.stamp), default=0.0)
        return np.linalg.inv(_chained(down)) @ _chained(up), stamp


def _ancestry(frame: str, edges: dict[str, _Edge]) -> list[str]:
    """The frame and its ancestors, as far as the root, or as where a faulty tree loops."""
    names = [frame.lstrip("/")]
    while names[-1] in edges and edges[names[-1]].parent not in names:
        names.append(edges[names[-1]].parent)
    return names


def _chained(edges: list[_Edge]) -> np.ndarray:
    pose = np.eye(4)
    for edge in edges:
        pose = matrix(edge.transform.translation, edge.transform.rotation) @ pose
    return pose
