"""A robot from another package as a rig. It is taken to be real, so a new site needs the operator's consent."""

from collections.abc import Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import partial

from py_trees.behaviour import Behaviour
from py_trees.visitors import VisitorBase

from ...learning.store.workspace import Workspace
from ...robot_config.config import Config
from ...robot_config.errors import BadInput
from ...robots.explorer import Attendant
from ...robots.jobs import RobotFault
from ...robots.people.attendant import OperatorAttendant
from ...robots.people.pointer import OperatorPointer
from ...robots.people.terminal import TerminalOperator
from ...robots.protocol import Robot
from ..display.output import progress
from . import RigOptions, robot_extension


@dataclass(frozen=True)
class ExtensionRig:
    robot: Robot
    executor: Executor
    operator: TerminalOperator | None
    config: Config

    @property
    def pointer(self) -> OperatorPointer | None:
        return OperatorPointer(self.operator) if self.operator else None

    def ask_for_hint(self, site: str) -> None:
        if self.operator:
            ready = self.operator.ask(f"Is the robot a metre before {site}, looking at a green laser spot on it?")
            while not ready.done():
                self.robot.wait(self.config.robot.tick_period)
            if not ready.result():
                raise BadInput(f"the operator gave no hint for {site}")

    def attendant(self) -> Attendant:
        if self.operator is None:
            raise BadInput("this robot needs its operator to hand the objects over, so leave out --no-ask")
        return OperatorAttendant(self.operator, self.config.attributes.table)

    def watchers(self, root: Behaviour) -> list[VisitorBase]:
        return []

    def checkpoint(self) -> None:
        """A real room keeps its own state."""


@contextmanager
def open_extension_rig(options: RigOptions, workspace: Workspace, config: Config) -> Iterator[ExtensionRig]:
    try:
        robot = robot_extension(options.name)(config.robot.extension(options.name))
    except RobotFault as fault:
        raise BadInput(f"the robot {options.name} is not ready: {fault}") from fault
    operator = None if options.ask is False else TerminalOperator(partial(progress.print, style="bold", soft_wrap=True))
    # The robot is closed first, so that stopping it does not wait for a computation.
    with ThreadPoolExecutor(max_workers=1) as executor, closing(robot):
        yield ExtensionRig(robot, executor, operator, config)
