"""The one place through which commands tick a tree."""

import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime
from importlib.metadata import version
from pathlib import Path
from typing import Any

from py_trees.behaviour import Behaviour
from py_trees.visitors import VisitorBase
from rich.text import Text

from ...behaviors.attributes.context import Exploration
from ...behaviors.sites.context import SiteContext
from ...learning.store.workspace import Workspace
from ...robot_config.config import Config
from ...trees.runner import Outcome, run_tree
from ...trees.snapshots.liveness import marked_live
from ...trees.snapshots.recorder import Recorder, Witness, Witnesses
from ...trees.snapshots.run_folder import next_run
from ...trees.snapshots.writer import RunWriter
from ..display.output import progress, warn
from ..display.progress_lines import ProgressLines
from .attribute_witness import AttributeWitness
from .pruning import prune
from .site_witness import SiteWitness

_FULL_RUN_BYTES = 20_000_000
"""`etude execute` may go on for weeks, so it starts afresh while a run is still quick to open, and can be pruned."""


@dataclass
class RunLog:
    """Records all the trees of one command as one run."""

    workspace: Path
    config: Config
    seed: int | None
    robot: str | None = None
    learner: str | None = None
    quiet: bool = False
    _run: tuple[RunWriter, Witness] | None = None

    def run(
        self, root: Behaviour, context: Any, wait: Callable[[], None], visitors: Iterable[VisitorBase] = ()
    ) -> Outcome:
        """Runs a tree to its end, with live progress on standard error."""
        if self._run is None or self._run[0].size > _FULL_RUN_BYTES:
            self._run = self._begin(context)
        writer, witness = self._run
        clock = context.explorer if isinstance(context, Exploration) else context.robot
        recorder = Recorder(writer, root, clock.now, witness)
        with marked_live(writer.folder):
            try:
                with progress.status(Text(root.name)) as status:
                    lines = ProgressLines(status.update, self.quiet)
                    outcome = run_tree(root, context, wait, [recorder, lines, *visitors])
            except BaseException as error:
                recorder.close("interrupted", f"{type(error).__name__}: {error}".removesuffix(": "))
                raise
            recorder.close("succeeded" if outcome.succeeded else "failed", outcome.reason)
        return outcome

    def _begin(self, context: object) -> tuple[RunWriter, Witness]:
        prune(self.workspace, self.config.robot.recordings_megabytes)
        folder, witness = next_run(self.workspace), AttributeWitness()
        if isinstance(context, SiteContext):
            witness = Witnesses(SiteWitness(context, folder, self.learner), witness)
        header = {
            "started": datetime.now().astimezone().isoformat(timespec="seconds"),
            "version": version("etude"),
            "command": sys.argv[1:],
            "robot": self.robot,
            "simulated": self._is_simulated(),
            "seed": self.seed,
            "settings": self.config.model_dump(mode="json"),
        }
        return RunWriter(folder, header, warn), witness

    def _is_simulated(self) -> bool:
        """`--robot pr2` may be either, and the workspace knows which."""
        if self.robot != "pr2":
            return self.robot == "sim"
        with Workspace(self.workspace, write=False) as workspace:
            return workspace.recall("pr2") == "the simulated PR2"
