"""Writes a run as the bag that ROS 1's py_trees_ros logs, and rqt_py_trees replays."""

import struct
from collections.abc import Container
from functools import partial
from pathlib import Path
from typing import Any
from uuid import UUID

import lz4.frame
import numpy as np
from py_trees.behaviour import Behaviour
from rosbags.rosbag1 import Writer
from rosbags.typesys import Stores, get_types_from_msg, get_typestore

from ...trees.snapshots.mirror import Mirror
from ...trees.snapshots.recording import RecordedRun
from ...trees.snapshots.ros1 import DEFINITIONS, behaviour_fields
from .text import printable

TOPIC = "/tree/log/tree"
_TREE = "py_trees_msgs/msg/BehaviourTree"


def write_bag(recording: RecordedRun, path: Path) -> None:
    """One message for each snapshot, on the robot's clock. `path` must not exist."""
    mirror = Mirror(recording.snapshots[0], printable)
    encoder = _TreeEncoder()
    writer = Writer(path)
    writer.set_compression(Writer.CompressionFormat.LZ4)
    # ROS's own decompressor takes only this kind of frame, which is not the one that rosbags writes.
    writer.compressor = partial(lz4.frame.compress, block_linked=False, content_checksum=True, store_size=False)
    with writer:
        connection, nanoseconds = writer.add_connection(TOPIC, _TREE, typestore=encoder.store, latching=1), 0
        for sequence, snapshot in enumerate(recording.snapshots):
            # ROS reads time zero as no time at all, and players find a message by its stamp, so each gets its own.
            nanoseconds = max(round(snapshot.time * 1e9), nanoseconds + 1000)
            mirror.show(snapshot)
            writer.write(connection, nanoseconds, encoder.encode(mirror, sequence, nanoseconds))


class _TreeEncoder:
    """A ROS 1 message is its fields end to end. Few nodes change in a tick, so the others' bytes are used again."""

    def __init__(self) -> None:
        self.store = get_typestore(Stores.ROS1_NOETIC)
        for name, fields in DEFINITIONS.items():
            self.store.register(get_types_from_msg(fields, name.replace("/", "/msg/")))
        self._types: dict[str, Any] = self.store.types
        self._root: Behaviour | None = None
        self._nodes: dict[tuple[object, ...], bytes] = {}

    def encode(self, mirror: Mirror, sequence: int, nanoseconds: int) -> bytes:
        if mirror.root is not self._root:
            self._root, self._nodes = mirror.root, {}
        stamp, visited = self._types["builtin_interfaces/msg/Time"](*divmod(nanoseconds, 10**9)), mirror.visited
        header = self._bytes("std_msgs/msg/Header", seq=sequence, stamp=stamp, frame_id="")
        nodes = [self._node(node, visited) for node in mirror.root.iterate()]
        return b"".join([header, struct.pack("<I", len(nodes)), *nodes])

    def _node(self, node: Behaviour, visited: Container[UUID]) -> bytes:
        showing = node, node.status, node.feedback_message, node.tip(), node.id in visited
        if showing not in self._nodes:
            fields = behaviour_fields(node, visited, self._unique_id)
            self._nodes[showing] = self._bytes("py_trees_msgs/msg/Behaviour", **fields)
        return self._nodes[showing]

    def _unique_id(self, uuid: bytes) -> object:
        return self._types["uuid_msgs/msg/UniqueID"](np.frombuffer(uuid, np.uint8))

    def _bytes(self, type_name: str, **fields: Any) -> bytes:
        return bytes(self.store.serialize_ros1(self._types[type_name](**fields), type_name))
