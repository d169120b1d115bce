"""Which snapshot to show next. The viewer draws only a few a second, so a feed gives one at a time."""

from pathlib import Path

from ...robot_config.errors import BadInput
from ...trees.snapshots.recording import RecordedRun, Snapshot, open_recording
from ...trees.snapshots.run_folder import RunFolder, list_runs

_MAX_LAG = 10


class Replay:
    """Every snapshot in turn. It holds still while nobody watches, and at the end."""

    def __init__(self, folder: RunFolder, start: int) -> None:
        recording = open_recording(folder)
        self._snapshots, self._index = recording.snapshots, recording.index_of(start)

    def next(self, watched: bool) -> Snapshot | None:
        snapshot = self._snapshots[self._index]
        self._index = min(self._index + watched, len(self._snapshots) - 1)
        return snapshot


class Live:
    """Follows a workspace's latest run, from one command to the next. If it falls behind, it skips to the present."""

    def __init__(self, workspace: Path) -> None:
        if not workspace.is_dir():
            raise BadInput(f"there is no workspace at {workspace}")
        self._workspace, self._index = workspace, -1
        self._recording: RecordedRun | None = None

    def next(self, watched: bool) -> Snapshot | None:
        runs = list_runs(self._workspace)
        if not runs:
            return None
        if self._recording is None or self._recording.folder != runs[-1]:
            self._recording, self._index = RecordedRun(runs[-1]), -1
        self._recording.refresh()
        newest = len(self._recording.snapshots) - 1
        self._index = min(self._index + 1, newest) if watched and newest - self._index <= _MAX_LAG else newest
        return self._recording.snapshots[self._index] if newest >= 0 else None
