"""An actionlib client whose every goal has a deadline and a liveness check."""

from typing import Any, NamedTuple

import actionlib

from ..jobs import Reason, RobotFault
from .link import Link
from .messages import Message, message, message_type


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
        """actionlib leaves a goal active for ever when its server dies, so we watch the server ourselves."""
        if not (self._status.is_live() and self._client.result_sub.get_num_connections()):
            return False
        server = self._status.message._connection_header["callerid"]
        return all(sender.impl.has_connection(server) for sender in (self._client.pub_goal, self._client.pub_cancel))

    async def connect(self, seconds: float = 0.0) -> None:
        """A goal that is sent any earlier is lost."""
        await self._link.until(self.is_alive, f"the action {self.name} has no server", seconds)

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
