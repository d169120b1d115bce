import json
import re
import socket
from pathlib import Path

import pytest
from cans import write_lab
from py_trees.blackboard import Blackboard
from py_trees.common import Access
from py_trees.composites import Sequence
from recordings import Scripted, errand, etude, new_writer, record

from etude.learning.store.workspace import Workspace
from etude.trees.control.base import sequence


@pytest.fixture(autouse=True)
def workspace(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("ETUDE_WORKSPACE", raising=False)
    with Workspace(tmp_path / "etude-workspace", write=True) as workspace:
        record(new_writer(workspace.path), errand("[red]Fetch\x1b[2J"), 11)
    (tmp_path / "empty.jsonl").touch()
    (tmp_path / "picture.png").write_bytes(b"\x89PNG\r\n\xff\n")


def test_at_prints_the_snapshot_that_holds_at_a_tick_with_names_as_text():
    code, out, _ = etude("replay", "latest", "--at", 6)
    assert code == 0
    assert out.splitlines() == [
        "tick 6 of 11, 0:00:05",
        "{-} Errand [✕]",
        "    --> Drive [✓] -- done",
        "    {-} [red]Fetch�[2J [✕]",
        "        --> Grasp [✕] -- stuck ◀ tip",
        "",
        "/test/value: a mug",
        "✕ Grasp: stuck",
    ]
    snapshot = json.loads(etude("replay", "--at", 5, "--json").out)
    assert (snapshot["tick"], snapshot["nodes"][snapshot["tip"]]["name"]) == (4, "Grasp")


def test_into_a_pipe_it_prints_a_line_for_each_snapshot():
    lines = etude("replay", 1).out.splitlines()
    assert len(lines) == 6
    assert lines[2] == "tick 6 of 11, 0:00:05  Grasp [FAILURE] stuck  ✕ Grasp: stuck"


def test_into_a_pipe_it_names_the_site_and_every_leaf_that_did_something_within_a_tick():
    guard, own, work = Scripted("Safe?", "s"), Scripted("My leaf", "s"), Scripted("Work", "rs")
    own.attach_blackboard_client().register_key("/etude/site", Access.WRITE)
    Blackboard.set("/etude/site", "hall (old 1) (rocker)")
    root = Sequence("Guarded", memory=False, children=[guard, sequence("Steps", own, work)])
    record(new_writer(Path("etude-workspace")), root, 2)
    assert [line.split("  ")[1:] for line in etude("replay").out.splitlines()] == [
        ["hall (old 1)", "Safe? [SUCCESS] done → My leaf [SUCCESS] done → Work [RUNNING] busy"],
        ["hall (old 1)", "Work [SUCCESS] done"],
    ]


def test_into_a_pipe_it_gives_the_answers(tmp_path):
    assert etude("explore", "heavy", "--tasks", 3, "--data", write_lab(tmp_path / "cans")).code == 0
    assert len(re.findall(r"Report \[SUCCESS\] can\d+ ", etude("replay").out)) == 3


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("replay 7", "there is no run 7"),
        ("replay lastest", "there is no run at lastest"),
        ("replay --workspace nowhere", "there is no run in nowhere"),
        ("replay empty.jsonl", "holds no tick"),
        ("replay picture.png", "not the start of a run"),
        ("replay --at 12", "go from 1 to 11"),
        ("replay --at 1 --check", "choose one"),
        ("replay --speed nan", "--speed must be"),
        ("replay --check", "nothing to check"),
        ("replay --html etude-workspace/runs/1/run.jsonl", "must end in .html"),
        ("replay --bag nowhere/run.bag", "cannot write nowhere/run.bag"),
        ("view --workspace nowhere", "there is no workspace"),
        ("view 7", "there is no run 7"),
        ("report --workspace nowhere", "there is no workspace"),
        ("bridge --python nowhere", "is not a program"),
    ],
)
def test_bad_input_gets_one_line_and_exit_code_2(command, cause):
    code, out, err = etude(*command.split())
    assert (code, out, len(err.splitlines())) == (2, "", 1)
    assert cause in err


def test_view_says_when_its_port_is_taken():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        code, _, err = etude("view", "--port", taken.getsockname()[1])
    assert code == 2
    assert "choose another with --port" in err
