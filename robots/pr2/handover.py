"""Passes the working arm between its stock joint controller and the compliant one. It keeps to Python 3.8.

The stock spawner is of no use here: when it is stopped it stops its controller and starts none, which drops the arm.
"""

from __future__ import annotations

from typing import Any, Mapping

import rospy

from ..anatomy import arm_joints
from ..servo import DAMPING, STIFFNESS
from .messages import service_type

CONTROLLER_TYPE = "robot_mechanism_controllers/JointTrajectoryActionController"
LIST, SWITCH = "pr2_mechanism_msgs/ListControllers", "pr2_mechanism_msgs/SwitchController"
LOAD, UNLOAD = "pr2_mechanism_msgs/LoadController", "pr2_mechanism_msgs/UnloadController"
_LOADING_SERVICES = "load_controller", "unload_controller"


class Handover:
    """Every call blocks, and raises `rospy.ServiceException` if the controller manager is away or refuses."""

    def __init__(self, names: Mapping[str, str], side: str) -> None:
        self._names, self._side = names, side
        self._stock, self._compliant = names["joint_controller"], names["compliant_controller"]

    def install(self) -> None:
        """Loads the compliant controller afresh, since it reads its gains only then. It stays loaded."""
        load, unload = (manager_service(self._names["switch_controller"], name) for name in _LOADING_SERVICES)
        self.release()
        if self._compliant in self.states():
            self._ask(unload, UNLOAD, f"unload {self._compliant}", name=self._compliant)
        rospy.set_param(self._compliant, _parameters(self._side))
        self._ask(load, LOAD, f"load {self._compliant}", name=self._compliant)

    def states(self) -> dict[str, bool]:
        """Whether each loaded controller is running."""
        listed = rospy.ServiceProxy(self._names["list_controllers"], service_type(LIST))()
        return {name: state == "running" for name, state in zip(listed.controllers, listed.state)}

    def make_compliant(self) -> None:
        self._switch(self._compliant, self._stock)

    def make_stiff(self) -> None:
        """The stock controller starts by holding the arm where it is, which ends any push."""
        self._switch(self._stock, self._compliant)

    def release(self) -> None:
        """Takes the arm from the compliant controller, if that has it. Any other controller is left alone."""
        if self.states().get(self._compliant):
            self.make_stiff()

    def _switch(self, start: str, stop: str) -> None:
        """In one call, so that no control cycle has both or neither."""
        running = self.states()
        if start not in running:
            raise rospy.ServiceException(f"the controller {start} is not loaded")
        if running.get(stop) or not running[start]:
            self._ask(
                self._names["switch_controller"],
                SWITCH,
                f"start {start}",
                start_controllers=[] if running[start] else [start],
                stop_controllers=[stop] if running.get(stop) else [],
                strictness=service_type(SWITCH)._request_class.STRICT,
            )

    def _ask(self, service: str, type_name: str, deed: str, **request: Any) -> None:
        if not rospy.ServiceProxy(service, service_type(type_name))(**request).ok:
            raise rospy.ServiceException(f"the controller manager would not {deed}")


def manager_service(switch_controller: str, name: str) -> str:
    """Another service of the same controller manager."""
    manager, slash, _ = switch_controller.rpartition("/")
    return manager + slash + name


def _parameters(side: str) -> dict[str, Any]:
    """There is no integral term, which would wind up against whatever the hand touches."""
    joints = arm_joints(side)
    gains = {joint: {"p": p, "d": d} for joint, p, d in zip(joints, STIFFNESS.tolist(), DAMPING.tolist())}
    return {"type": CONTROLLER_TYPE, "joints": joints, "gains": gains}
