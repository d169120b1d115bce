"""Where a run's files lie. docs/run-format.md describes what is in them."""

from dataclasses import dataclass
from pathlib import Path

from ...robot_config.errors import BadInput

FORMAT_VERSION = 2
LATEST = "latest"
_RUNS, _STREAM = "runs", "run.jsonl"


@dataclass(frozen=True)
class RunFolder:
    stream: Path
    """The JSON Lines. The other files are found from where it lies, so a workspace can be moved."""

    @property
    def name(self) -> str:
        return self.stream.parent.name

    @property
    def workspace(self) -> Path:
        return self.stream.resolve().parent.parent.parent

    @property
    def map(self) -> Path:
        return self.stream.with_name("map.png")

    def scores(self, decision: int) -> Path:
        return self.stream.with_name(f"decision-{decision:06d}.npz")


def list_runs(workspace: Path) -> list[RunFolder]:
    """Oldest first."""
    runs = [RunFolder(stream) for stream in workspace.glob(f"{_RUNS}/*/{_STREAM}") if stream.parent.name.isdecimal()]
    return sorted(runs, key=lambda run: int(run.name))


def next_run(workspace: Path) -> RunFolder:
    """Where the workspace's next run belongs."""
    runs = list_runs(workspace)
    return RunFolder(workspace / _RUNS / str(int(runs[-1].name) + 1 if runs else 1) / _STREAM)


def find_run(name: str, workspace: Path) -> RunFolder:
    """The run with this number in the workspace, its latest, or the one at this path."""
    if name == LATEST or name.isdecimal():
        runs = {run.name: run for run in list_runs(workspace)}
        if not runs:
            raise BadInput(f"there is no run in {workspace}; `etude demo` records one")
        names = list(runs)
        if name != LATEST and name not in runs:
            raise BadInput(f"there is no run {name} in {workspace}; its runs go from {names[0]} to {names[-1]}")
        return runs[names[-1] if name == LATEST else name]
    try:
        return RunFolder(next(path for path in (Path(name), Path(name, _STREAM)) if path.is_file()))
    except (StopIteration, OSError):
        raise BadInput(f"there is no run at {name}; give a run's number, its path or `{LATEST}`") from None
