"""The node that alone commands the compliant controller. It belongs on the PR2's own computer.

Guarded moves are judged here, at control rate and on the robot's side of the network. A heartbeat that stops relaxes
the arm, and when the node ends or the controller misbehaves, the stock controller gets the arm back.
"""

from __future__ import annotations

import argparse
import signal
import time
from pathlib import Path
from typing import Any, Callable

import actionlib
import numpy as np
import rospy
import yaml

from ..guard import Ending, GuardedMove
from ..kinematics import Chain
from ..servo import ArmState
from . import graph
from .handover import Handover
from .messages import Message, message, message_type, xyz
from .supervisor import InsaneController, Limits, Request, Supervisor

CONTROLLER_STATE = "pr2_controllers_msgs/JointTrajectoryControllerState"
_DEFAULTS = Path(__file__).parents[2] / "robot_config" / "pr2.yaml"


class GuardNode:
    def __init__(self, settings: dict[str, Any]) -> None:
        side = settings["side"]
        names, frames = (
            {key: name.replace("{side}", side) for key, name in settings[section].items()}
            for section in ("names", "frames")
        )
        controller = names["compliant_controller"]
        self._handover = Handover(names, side)
        self._handover.install()
        self._chain = Chain(rospy.get_param(names["description"]), frames["torso"], frames["tool"])
        self._supervisor = supervisor = Supervisor(Limits(**settings["guard"]), self._chain, time.monotonic)
        self._commands = graph.publisher(f"{controller}/command", "trajectory_msgs/JointTrajectory")
        self._goal: Any = None
        self._server = actionlib.ActionServer(
            f"{names['guard']}/move", message_type("etude_msgs/GuardedMoveAction"), self._begin, self._cancel, False
        )
        graph.start_server(self._server)
        self._listen(f"{names['guard']}/heartbeat", "std_msgs/Empty", lambda _: supervisor.beat())
        self._listen(names["motors_halted"], "std_msgs/Bool", lambda halted: supervisor.note_halted(halted.data))
        self._listen(names["pressure"], "pr2_msgs/PressureState", self._note_pressure)
        self._listen(names["accelerometer"], "pr2_msgs/AccelerometerState", self._note_accelerations)
        self._listen(f"{controller}/state", CONTROLLER_STATE, self._control, newest_only=True)
        rospy.set_param(f"{names['guard']}/limits", {**settings["guard"], "side": side})

    def watch(self) -> None:
        with self._server.lock:
            self._supervisor.watch()

    def leave(self) -> None:
        """Hands the arm back before the node ends."""
        with self._server.lock:
            self._supervisor.stop("the guard node was shut down")
        self._hand_back()
        # rospy sends from threads, and would drop the goal's result.
        time.sleep(0.2)

    def _hand_back(self) -> None:
        try:
            self._handover.release()
        except (rospy.ServiceException, OSError) as error:
            rospy.logerr("The compliant controller keeps the arm: %s", error)

    def _listen(self, topic: str, type_name: str, hear: Callable[[Message], None], newest_only: bool = False) -> None:
        def one_at_a_time(received: Message) -> None:
            # The action server holds this lock in its own callbacks, so a second lock could deadlock with it.
            with self._server.lock:
                hear(received)

        graph.subscribe(topic, type_name, one_at_a_time, newest_only)

    def _begin(self, goal: Any) -> None:
        def report(outcome: Ending | str) -> None:
            self._goal = None
            if isinstance(outcome, Ending):
                goal.set_succeeded(message("etude_msgs/GuardedMoveResult", ending=outcome.value))
            elif outcome == "cancelled":
                goal.set_canceled()
            else:
                goal.set_aborted(text=outcome)

        asked = goal.get_goal()
        move = GuardedMove(
            asked.position, asked.speed, asked.max_force, asked.max_pressure, asked.max_acceleration, asked.relative
        )
        goal.set_accepted()
        self._supervisor.begin(Request(move, asked.orientation, report))
        self._goal = goal

    def _cancel(self, goal: Any) -> None:
        if self._goal is not None and goal == self._goal:
            self._supervisor.stop("cancelled")

    def _note_pressure(self, state: Message) -> None:
        self._supervisor.note_pressure(state.header.stamp.to_sec(), state.l_finger_tip + state.r_finger_tip)

    def _note_accelerations(self, state: Message) -> None:
        self._supervisor.note_accelerations(state.header.stamp.to_sec(), list(map(xyz, state.samples)))

    def _control(self, state: Message) -> None:
        actual, desired = state.actual, state.desired
        arm = ArmState(*map(np.array, (actual.positions, actual.velocities, desired.positions, desired.velocities)))
        try:
            waypoints = self._supervisor.step(state.header.stamp.to_sec(), arm, desired.effort)
        except InsaneController as complaint:
            self._hand_back()
            rospy.logerr("The arm was handed back, since %s", complaint)
            return
        points = [
            {"positions": joints.tolist(), "time_from_start": rospy.Duration.from_sec(seconds)}
            for seconds, joints in waypoints
        ]
        # Without a stamp the controller would start each trajectory 10 ms late, and skip cycles in between.
        header = {"stamp": state.header.stamp}
        self._commands.publish(
            message("trajectory_msgs/JointTrajectory", header=header, joint_names=self._chain.names, points=points)
        )


def read_settings(path: str) -> dict[str, Any]:
    """The `pr2` section of Étude's configuration, unchecked: pydantic is not on a PR2. Étude compares the limits."""

    def overlay(base: Any, changes: Any) -> Any:
        if not isinstance(base, dict):
            return changes
        return {**base, **{key: overlay(base.get(key), value) for key, value in (changes or {}).items()}}

    given = yaml.safe_load(Path(path).read_bytes()) if path else None
    return overlay(yaml.safe_load(_DEFAULTS.read_bytes()), (given or {}).get("pr2"))


def main() -> None:
    parser = argparse.ArgumentParser(prog="guard", description=__doc__)
    parser.add_argument("--config", metavar="FILE", default="", help="the YAML file that Étude is given")
    parser.add_argument("--side", choices=["", "l", "r"], default="", help="the working arm, if not the file's")
    arguments = parser.parse_args()
    # A signal is only noted, so that a second one cannot cut `leave` short.
    signals: list[int] = []
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda received, _: signals.append(received))
    try:
        settings = read_settings(arguments.config)
        settings["side"] = arguments.side or settings["side"]
        graph.join("etude_guard", follow_clock=False)
        node = GuardNode(settings)
    except (OSError, yaml.YAMLError, KeyError, TypeError, ValueError, rospy.ServiceException) as error:
        parser.exit(2, "guard: cannot start: {}: {}\n".format(type(error).__name__, " ".join(str(error).split())))
    rospy.on_shutdown(node.leave)
    while not (signals or rospy.is_shutdown()):
        node.watch()
        time.sleep(0.02)
    rospy.signal_shutdown("told to end")


if __name__ == "__main__":
    main()
