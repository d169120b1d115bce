"""Why two computers of a ROS graph do not reach each other. Each must resolve the name that the other goes by."""

import os
import socket
from urllib.parse import urlsplit

import rosgraph


def unresolvable(uri: str) -> str | None:
    """Says so if this computer does not know the host of a master's or a node's address."""
    host = urlsplit(uri).hostname
    try:
        socket.getaddrinfo(host, None)
    except (socket.gaierror, UnicodeError):
        return f"this computer cannot resolve the name {host}; add it to /etc/hosts"
    return None


def unheard_by(node: str) -> str:
    """For a node that we hear, but that never connects to what we publish."""
    name = rosgraph.network.get_host_name()
    # ROS_HOSTNAME wins over ROS_IP.
    variable = next((each for each in ("ROS_HOSTNAME", "ROS_IP") if each in os.environ), None)
    remedy = (
        f"{variable} must be this computer's address on the robot's network, with no firewall in between"
        if variable
        else "ROS_IP is not set; set it to this computer's address on the robot's network"
    )
    return f"the node {node} is heard, but does not reach this computer as {name}: {remedy}"
