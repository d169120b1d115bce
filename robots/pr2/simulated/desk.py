"""Hands what ROS's threads receive to the one thread that may touch the simulator."""

from collections.abc import Callable
from concurrent.futures import Future
from queue import SimpleQueue
from threading import Condition
from typing import Any

import actionlib
import rospy

from ...jobs import RobotFault, Routine
from .. import graph
from ..link import Steps
from ..messages import Message, message_type, service_type

_CLIENT_PATIENCE = 1.0


class Aborted(RobotFault):
    """Ends a goal ABORTED, but with a result."""

    def __init__(self, result: Message) -> None:
        super().__init__("")
        self.result = result


class Desk:
    """Goals and service calls become routines, which `attend` advances once a step."""

    def __init__(self) -> None:
        self._inbox = SimpleQueue[Callable[[], object]]()
        self._routines: list[Routine[None]] = []
        self._servers: list[Any] = []

    def post(self, work: Callable[[], object]) -> None:
        self._inbox.put(work)

    def attend(self) -> bool:
        """Whether there was anything to do."""
        while not self._inbox.empty():
            self._inbox.get()()
        busy, self._routines = bool(self._routines), [routine for routine in self._routines if not routine.done()]
        return busy

    def offer_service(self, name: str, type_name: str, answer: Callable[[Message], Steps[dict[str, Any]]]) -> None:
        def handle(request: Message) -> dict[str, Any]:
            reply = Future[dict[str, Any]]()

            async def steps() -> None:
                reply.set_result(await answer(request))

            self.post(lambda: self._routines.append(Routine(steps())))
            return reply.result()

        self._servers.append(rospy.Service(name, service_type(type_name), handle))

    def offer_action(self, name: str, type_name: str, pursue: Callable[[Message], Steps[Message]]) -> None:
        """A new goal cancels the one before."""
        active: dict[str, tuple[Any, Routine[None]]] = {}

        async def steps(goal: Any) -> None:
            try:
                goal.set_succeeded(await pursue(goal.get_goal()))
            except RobotFault as fault:
                goal.set_aborted(fault.result if isinstance(fault, Aborted) else None, str(fault))
            del active[goal.get_goal_id().id]

        def cancel(goal_id: str) -> None:
            if goal_id in active:
                goal, routine = active.pop(goal_id)
                routine.cancel()
                goal.set_canceled()

        def begin(goal: Any) -> None:
            for goal_id in list(active):
                cancel(goal_id)
            goal.set_accepted()
            if goal.get_goal_status().status == actionlib.GoalStatus.PREEMPTING:
                goal.set_canceled()
                return
            active[goal.get_goal_id().id] = goal, (routine := Routine(steps(goal)))
            self._routines.append(routine)

        server = actionlib.ActionServer(
            name,
            message_type(f"{type_name}Action"),
            lambda goal: self.post(lambda: begin(goal)),
            lambda goal: self.post(lambda: cancel(goal.get_goal_id().id)),
            auto_start=False,
        )
        graph.start_server(server)
        self._servers.append(server)


class Mailbox:
    """The newest command of a topic, for a controller that takes a stream of them."""

    def __init__(self, topic: str, type_name: str) -> None:
        self._command: Message = None
        self._heard = Condition()
        graph.subscribe(topic, type_name, self._hear)

    def wait_for(self, is_awaited: Callable[[Message], bool] = lambda _: True) -> None:
        """The clock may run far faster than a client's computer, so it waits for a client that is closing a loop."""
        with self._heard:
            self._heard.wait_for(lambda: self._command is not None and is_awaited(self._command), _CLIENT_PATIENCE)

    def take(self) -> Message:
        with self._heard:
            command, self._command = self._command, None
        return command

    def _hear(self, command: Message) -> None:
        with self._heard:
            self._command = command
            self._heard.notify()
