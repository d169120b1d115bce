"""Questions for the ROS master, which can be asked before this process is a node."""

import difflib
import os
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http.client import HTTPException
from typing import Any
from urllib.parse import urlsplit
from xmlrpc.client import Error, ServerProxy

import rosgraph

from ...robot_config.errors import BadInput
from .network import unresolvable

SIMULATOR = "/etude_sim"
"""The node of `etude sim serve`, less any namespace. Its services and parameters are under this name itself."""
_CALLER = "/etude_enquiry"
_ANSWER_SECONDS = 5.0
_UNREACHABLE = (OSError, HTTPException, Error, rosgraph.MasterException)


@contextmanager
def enquiry() -> Iterator[Any]:
    """The master. XML-RPC has no timeout of its own, and would wait for ever on a robot that is off."""
    before = socket.getdefaulttimeout()
    socket.setdefaulttimeout(_ANSWER_SECONDS)
    try:
        yield rosgraph.Master(_CALLER)
    except ValueError as error:
        raise BadInput(f"ROS_MASTER_URI must be like http://pr2:11311, not {rosgraph.get_master_uri()!r}") from error
    finally:
        socket.setdefaulttimeout(before)


def has_master() -> bool:
    with enquiry() as master:
        return master.is_online()


def require_master() -> None:
    if not has_master():
        uri = rosgraph.get_master_uri()
        remedy = unresolvable(uri) or "set ROS_MASTER_URI, or start `etude sim serve`"
        raise BadInput(f"no ROS master answers at {uri}; {remedy}")
    if any(map(_is_simulator, joint_publishers())):
        keep_to_loopback()


def is_local() -> bool:
    return urlsplit(rosgraph.get_master_uri()).hostname in ("localhost", "127.0.0.1")


def keep_to_loopback() -> None:
    """ROS has no access control, so a simulator on this computer is not opened to the network unless asked."""
    if is_local() and not {"ROS_IP", "ROS_HOSTNAME"} & os.environ.keys():
        os.environ["ROS_IP"] = "127.0.0.1"


def is_simulated(joint_states: str) -> bool:
    return any(map(_is_simulator, live_publishers(joint_states)))


def _is_simulator(node: str) -> bool:
    return node.endswith(SIMULATOR)


def is_alive(node: str) -> bool:
    """The master goes on listing a node that was killed."""
    with enquiry() as master, suppress(*_UNREACHABLE), ServerProxy(master.lookupNode(node)) as proxy:
        return bool(proxy.getPid(_CALLER))
    return False


def live_publishers(topic: str) -> list[str]:
    return [node for node in _publishers(topic) if is_alive(node)]


def joint_publishers() -> list[str]:
    """The live nodes that publish a robot's joints, in any namespace."""
    topics = [topic for topic, type_name in _published_types().items() if type_name == "sensor_msgs/JointState"]
    return [node for topic in topics for node in live_publishers(topic)]


def name_trouble(topic: str) -> str | None:
    """Says so if a topic's publisher goes by a name that this computer cannot resolve."""
    with enquiry() as master, suppress(*_UNREACHABLE):
        for node in _publishers(topic):
            if trouble := unresolvable(master.lookupNode(node)):
                return f"{node} publishes {topic}, but {trouble}"
    return None


def type_trouble(topic: str, wanted: str) -> str | None:
    """Says so if a topic is published with another type, and names the likeliest topic of the right one."""
    types, name = _published_types(), resolve(topic)
    if (found := types.get(name, wanted)) == wanted:
        return None
    others = [other for other, type_name in types.items() if type_name == wanted]
    likeliest = difflib.get_close_matches(name, others, n=1, cutoff=0)
    return f"{topic} is {found}, not {wanted}; " + (f"use {likeliest[0]}" if likeliest else "no topic has that type")


def namesakes(service: str) -> list[str]:
    """The services whose names end as this one's does, in other namespaces."""
    with enquiry() as master:
        services = dict(master.getSystemState()[2])
    ending = "/" + service.rpartition("/")[2]
    return [name for name in services if name.endswith(ending) and name != resolve(service)]


def _publishers(topic: str) -> list[str]:
    with enquiry() as master:
        return dict(master.getSystemState()[0]).get(resolve(topic), [])


def _published_types() -> dict[str, str]:
    with enquiry() as master:
        return dict(master.getPublishedTopics(""))


def resolve(name: str) -> str:
    return rosgraph.names.ns_join(rosgraph.names.get_ros_namespace(), name)
