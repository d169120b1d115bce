"""Changes another node's dynamic parameters, and puts them back."""

from threading import Lock
from typing import Any

import rospy

from ..jobs import RobotFault
from .link import Link
from .messages import Message, message, service_type

RECONFIGURE = "dynamic_reconfigure/Reconfigure"
_KINDS = {bool: "bools", int: "ints", float: "doubles", str: "strs"}
_CHANGE_SECONDS = 10.0
"""Some changes restart a camera."""


class Settings:
    """The old values are kept on the parameter server, so that the next run restores them if this one is killed."""

    def __init__(self, link: Link, node: str) -> None:
        self._link, self._service = link, f"{node}/set_parameters"
        self._backup = f"/etude_restore{rospy.resolve_name(node)}"
        self._wanted: dict[str, Any] = {}
        self._original: dict[str, Any] = rospy.get_param(self._backup, {})
        self._one_at_a_time = Lock()

    async def change(self, **values: Any) -> dict[str, Any]:
        """All the node's parameters afterwards. It may have clipped a value."""
        self._wanted = self._wanted | values
        return await self._link.offload(self._send, self._service, _CHANGE_SECONDS)

    async def restore(self) -> None:
        if self._wanted or self._original:
            self._wanted = {}
            await self._link.offload(self._put_back, self._service, _CHANGE_SECONDS)

    def _send(self) -> dict[str, Any]:
        # Each call sends the newest wishes, so calls that overtake each other do no harm.
        with self._one_at_a_time:
            wanted = self._wanted
            if new := wanted.keys() - self._original.keys():
                present = self._exchange({})
                if unknown := new - present.keys():
                    raise RobotFault(f"{self._service} has no parameter {min(unknown)}")
                self._original |= {name: present[name] for name in new}
                rospy.set_param(self._backup, self._original)
            return self._exchange({name: type(self._original[name])(value) for name, value in wanted.items()})

    def _put_back(self) -> None:
        with self._one_at_a_time:
            if self._original:
                self._exchange(self._original)
                rospy.delete_param(self._backup)
                self._original = {}

    def _exchange(self, values: dict[str, Any]) -> dict[str, Any]:
        return decode(rospy.ServiceProxy(self._service, service_type(RECONFIGURE))(encode(values)).config)


def encode(values: dict[str, Any]) -> Message:
    lists = {
        field: [{"name": name, "value": value} for name, value in values.items() if type(value) is kind]
        for kind, field in _KINDS.items()
    }
    return message("dynamic_reconfigure/Config", **lists)


def decode(config: Message) -> dict[str, Any]:
    return {parameter.name: parameter.value for field in _KINDS.values() for parameter in getattr(config, field)}
