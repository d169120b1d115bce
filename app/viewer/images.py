"""The pictures that the page shows of a run."""

from ...trees.snapshots.run_folder import RunFolder
from ...trees.snapshots.writer import Record
from ..display.pictures import jpeg, overlay
from ..runs.decisions import UNREADABLE, load_decision, views_of


def decision_image(folder: RunFolder, record: Record) -> bytes | None:
    """None if its view or scores are gone. The rest of the run is still worth seeing."""
    try:
        decision = load_decision(folder, record)
        return jpeg(overlay(views_of(folder).load(decision.view_id), decision))
    except UNREADABLE:
        return None


def map_image(folder: RunFolder) -> bytes | None:
    return folder.map.read_bytes() if folder.map.is_file() else None
