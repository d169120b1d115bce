"""A robot with what a command needs around it: where computations run, and who gives the hint."""

from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, Protocol

from py_trees.behaviour import Behaviour
from py_trees.visitors import VisitorBase

from ...learning.store.workspace import Workspace
from ...perception.geometry import Point
from ...robot_config.config import Config
from ...robot_config.errors import BadInput
from ...robot_config.extensions import load_extension
from ...robots.explorer import Attendant
from ...robots.protocol import Operator, Robot

if TYPE_CHECKING:
    from ...behaviors.sites.context import Pointer

RIGS = {"sim": "sim:open_sim_rig", "pr2": "pr2:open_pr2_rig"}


@dataclass(frozen=True)
class RigOptions:
    """What the command line may say about the robot. None leaves it as the workspace has it."""

    name: str = "sim"
    seed: int | None = None
    room: Path | None = None
    step: bool = False
    """Whether the operator is asked before each motion."""
    ask: bool | None = None
    """Whether the operator confirms a new site. By default they do on a real robot."""


class Rig(Protocol):
    @property
    def robot(self) -> Robot: ...

    @property
    def executor(self) -> Executor: ...

    @property
    def operator(self) -> Operator | None: ...

    @property
    def pointer(self) -> "Pointer | None": ...

    def ask_for_hint(self, site: str) -> Point | None:
        """A point on the map, or None once the robot stands before the mechanism with the laser on it."""
        ...

    def attendant(self) -> Attendant:
        """The person at the table where objects are explored. Raises `BadInput` if there is no table."""
        ...

    def watchers(self, root: Behaviour) -> list[VisitorBase]:
        """What shows this tree to the world outside."""
        ...

    def checkpoint(self) -> None:
        """Saves whatever must outlast the command. Called after each trial."""
        ...


class RobotExtension(Protocol):
    """A robot from another package. Its constructor takes its settings, and connects to it.

    Of `Robot`'s other methods it needs those that the nodes of its trees use.
    """

    def now(self) -> float: ...

    def wait(self, seconds: float) -> None: ...

    def close(self) -> None:
        """Stops whatever moves, and disconnects."""
        ...


def robot_extension(name: str) -> Callable[[Any], Any]:
    return load_extension("robot", name, RobotExtension, RIGS)


def check_rig(options: RigOptions) -> None:
    """Refuses what cannot work, before a workspace is made for it."""
    if options.name not in RIGS:
        robot_extension(options.name)
        if options.step or options.seed is not None or options.room:
            raise BadInput(f"--robot {options.name} takes none of --step, --seed and --room")
    if options.name == "sim" and (options.step or options.ask):
        raise BadInput("--step and --ask need --robot pr2; to rehearse them, start `etude sim serve`")
    if options.name == "pr2":
        if options.seed is not None or options.room:
            raise BadInput("--seed and --room are the simulator's; with --robot pr2, give them to `etude sim serve`")
        from ...robots.pr2.installation import require_ros

        require_ros()
        from ...robots.pr2.master import require_master

        require_master()


def open_rig(options: RigOptions, workspace: Workspace, config: Config) -> AbstractContextManager[Rig]:
    check_rig(options)
    # Poses learned in a simulated room would send a real arm into a wall.
    if (owner := workspace.recall("robot")) not in (None, options.name):
        raise BadInput(f"the workspace {workspace.path} belongs to --robot {owner}; use another for {options.name}")
    opener = RIGS.get(options.name, "extension:open_extension_rig")
    return resolve_name(f"{__package__}.{opener}")(options, workspace, config)
