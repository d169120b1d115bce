"""Bounds what a workspace keeps only for looking back: runs, and the pictures of decisions. Trials are never pruned."""

import shutil
from pathlib import Path

from ...trees.snapshots.run_folder import list_runs

PICTURES = "decisions"


def prune(workspace: Path, megabytes: float) -> None:
    """Deletes the oldest until the rest fit. The latest run always stays."""
    runs = [run.stream.parent for run in list_runs(workspace)]
    room = megabytes * 1e6
    for path in sorted([*runs, *workspace.glob(f"{PICTURES}/*.jpg")], key=lambda path: -path.stat().st_mtime):
        room -= sum(file.stat().st_size for file in (path.iterdir() if path.is_dir() else [path]))
        if room < 0 and path not in runs[-1:]:
            shutil.rmtree(path) if path.is_dir() else path.unlink()
