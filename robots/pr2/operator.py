"""The operator, who answers at the terminal, by calling a service, or by clicking in RViz."""

from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Any

import rospy

from ...perception.geometry import Point, as_point, transform
from ...robot_config.pr2 import Pr2Config
from ..jobs import Handle, RobotFault, next_poll
from ..people.terminal import Keyboard
from .link import Link
from .messages import Message, message, service_type, xyz
from .senses import Frames


class RosOperator:
    """A question has no deadline. An answer that was given before it was put does not count."""

    def __init__(self, link: Link, frames: Frames, config: Pr2Config, say: Callable[[str], None]) -> None:
        self._link, self._frames, self._map, self._say = link, frames, config.frames.map, say
        self._questions = link.publisher("~question", "std_msgs/String", latch=True)
        self._answer: bool | None = None
        self._click: Message = None
        self._is_asking = False
        self._keyboard = Keyboard(say)
        link.subscribe(config.names.clicked_point, "geometry_msgs/PointStamped", partial(setattr, self, "_click"))
        self._remarks = deque[str]()
        link.subscribe(
            "~remark", "std_msgs/String", lambda remark: self._remarks.append(remark.data), newest_only=False
        )
        for word, answer in (("yes", True), ("no", False)):
            service = rospy.Service(f"~{word}", service_type("std_srvs/Trigger"), partial(self._hear, answer))
            link.connections.callback(service.shutdown)

    def ask(self, question: str, clicks: bool = False) -> Handle[bool | Point]:
        return self._link.start(self._converse(question, clicks))

    def remarks(self) -> list[str]:
        return self._keyboard.remarks() + [self._remarks.popleft() for _ in range(len(self._remarks))]

    async def _converse(self, question: str, clicks: bool) -> bool | Point:
        self._keyboard.forget()
        self._answer, self._click, self._is_asking = None, None, True
        self._questions.publish(message("std_msgs/String", data=question))
        self._say(f"{question} [y/n, or call {rospy.resolve_name('~yes')} or {rospy.resolve_name('~no')}]")
        try:
            while self._answer is None:
                if clicks and (point := self._clicked()):
                    return point
                if (typed := self._keyboard.answer()) is not None:
                    return typed
                await next_poll()
            return self._answer
        finally:
            self._is_asking = False
            self._questions.publish(message("std_msgs/String"))

    def _hear(self, answer: bool, _: Message) -> dict[str, Any]:
        if not self._is_asking:
            return {"success": False, "message": "no question is open"}
        self._answer = answer
        return {"success": True}

    def _clicked(self) -> Point | None:
        """RViz gives the point in its fixed frame, which need not be the map."""
        click, self._click = self._click, None
        try:
            return click and as_point(transform(self._frames.pose(click.header.frame_id, self._map), xyz(click.point)))
        except RobotFault as fault:
            self._say(f"That click is ignored: {fault}.")
            return None
