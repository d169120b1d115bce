from types import SimpleNamespace

import pytest
from recordings import Scripted

from etude.app.rigs import RigOptions
from etude.app.runs.check import check
from etude.app.runs.log import RunLog
from etude.app.session import open_session
from etude.learning.store.workspace import Workspace
from etude.robot_config.config import load_config
from etude.trees.control.base import sequence
from etude.trees.control.cleanup import Finally
from etude.trees.snapshots.liveness import is_live
from etude.trees.snapshots.recording import RecordedRun, open_recording
from etude.trees.snapshots.run_folder import list_runs

CONTEXT = SimpleNamespace(robot=SimpleNamespace(now=lambda: 12.5))


def run(root, context, wait, workspace):
    return RunLog(workspace.path, load_config(), seed=None).run(root, context, wait)


def test_a_commands_trees_make_one_run_and_the_next_command_another(tmp_path):
    for scripts in (["rs", "f"], ["s"]):
        log = RunLog(tmp_path, load_config(), seed=None)
        for letters in scripts:
            log.run(Scripted("Job", letters), CONTEXT, lambda: None)
    first, second = map(RecordedRun, list_runs(tmp_path))
    assert [(end["tick"], end["time"], end["outcome"]) for end in first.of_type("end")] == [
        (2, 12.5, "succeeded"),
        (3, 12.5, "failed"),
    ]
    assert len(second.snapshots) == 1


def test_a_run_is_live_while_its_tree_is_ticked(workspace):
    seen = []
    run(Scripted("Job", "rs"), CONTEXT, lambda: seen.extend(map(is_live, list_runs(workspace.path))), workspace)
    assert (seen, is_live(*list_runs(workspace.path))) == ([True], False)


def test_the_clean_up_after_ctrl_c_is_recorded(tmp_path):
    def interrupt():
        raise KeyboardInterrupt

    root = Finally("Scope", work=Scripted("Press", "r"), cleanup=Scripted("Draw back", "s"))
    with Workspace(tmp_path, write=True) as workspace, pytest.raises(KeyboardInterrupt):
        run(root, CONTEXT, interrupt, workspace)
    recording = RecordedRun(*list_runs(tmp_path))
    assert [recording.snapshots[-1].showing(node)[0].name for node in (1, 2)] == ["INVALID", "SUCCESS"]
    assert [(end["outcome"], end["reason"]) for end in recording.of_type("end")] == [
        ("interrupted", "KeyboardInterrupt")
    ]


def test_a_run_that_cannot_be_recorded_still_runs(tmp_path, capsys):
    (tmp_path / "runs").write_text("a file in the way")
    with Workspace(tmp_path, write=True) as workspace:
        assert run(Scripted("Job", "rs"), CONTEXT, lambda: None, workspace).succeeded
    assert capsys.readouterr().err.count("recording has stopped") == 1


def test_what_a_tick_did_before_a_leaf_raised_is_recorded(tmp_path):
    work = sequence("Work", Scripted("Look", "s"), Scripted("Raises", "no such status"))
    root = Finally("Scope", work=work, cleanup=Scripted("Draw back", "s"))
    with Workspace(tmp_path, write=True) as workspace, pytest.raises(KeyError):
        run(root, CONTEXT, lambda: None, workspace)
    recording = RecordedRun(*list_runs(tmp_path))
    assert [snapshot.visited for snapshot in recording.snapshots] == [[2], [4, 0]]
    assert recording.of_type("end")[0]["reason"] == "KeyError: 'n'"


def test_a_command_that_goes_on_and_on_starts_new_runs_and_prunes_the_old(tmp_path, monkeypatch):
    monkeypatch.setattr("etude.app.runs.log._FULL_RUN_BYTES", 1)
    (config := tmp_path / "small.yaml").write_text("robot: {recordings_megabytes: 0.001}")
    with open_session(tmp_path / "workspace", config, RigOptions(), None) as session:
        assert session.teach("rocker", "rocker").succeeded
        assert all(session.do("rocker", action).succeeded for action in ("off", "on"))
    runs = list_runs(tmp_path / "workspace")
    assert [run.name for run in runs] == ["2", "3"]
    assert check(open_recording(runs[-1])).difference is None
