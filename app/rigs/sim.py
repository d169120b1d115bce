"""The simulated PR2 as a rig. Its room is a YAML file in the workspace, and its state lasts between commands."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import yaml
from py_trees.behaviour import Behaviour
from py_trees.visitors import VisitorBase

from ...behaviors.common.leaf import InlineExecutor
from ...learning.store.workspace import Workspace
from ...robot_config.config import Config
from ...robot_config.errors import BadInput, unknown_name
from ...robot_config.room import BUILT_IN_ROOM, Room, load_room
from ...robots.sim.attendant import SimAttendant
from ...robots.sim.faults import FaultyRobot
from ...robots.sim.houses import generate_house
from ...robots.sim.person import SimPointer, point_at
from ...robots.sim.robot import SimRobot
from ...robots.sim.rooms import generate_room
from . import RigOptions

_GENERATORS = {Path("generated"): generate_room, Path("house"): generate_house}


@dataclass(frozen=True)
class SimRig:
    robot: SimRobot
    seed: int
    hint_error: float
    workspace: Workspace
    executor: InlineExecutor = field(default_factory=InlineExecutor)
    operator: None = None
    is_attended: bool = True
    """Whether the simulated person stays to answer questions."""
    asked_about: set[str] = field(default_factory=set)
    """The sites that they were asked about."""

    @property
    def pointer(self) -> SimPointer | None:
        return SimPointer(self.robot, self.asked_about) if self.is_attended else None

    def ask_for_hint(self, site: str) -> None:
        names = list(self.robot.world.room.mechanisms)
        if site not in names:
            raise BadInput(f"{unknown_name('mechanism', site, names)} (or give --point)")
        point_at(self.robot, site, self.hint_error, self.seed)

    def attendant(self) -> SimAttendant:
        return SimAttendant(self.robot, self.seed)

    def watchers(self, root: Behaviour) -> list[VisitorBase]:
        return []

    def checkpoint(self) -> None:
        self.workspace.remember("simulator", {"seed": self.seed, **self.robot.snapshot()})


@contextmanager
def open_sim_rig(options: RigOptions, workspace: Workspace, config: Config) -> Iterator[SimRig]:
    saved, room_file = workspace.recall("simulator"), workspace.path / "room.yaml"
    seed = saved["seed"] if saved else options.seed or 0
    if options.seed not in (None, seed):
        raise BadInput(f"the workspace {workspace.path} was made with --seed {seed}; use another for {options.seed}")
    room = load_room(room_file) if saved else choose_room(options.room or BUILT_IN_ROOM, seed)
    if saved and options.room and choose_room(options.room, seed) != room:
        raise BadInput(f"the workspace has another room; edit {room_file}, or use another workspace")
    faults, settings, side = config.faults.inject, config.simulator, config.pr2.side
    robot = FaultyRobot(room, settings, seed, faults, side) if faults else SimRobot(room, settings, seed, side)
    rig = SimRig(robot, seed, config.simulator.errors.hint, workspace, is_attended=options.ask is not False)
    if saved:
        rig.robot.restore(saved)
    else:
        text = yaml.safe_dump(room.model_dump(mode="json"), default_flow_style=None, sort_keys=False)
        room_file.write_text(text, encoding="utf-8")
    try:
        yield rig
    finally:
        # A command that was refused before the robot moved leaves a new workspace free for any seed and room.
        if workspace.is_writer and rig.robot.now() > 0:
            rig.checkpoint()


def choose_room(source: Path, seed: int) -> Room:
    return _GENERATORS[source](seed) if source in _GENERATORS else load_room(source)
