from pathlib import Path

import pytest
from hypothesis import given, strategies as st
from py_trees.common import Status
from recordings import errand, new_writer, record, records_of, rewrite

from etude.robot_config.errors import BadInput
from etude.trees.snapshots.recording import MAX_STREAM_BYTES, RecordedRun
from etude.trees.snapshots.run_folder import RunFolder, find_run

FORMAT_1 = Path(__file__).with_name("format-1.jsonl")


def test_a_run_in_format_1_opens():
    """Users keep their runs, so this file must never be edited to suit a later reader."""
    first, last = (recording := RecordedRun(RunFolder(FORMAT_1))).snapshots
    assert (first.showing(1), first.blackboard()) == ((Status.RUNNING, ""), {"/etude/site": "hall (rocker)"})
    assert (last.showing(1), last.blackboard()) == ((Status.FAILURE, "no free path"), {})
    assert [recording.index_of(tick) for tick in (1, 8, 9)] == [0, 0, 1]


@given(cut=st.integers(0, FORMAT_1.stat().st_size))
def test_a_stream_cut_anywhere_opens_and_is_read_on_when_it_grows(tmp_path_factory, cut):
    content, folder = FORMAT_1.read_bytes(), RunFolder(tmp_path_factory.mktemp("cut") / "run.jsonl")
    folder.stream.write_bytes(content[:cut])
    recording = RecordedRun(folder)
    whole_lines = content[:cut].split(b"\n")[:-1]
    assert len(recording.snapshots) == sum(line.startswith(b'{"type":"tick"') for line in whole_lines)
    folder.stream.write_bytes(content)
    recording.refresh()
    assert [snapshot.tick for snapshot in recording.snapshots] == [1, 9]
    assert len(recording.events) == 3


def test_records_and_fields_of_a_later_release_are_passed_over(tmp_path):
    folder = record(new_writer(tmp_path), errand(), 6)
    rewrite(folder, [*({**each, "new": 1} for each in records_of(folder)), {"type": "new", "tick": 6, "time": 6}])
    assert len(RecordedRun(folder).snapshots) == 3


@pytest.mark.parametrize(
    ("line", "change", "cause"),
    [
        (0, {"format": 3}, "format 3 is newer"),
        (0, {"type": "other"}, "line 1 is not the start of a run"),
        (1, {"nodes": [{"name": "Only a name"}]}, "line 2 is damaged"),
        (2, {"tip": 99}, "line 3 is damaged"),
        (2, {"changes": [[-1, "RUNNING", ""]]}, "line 3 is damaged"),
        (2, {"changes": [[0, "ASLEEP", ""]]}, "line 3 is damaged"),
        (2, {"time": float("nan")}, "line 3 is damaged"),
        (3, {"tick": 1}, "line 4 is damaged"),
    ],
)
def test_a_bad_line_is_named(tmp_path, line, change, cause):
    records = records_of(folder := record(new_writer(tmp_path), errand(), 6))
    records[line] |= change
    rewrite(folder, records)
    with pytest.raises(BadInput, match=cause):
        RecordedRun(folder)


def test_an_oversized_stream_is_refused_unread(tmp_path):
    with (tmp_path / "run.jsonl").open("wb") as stream:
        stream.truncate(MAX_STREAM_BYTES + 1)
    with pytest.raises(BadInput, match="larger than the limit"):
        RecordedRun(RunFolder(tmp_path / "run.jsonl"))


def test_runs_are_found_by_number_by_path_and_as_the_latest(tmp_path):
    runs = [new_writer(tmp_path).folder for _ in range(10)]
    assert find_run("latest", tmp_path) == find_run("10", tmp_path) == runs[-1]
    assert find_run(str(tmp_path / "runs/2"), Path("elsewhere")) == find_run(str(runs[1].stream), tmp_path) == runs[1]
    with pytest.raises(BadInput, match="its runs go from 1 to 10"):
        find_run("11", tmp_path)
