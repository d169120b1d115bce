"""Runs for the tests of recording and replay: small made-up ones, and one of the simulated robot."""

import io
import json
import shutil
import sys
from contextlib import redirect_stderr, redirect_stdout
from functools import cache
from typing import NamedTuple
from unittest.mock import patch

import pytest
from py_trees.behaviour import Behaviour
from py_trees.common import Access, Status
from py_trees.trees import BehaviourTree

from etude.app.cli import main
from etude.trees.control.base import sequence
from etude.trees.snapshots.recorder import Recorder, Witness
from etude.trees.snapshots.run_folder import next_run
from etude.trees.snapshots.writer import RunWriter

MARKUP = "<img src=x onerror=alert(1)>&</script>"
_STATUSES = {"r": Status.RUNNING, "s": Status.SUCCESS, "f": Status.FAILURE}


class Scripted(Behaviour):
    """Returns the statuses that its letters spell, over and over, and writes `value` to the blackboard as it ends."""

    def __init__(self, name, letters, value=None):
        super().__init__(name)
        self._letters, self._ticks, self._value = letters, 0, value
        if value is not None:
            self.attach_blackboard_client().register_key("/test/value", Access.WRITE)

    def update(self):
        status = _STATUSES[self._letters[self._ticks % len(self._letters)]]
        self._ticks += 1
        self.feedback_message = {Status.RUNNING: "busy", Status.SUCCESS: "done", Status.FAILURE: "stuck"}[status]
        if self._value is not None and status != Status.RUNNING:
            self.blackboards[0].set("/test/value", self._value)
        return status


def new_writer(workspace, warn=pytest.fail):
    return RunWriter(next_run(workspace), {"command": ["test"], "started": "2026-01-01T00:00:00+00:00"}, warn)


def record(writer, root, ticks, visitors=(), witness=None):
    """Ticks a tree once a second, and gives the run's folder."""
    tree = BehaviourTree(root)
    tree.visitors = [Recorder(writer, root, lambda: float(writer.ticks), witness or Witness()), *visitors]
    for _ in range(ticks):
        tree.tick()
    return writer.folder


def errand(name="Fetch", value="a mug"):
    """Drives during ticks 1 to 3, and grasps until tick 6, when it fails. The second round ends well, at tick 11."""
    return sequence("Errand", Scripted("Drive", "rrrs"), sequence(name, Scripted("Grasp", "rrfrs", value)))


def records_of(folder):
    return [json.loads(line) for line in folder.stream.read_text().splitlines()]


def rewrite(folder, records):
    folder.stream.write_text("".join(json.dumps(record) + "\n" for record in records))


class Result(NamedTuple):
    code: int
    out: str
    err: str


def etude(*words):
    out, err = io.StringIO(), io.StringIO()
    argv = patch.object(sys, "argv", ["etude", *map(str, words)])
    with argv, redirect_stdout(out), redirect_stderr(err), pytest.raises(SystemExit) as stopped:
        main()
    return Result(stopped.value.code or 0, out.getvalue(), err.getvalue())


@cache
def _practised(workspace):
    # The poor guess makes sure of some misses to show.
    (config := workspace.with_suffix(".yaml")).write_text("skills: {rocker: {actions: {on: {first_guess: 0.06}}}}")
    for command in (["teach", "rocker", "--skill", "rocker", "--config", config], ["practice"]):
        assert etude(*command, "--workspace", workspace).code == 0
    return workspace


def practised_workspace(tmp_path_factory):
    """A fresh copy of a workspace whose run 1 taught a rocker, and whose run 2 practised it."""
    original = _practised(tmp_path_factory.getbasetemp() / "practised-rocker")
    return shutil.copytree(original, tmp_path_factory.mktemp("copy") / "workspace")
