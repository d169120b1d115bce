"""A PR2 over ROS as a rig, whether it is real or `etude sim serve`."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from py_trees.behaviour import Behaviour
from py_trees.visitors import VisitorBase

from ...learning.store.workspace import Workspace
from ...perception.clouds import open3d
from ...perception.geometry import Point
from ...robot_config.config import Config
from ...robot_config.errors import BadInput
from ...robot_config.table import TableSite
from ...robots.explorer import Attendant
from ...robots.jobs import RobotFault
from ...robots.people.attendant import OperatorAttendant
from ...robots.people.pointer import OperatorPointer
from ...robots.pr2 import master, rehearsal
from ...robots.pr2.operator import RosOperator
from ...robots.pr2.robot import Pr2Robot, check_limits, connect
from ..display.output import progress, warn
from . import RigOptions
from .telemetry import Telemetry, TreeTelemetry

T = TypeVar("T")

_say = partial(progress.print, style="bold", soft_wrap=True)


class _WakingExecutor(ThreadPoolExecutor):
    """One thread, since a learner is not shared. A finished computation brings on the next tick."""

    def __init__(self, wake: Callable[[], None]) -> None:
        super().__init__(max_workers=1)
        self._wake = wake

    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        future = super().submit(fn, *args, **kwargs)
        future.add_done_callback(lambda _: self._wake())
        return future


@dataclass(frozen=True)
class Pr2Rig:
    robot: Pr2Robot
    executor: ThreadPoolExecutor
    operator: RosOperator | None
    telemetry: Telemetry
    is_simulated: bool
    table: TableSite | None

    @property
    def pointer(self) -> OperatorPointer | None:
        return OperatorPointer(self.operator) if self.operator else None

    def ask_for_hint(self, site: str) -> Point | None:
        try:
            return self.robot.link.finish(self._hint(site))
        except RobotFault as fault:
            raise BadInput(f"no hint could be taken: {fault}") from fault

    def attendant(self) -> Attendant:
        if self.is_simulated:
            return rehearsal.RehearsalAttendant(self.robot.link, self.operator)
        if self.operator is None:
            raise BadInput("a real PR2 needs its operator to hand the objects over, so leave out --no-ask")
        return OperatorAttendant(self.operator, self.table)

    def watchers(self, root: Behaviour) -> list[VisitorBase]:
        return [TreeTelemetry(self.telemetry, root)]

    def checkpoint(self) -> None:
        """A real room keeps its own state."""

    async def _hint(self, site: str) -> Point | None:
        answer = not self.operator or await self.operator.ask(
            f"Where is {site}? Click on it in RViz; or stand the robot a metre before it, turn the head to it, "
            "hold a green laser on it and answer yes.",
            clicks=True,
        )
        if answer is False:
            raise BadInput(f"the operator gave no hint for {site}")
        if answer is True and self.is_simulated:
            await rehearsal.point_at(self.robot.link, site)
        await self.robot.senses.catch_up(0.3)
        return None if answer is True else answer


@contextmanager
def open_pr2_rig(options: RigOptions, workspace: Workspace, config: Config) -> Iterator[Pr2Rig]:
    check_limits(config)
    is_simulated, pr2 = master.is_simulated(config.pr2.names.joint_states), config.pr2
    kind = "the simulated PR2" if is_simulated else "a real PR2"
    # Both are `--robot pr2`, but poses learned in the simulated room would send a real arm into a wall.
    if workspace.recall("robot") and (owner := workspace.recall("pr2")) != kind:
        raise BadInput(f"the workspace {workspace.path} belongs to {owner}; use another for {kind}")
    workspace.remember("pr2", kind)
    if is_simulated and not pr2.charging_pose:
        pr2 = pr2.model_copy(update={"charging_pose": rehearsal.charging_pose()})
    # Importing Open3D during a tick would hold up the guard's heartbeat.
    open3d()
    with connect(pr2, config.robot.arm, warn) as robot:
        operator = RosOperator(robot.link, robot.senses.frames, pr2, _say)
        robot.stepper = operator if options.step else None
        is_asked = not is_simulated if options.ask is None else options.ask
        executor = _WakingExecutor(robot.link.wake)
        try:
            telemetry = Telemetry(robot.link, pr2.frames, warn)
            yield Pr2Rig(
                robot, executor, operator if is_asked else None, telemetry, is_simulated, config.attributes.table
            )
        finally:
            # Waiting for a computation would delay stopping the robot.
            executor.shutdown(wait=False, cancel_futures=True)
