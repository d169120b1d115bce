"""An actionlib client whose every goal has a deadline and a liveness check."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import actionlib
import rospy

from ..jobs import Reason, RobotFault
from .link import Link
from .messages import Message, message, message_type
from .network import unheard_by


class Reply(NamedTuple):
    status: int
    explanation: str
    result: Message

    @property
    def succeeded(self) -> bool:
        return self.status == actionlib.GoalStatus.SUCCEEDED

    @property
    def aborted(self) -> bool:
        return self.status == actionlib.GoalStatus.ABORTED


class Action:
    def __init__(self, link: Link, name: str, type_name: str) -> None:
        self.name, self._link, self._type_name = name, link, type_name
        self._client = actionlib.ActionClient(name, message_type(f"{type_name}Action"))
        link.connections.callback(self._client.stop)
        self._status = link.latest(f"{name}/status", "actionlib_msgs/GoalStatusArray", newest_only=False)

    def is_alive(self) -> bool:
        return self.trouble() is None

    def is_heard(self) -> bool:
        """actionlib leaves a goal active for ever when its server dies, so we watch the server ourselves."""
        return self._status.is_live() and self._client.result_sub.get_num_connections() > 0

    def trouble(self) -> str | None:
        if not self.is_heard():
            return f"the action {self.name} has no server"
        server = self._status.message._connection_header["callerid"]
        if all(sender.impl.has_connection(server) for sender in (self._client.pub_goal, self._client.pub_cancel)):
            return None
        return unheard_by(server)

    async def connect(self, seconds: float = 0.0) -> None:
        """A goal that is sent any earlier is lost."""
        await self._link.outlast(self.trouble, seconds)

    async def attempt(self, seconds: float, **fields: Any) -> Reply:
        """How the server ended the goal. A goal that is given up for any reason is cancelled."""
        await self.connect()
        goal = self._client.send_goal(message(f"{self._type_name}Goal", **fields))

        def is_over() -> bool:
            # The status can say SUCCEEDED before the result has come. Only DONE means that it has.
            return goal.get_comm_state() == actionlib.CommState.DONE

        try:
            await self._link.until(lambda: is_over() or not self.is_alive(), f"{self.name} took too long", seconds)
            if not is_over():
                raise RobotFault(f"the server of {self.name} died")
        except BaseException:
            goal.cancel()
            raise
        status = goal.get_goal_status()
        explanation = goal.get_goal_status_text() or actionlib.get_name_of_constant(actionlib.GoalStatus, status)
        # Étude never waits for a goal that it has cancelled or replaced itself, so this was somebody else.
        if status in (actionlib.GoalStatus.PREEMPTED, actionlib.GoalStatus.RECALLED):
            raise RobotFault(f"somebody cancelled or pre-empted the goal of {self.name}", Reason.CANCELLED)
        return Reply(status, f"{self.name}: {explanation}", goal.get_result())

    async def achieve(self, seconds: float, **fields: Any) -> Message:
        """The result of a goal that must succeed."""
        reply = await self.attempt(seconds, **fields)
        if not reply.succeeded:
            raise RobotFault(reply.explanation)
        return reply.result


async def follow_to(action: Action, joints: Sequence[str], positions: Sequence[float], seconds: float) -> Reply:
    """Has a trajectory controller bring its joints to rest at these positions."""
    duration = rospy.Duration.from_sec(seconds)
    point = {"positions": positions, "velocities": [0.0] * len(joints), "time_from_start": duration}
    return await action.attempt(seconds, trajectory={"joint_names": joints, "points": [point]})
