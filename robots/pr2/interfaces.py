"""The doctor's checks that each topic, action and service is there, with the right type and rate."""

import socket
from io import BytesIO

import rosgraph
import rospy

from ...robot_config.pr2 import Pr2Config
from ..anatomy import TORSO
from . import master, needs
from .actions import Action
from .findings import Finding, trouble_of
from .link import Link
from .messages import Message, service_type
from .needs import Need

_LISTEN_SECONDS = 2.0


class Listener:
    """Measures a topic's rate by its stamps, and the age of its messages on arrival."""

    def __init__(self, link: Link, need: Need) -> None:
        self._link, self._need = link, need
        self.last: Message = None
        self.senders: set[str] = set()
        self._stamps: list[float] = []
        self.ages: list[float] = []
        link.subscribe(need.name, need.type, self._hear, newest_only=False)

    def has_enough(self) -> bool:
        if not self._need.rate:
            return self.last is not None
        return bool(self._stamps) and self._stamps[-1] - self._stamps[0] >= _LISTEN_SECONDS

    def rate(self) -> float:
        stamps = self._stamps[:]
        return (len(stamps) - 1) / (stamps[-1] - stamps[0]) if stamps and stamps[-1] > stamps[0] else 0.0

    def trouble(self) -> str | None:
        if self.last is None:
            return "silent, or its md5 sum differs"
        return f"{self.rate():.1f} Hz, under {self._need.rate:g}" if self.rate() < self._need.rate else None

    def _hear(self, received: Message) -> None:
        # A node that publishes some other joints says nothing of the robot's rate or clock.
        if self._need.type == "sensor_msgs/JointState" and TORSO not in received.name:
            return
        self.last = received
        self.senders.add(received._connection_header["callerid"])
        if self._need.rate:
            self._stamps.append(received.header.stamp.to_sec())
            self.ages.append(self._link.stamp().to_sec() - self._stamps[-1])


def check_interfaces(link: Link, config: Pr2Config) -> tuple[list[Finding], dict[str, Listener]]:
    """The findings, and by its name each topic that was heard."""
    mistyped = {need: master.type_trouble(need.name, need.type) for need in needs.topics(config)}
    listeners = {need: Listener(link, need) for need, trouble in mistyped.items() if not trouble}
    clients = {need: Action(link, need.name, need.type) for need in needs.actions(config)}
    # Each has had the whole time to connect, so a robot that is off costs one wait and not one apiece.
    trouble_of(link, link.until(lambda: all(client.is_alive() for client in clients.values()), ""))
    trouble_of(link, link.until(lambda: all(listener.has_enough() for listener in listeners.values()), ""))
    findings = [_topic_finding(need, trouble, listeners.get(need)) for need, trouble in mistyped.items()]
    findings += [_action_finding(need, client) for need, client in clients.items()]
    findings += [_finding(need, _service_trouble(need)) for need in needs.services(config)]
    findings += [
        _finding(need, trouble)
        for need in needs.camera_topics(config)
        if (trouble := master.type_trouble(need.name, need.type))
    ]
    return findings, {need.name: listener for need, listener in listeners.items() if listener.last}


def _finding(need: Need, trouble: str | None, note: str = "") -> Finding:
    return Finding(need.name, trouble is None, trouble or need.type + note, need.remedy)


def _topic_finding(need: Need, type_trouble: str | None, listener: Listener | None) -> Finding:
    if listener is None:
        return _finding(need, type_trouble)
    if listener.last is None and (trouble := master.name_trouble(need.name)):
        return Finding(need.name, False, trouble, needs.NETWORK)
    return _finding(need, listener.trouble(), f", {listener.rate():.0f} Hz" if need.rate else "")


def _action_finding(need: Need, client: Action) -> Finding:
    if trouble := master.type_trouble(f"{need.name}/result", f"{need.type}ActionResult"):
        return _finding(need, trouble)
    if trouble := client.trouble() if client.is_heard() else master.name_trouble(f"{need.name}/status"):
        return Finding(need.name, False, trouble, needs.NETWORK)
    return _finding(need, None if client.is_heard() else "no server")


def _service_trouble(need: Need) -> str | None:
    """Asks the server for its header, as `rosservice type` does, which calls nothing."""
    name = rospy.resolve_name(need.name)
    try:
        with (
            master.enquiry() as registry,
            socket.create_connection(rospy.parse_rosrpc_uri(registry.lookupService(name))) as line,
        ):
            probe = {"probe": "1", "md5sum": "*", "callerid": rospy.get_name(), "service": name}
            rosgraph.network.write_ros_handshake_header(line, probe)
            header = rosgraph.network.read_ros_handshake_header(line, BytesIO(), 2048)
    except socket.gaierror:
        return "this computer cannot resolve its server's name"
    except (OSError, rosgraph.MasterException, rosgraph.network.ROSHandshakeException):
        others = master.namesakes(need.name)
        return f"no server, though there is {others[0]}" if len(others) == 1 else "no server"
    return None if header.get("md5sum") == service_type(need.type)._md5sum else f"is not the known {need.type}"
