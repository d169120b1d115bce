"""A learner's decision in a run: a record, and its arrays in a file beside the stream."""

from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from ...learning.history import Purpose
from ...learning.locations.learner import Decision
from ...learning.store.views import ViewFiles
from ...perception.geometry import as_point
from ...trees.snapshots.run_folder import RunFolder
from ...trees.snapshots.writer import Record
from ..display.output import file_trouble

UNREADABLE = (OSError, ValueError, LookupError, TypeError, EOFError, BadZipFile)
"""What a missing or damaged record, archive or view raises."""
_ARRAYS = ("candidates", "scores", "successes", "failures")


def why_unreadable(error: Exception) -> str:
    """One of `UNREADABLE`, in a user's words."""
    if isinstance(error, FileNotFoundError) and error.filename:
        return f"the file {Path(*Path(error.filename).parts[-2:])} is missing"
    return file_trouble(error) if isinstance(error, OSError) else "a view's file is damaged"


def save_decision(folder: RunFolder, number: int, site: str, decision: Decision) -> Record:
    arrays = {name: getattr(decision, name).astype(np.float32) for name in _ARRAYS}
    np.savez(folder.scores(number), **arrays)
    return {
        "type": "decision",
        "number": number,
        "site": site,
        "view": decision.view_id,
        "action": decision.action,
        "purpose": decision.purpose,
        "point": decision.point and as_point(decision.point),
        "note": decision.note,
    }


def load_decision(folder: RunFolder, record: Record) -> Decision:
    point = None if record["point"] is None else as_point(record["point"])
    with np.load(folder.scores(record["number"])) as archive:
        arrays = [archive[name] for name in _ARRAYS]
    return Decision(record["view"], record["action"], Purpose(record["purpose"]), point, record["note"], *arrays)


def views_of(folder: RunFolder) -> ViewFiles:
    return ViewFiles(folder.workspace / "views")
