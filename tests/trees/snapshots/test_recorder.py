import numpy as np
import pytest
from py_trees.common import ParallelPolicy, Status
from py_trees.composites import Parallel
from recordings import Scripted, errand, new_writer, record, records_of

from etude.trees.control.base import selector, sequence
from etude.trees.control.branching import Loop
from etude.trees.snapshots.recorder import MAX_SUMMARY, Witness
from etude.trees.snapshots.recording import RecordedRun


def test_the_structure_is_written_once_and_then_only_ticks_that_change_something(tmp_path):
    header, tree, *rest = records_of(record(new_writer(tmp_path), errand(), 6))
    assert (header["type"], header["format"]) == ("run", 2)
    assert [(node["name"], node["parent"], node["writes"]) for node in tree["nodes"]] == [
        ("Errand", None, []),
        ("Drive", 0, []),
        ("Fetch", 0, []),
        ("Grasp", 2, ["/test/value"]),
    ]
    assert [(each["type"], each["tick"]) for each in rest] == [("tick", 1), ("tick", 4), ("tick", 6), ("failure", 6)]
    assert rest[2]["blackboard"] == {"/test/value": "a mug"}


def test_a_status_that_a_parent_resets_within_the_tick_is_kept(tmp_path):
    """py_trees#132."""
    overtaken = Scripted("Overtaken", "r")
    race = Parallel("Race", ParallelPolicy.SuccessOnOne(), [overtaken, Scripted("Winner", "s")])
    folder = record(new_writer(tmp_path), sequence("Root", race, Scripted("Next", "r")), 2)
    assert overtaken.status == Status.INVALID
    assert [snapshot.showing(2)[0] for snapshot in RecordedRun(folder).snapshots] == [Status.RUNNING, Status.INVALID]


def test_only_the_node_where_trouble_began_is_a_failure(tmp_path):
    loop = Loop("Loop", until=Scripted("Finished?", "f"), body=Scripted("Work", "s"), limit=1)
    root = selector("Root", sequence("Parent", Scripted("Reach", "f")), loop)
    failures = RecordedRun(record(new_writer(tmp_path), root, 2)).of_type("failure")
    assert [each["message"] for each in failures] == ["Reach: stuck", "'Loop' stopped at the limit of 1 (budget spent)"]


def test_at_the_end_of_a_loops_round_the_tip_is_the_leaf_that_ended_it(tmp_path):
    loop = Loop("Loop", until=Scripted("Finished?", "f"), body=Scripted("Work", "rs"), limit=3)
    assert [snapshot.tip for snapshot in RecordedRun(record(new_writer(tmp_path), loop, 2)).snapshots] == [2, 2]


class Unprintable:
    def __str__(self):
        raise RuntimeError


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        (np.zeros((480, 640)), "array of shape (480, 640)"),
        ("two\n  lines", "two lines"),
        ("x" * 100_000, "x" * (MAX_SUMMARY - 1) + "…"),
        (Unprintable(), "Unprintable"),
    ],
    ids=["array", "lines", "long", "unprintable"],
)
def test_a_blackboard_value_becomes_a_short_summary(tmp_path, value, expected):
    """py_trees_ros#108 and py_trees_ros_viewer#55."""
    folder = record(new_writer(tmp_path), Scripted("Leaf", "s", value), 1)
    assert RecordedRun(folder).snapshots[0].blackboard() == {"/test/value": expected}


def test_a_witness_that_breaks_costs_one_warning_and_none_of_the_ticks(tmp_path):
    class Broken(Witness):
        def after_tick(self):
            yield {"type": "pose", "pose": float("nan")}
            raise ValueError("no transform")

    warnings = []
    folder = record(new_writer(tmp_path, warnings.append), errand(), 6, witness=Broken())
    assert [snapshot.tick for snapshot in RecordedRun(folder).snapshots] == [1, 4, 6]
    assert warnings == ["the recording is missing a detail: ValueError: no transform"]


def test_a_full_disk_ends_the_recording_and_not_the_tree(tmp_path):
    warnings, root = [], errand()
    writer = new_writer(tmp_path, warnings.append)
    writer.folder.stream.unlink()
    writer.folder.stream.symlink_to("/dev/full")
    record(writer, root, 11)
    assert root.status == Status.SUCCESS
    assert len(warnings) == 1
    assert "No space left" in warnings[0]
