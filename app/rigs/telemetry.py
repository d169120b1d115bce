"""Shows a running tree to ROS's tools: rqt_py_trees, rostopic and RViz."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import numpy as np
from py_trees import display
from py_trees.behaviour import Behaviour
from py_trees.common import Status
from py_trees.visitors import SnapshotVisitor

from ...behaviors.common.leaf import Leaf
from ...behaviors.sites.context import DECISION, PERCEPT, SITE, STANCE
from ...behaviors.sites.learner import QuerySvm
from ...learning.locations.learner import Decision
from ...learning.site import Site
from ...perception.view import View
from ...robot_config.pr2 import FramesConfig
from ...robots.pr2 import markers
from ...robots.pr2.link import Link, in_background
from ...robots.pr2.messages import message, message_type
from ...trees.snapshots.ros1 import DEFINITIONS, behaviour_fields
from ..display.pictures import draw_decision

_COLOUR_CODES = re.compile(r"\x1b\[[0-9;]*m")
_TOPICS = {
    "~log/tree": "py_trees_msgs/BehaviourTree",
    "~tip": "py_trees_msgs/Behaviour",
    "~ascii/snapshot": "std_msgs/String",
    "~overlay": "sensor_msgs/Image",
    "~markers": "visualization_msgs/MarkerArray",
}


class Telemetry:
    """Latched topics. Those of the tree are the ones that py_trees_ros had in ROS 1."""

    def __init__(self, link: Link, frames: FramesConfig, warn: Callable[[str], None]) -> None:
        for name, definition in DEFINITIONS.items():
            message_type(name, definition)
        self._link, self._frames, self._warn = link, frames, warn
        self._publishers = {topic: link.publisher(topic, kind, latch=True) for topic, kind in _TOPICS.items()}
        self._markers: dict[str, list[dict[str, Any]]] = {}
        self._has_warned = False

    @contextmanager
    def harmlessly(self) -> Iterator[None]:
        """Being watched must never end a run."""
        try:
            yield
        except Exception as error:
            if not self._has_warned:
                self._has_warned = True
                self._warn(f"a ROS topic is missing a detail: {type(error).__name__}: {error}")

    def show_tree(self, root: Behaviour, visited: dict[Any, Status], previously: dict[Any, Status]) -> None:
        unique_id = message_type("uuid_msgs/UniqueID")
        describe = partial(behaviour_fields, visited=visited, unique_id=unique_id)
        behaviour = message_type("py_trees_msgs/Behaviour")
        behaviours = [behaviour(**describe(node)) for node in root.iterate()]
        self._send("~log/tree", header={"stamp": self._link.stamp()}, behaviours=behaviours)
        self._send("~tip", **describe(root.tip() or root))
        drawing = display.ascii_tree(root, visited=visited, previously_visited=previously)
        self._send("~ascii/snapshot", data=_COLOUR_CODES.sub("", drawing))

    def show_site(self, site: Site) -> None:
        self._markers = {"site": markers.site_markers(site, self._frames.map)}
        self._send_markers()

    def show_decision(self, view: View, decision: Decision, site_frame: np.ndarray) -> None:
        """`site_frame` is on the map."""
        self._markers["decision"] = markers.decision_markers(decision, site_frame, self._frames.map)
        self._send_markers()
        in_background(partial(self._send_overlay, view, decision))

    def _send_overlay(self, view: View, decision: Decision) -> None:
        with self.harmlessly():
            pixels = draw_decision(view, decision)
            size = {"height": pixels.shape[0], "width": pixels.shape[1], "step": pixels.strides[0]}
            self._send("~overlay", header={"stamp": self._link.stamp()}, encoding="rgb8", data=pixels.tobytes(), **size)

    def _send_markers(self) -> None:
        self._send(
            "~markers", markers=[markers.CLEAR, *(marker for group in self._markers.values() for marker in group)]
        )

    def _send(self, topic: str, /, **fields: Any) -> None:
        self._publishers[topic].publish(message(_TOPICS[topic], **fields))


class TreeTelemetry(SnapshotVisitor):
    """Publishes one tree whenever a tick has changed it."""

    def __init__(self, telemetry: Telemetry, root: Behaviour) -> None:
        super().__init__()
        self._telemetry, self._root, self._site = telemetry, root, None

    def run(self, behaviour: Behaviour) -> None:
        super().run(behaviour)
        with self._telemetry.harmlessly():
            if isinstance(behaviour, Leaf) and SITE in behaviour.reads and behaviour.read(SITE) != self._site:
                self._site = behaviour.read(SITE)
                self._telemetry.show_site(self._site)
            if isinstance(behaviour, Leaf) and STANCE in behaviour.reads:
                self._stance = behaviour.read(STANCE)
            if isinstance(behaviour, QuerySvm) and behaviour.status == Status.SUCCESS:
                site_frame = behaviour.context.robot.base_pose().matrix() @ self._stance.matrix
                self._telemetry.show_decision(behaviour.read(PERCEPT).view, behaviour.read(DECISION), site_frame)

    def finalise(self) -> None:
        if self.changed:
            with self._telemetry.harmlessly():
                self._telemetry.show_tree(self._root, self.visited, self.previously_visited)
