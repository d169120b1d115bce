"""What a client may ask of `etude sim serve` in place of a person."""

from ...learning.attributes.belief import Answer
from ...learning.attributes.lessons import Feedback
from ...robot_config.errors import BadInput, unknown_name
from ...robot_config.table import TableSite
from ..jobs import Job
from ..people.attendant import OperatorAttendant, Teacher
from .link import Link
from .master import SIMULATOR, enquiry


def charging_pose() -> tuple[float, float, float]:
    with enquiry() as master:
        return tuple(master.getParam(f"{SIMULATOR}/charging_pose"))


async def point_at(link: Link, mechanism: str) -> None:
    """Has the simulated person stand the robot before a mechanism, and shine the laser on it."""
    reply = await link.call(f"{SIMULATOR}/point_at", "etude_msgs/PointAt", mechanism=mechanism)
    if mechanism not in reply.mechanisms:
        raise unknown_name("mechanism", mechanism, reply.mechanisms)


class RehearsalAttendant:
    """The simulated person hands the objects over. They also judge the answers, unless an operator does."""

    def __init__(self, link: Link, operator: Teacher | None) -> None:
        with enquiry() as master:
            offer = master.getParam(f"{SIMULATOR}/attendant")
        if not offer:
            raise BadInput("the simulator's room has no `table` to explore objects at; the built-in room has one")
        self._link, self.table = link, TableSite.model_validate(offer["table"])
        self._operator = OperatorAttendant(operator, self.table) if operator else None
        self.objects: list[str] = offer["objects"]
        self.attributes: list[str] = offer["attributes"]
        self.words: list[str] = [] if operator else offer["words"]

    def place(self, name: str, loss: str | None = None) -> Job[None]:
        async def steps() -> None:
            await self._link.call(f"{SIMULATOR}/hand_over", "etude_msgs/HandOver", 10.0, object=name)

        return self._link.start(steps())

    def judge(self, answer: Answer) -> Job[Feedback]:
        async def steps() -> Feedback:
            claim = {"object": answer.object, "words": list(answer.labels), "said": list(answer.labels.values())}
            return answer.feedback((await self._link.call(f"{SIMULATOR}/judge", "etude_msgs/Judge", **claim)).right)

        return self._operator.judge(answer) if self._operator else self._link.start(steps())
