"""The person beside the simulated PR2, who can be asked to do what no robot interface does."""

import json
from typing import Any

import numpy as np
import rospy

from ....robot_config.table import TableSite
from ...jobs import completion
from ...sim.attendant import SimAttendant
from ...sim.hardware import SimHardware
from ...sim.person import point_at
from ..master import SIMULATOR
from ..messages import Message
from .desk import Desk


class Bystander:
    def __init__(self, hardware: SimHardware, desk: Desk, seed: int, hint_error: float) -> None:
        self._hardware, self._seed, self._hint_error = hardware, seed, hint_error
        rospy.set_param(f"{SIMULATOR}/charging_pose", list(hardware.world.room.start))
        desk.offer_service(f"{SIMULATOR}/point_at", "etude_msgs/PointAt", self._point_at)
        desk.offer_service(f"{SIMULATOR}/run_stop", "std_srvs/SetBool", self._run_stop)
        desk.offer_service(f"{SIMULATOR}/plug_in", "std_srvs/SetBool", self._plug_in)
        desk.offer_service(f"{SIMULATOR}/network_cable", "std_srvs/SetBool", self._connect_network)
        desk.offer_service(f"{SIMULATOR}/truth", "std_srvs/Trigger", self._truth)
        rospy.set_param(
            f"{SIMULATOR}/attendant", _attend(SimAttendant(hardware, seed), desk) if hardware.world.room.table else {}
        )

    async def _point_at(self, request: Message) -> dict[str, Any]:
        """Answers with the mechanisms that there are."""
        names = list(self._hardware.world.room.mechanisms)
        if request.mechanism in names:
            point_at(self._hardware, request.mechanism, self._hint_error, self._seed)
        return {"mechanisms": names}

    async def _run_stop(self, request: Message) -> dict[str, Any]:
        self._hardware.halted = request.data
        return {"success": True}

    async def _plug_in(self, request: Message) -> dict[str, Any]:
        self._hardware.cable_in = request.data
        return {"success": True}

    async def _connect_network(self, request: Message) -> dict[str, Any]:
        self._hardware.network_cable_in = request.data
        return {"success": True}

    async def _truth(self, _: Message) -> dict[str, Any]:
        """For people and tests. The driver never asks."""
        hardware = self._hardware
        truth = {
            "states": hardware.world.states(),
            "base": hardware.world.base,
            "hand": hardware.tool_pose()[:3, 3].tolist(),
            "gap": hardware.hand().gap,
            "force": float(np.linalg.norm(hardware.world.contact_force())),
            "object": hardware.world.item and hardware.world.item_pose().tolist(),
            "compliant": hardware.compliant,
        }
        return {"success": True, "message": json.dumps(truth)}


def _attend(attendant: SimAttendant, desk: Desk) -> dict[str, Any]:
    """Offers the attendant's services, and returns what a client must know to ask for them."""

    async def hand_over(request: Message) -> dict[str, Any]:
        if request.object in attendant.items:
            await completion(attendant.place(request.object))
        return {}

    async def judge(request: Message) -> dict[str, Any]:
        item, said = attendant.items.get(request.object), zip(request.words, request.said, strict=False)
        return {"right": item is not None and set(said) <= item.labels().items()}

    desk.offer_service(f"{SIMULATOR}/hand_over", "etude_msgs/HandOver", hand_over)
    desk.offer_service(f"{SIMULATOR}/judge", "etude_msgs/Judge", judge)
    table = attendant.table.model_dump(mode="json", include=set(TableSite.model_fields), exclude_none=True)
    return {"table": table, "objects": attendant.objects, "words": attendant.words, "attributes": attendant.attributes}
