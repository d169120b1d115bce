"""The tutorial, with its package built and installed as a user's would be."""

import json
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest
from py_trees.behaviours import Success
from recordings import etude

from etude.app.rigs import RigOptions
from etude.app.session import open_session
from etude.learning.store.workspace import Workspace
from etude.trees.control.base import sequence
from etude.trees.execution import execution_tree

EXAMPLE = Path(__file__).parents[2] / "examples" / "door"
SHUT, OPEN = pytest.approx(0, abs=0.05), pytest.approx(0.45, abs=0.15)


@pytest.fixture(scope="module")
def packages(tmp_path_factory):
    target, uv = tmp_path_factory.mktemp("packages"), Path(sys.executable).with_name("uv")
    command = [uv, "pip", "install", "--offline", "--no-cache", "--python", sys.executable, "--target", target, EXAMPLE]
    subprocess.run(command, check=True)
    return target


@pytest.fixture(scope="module")
def pantry(packages, tmp_path_factory):
    """A workspace in which the door has been taught, with a setting of its own."""
    folder = tmp_path_factory.mktemp("pantry")
    (folder / "lab.yaml").write_text("skills: {door: {actions: {open: {expected_size: [0.025, 0.05]}}}}")
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(packages)
        options = "--room", EXAMPLE / "room.yaml", "--workspace", folder / "workspace", "--config", folder / "lab.yaml"
        taught = etude("teach", "pantry", "--skill", "door", *options)
    assert taught.code == 0, taught.err
    return folder / "workspace"


@pytest.fixture
def installed(packages, monkeypatch):
    monkeypatch.syspath_prepend(packages)


def true_angle(path):
    with Workspace(path, write=False) as workspace:
        return workspace.recall("simulator")["joints"]["pantry"]


def test_the_door_is_practised_and_worked(pantry, installed):
    practised = json.loads(etude("practice", "--workspace", pantry, "--json").out)
    assert {row["action"]: row["converged"] for row in practised["actions"]} == {"open": True, "close": True}
    for action, angle in (("open", OPEN), ("close", SHUT)):
        assert etude("do", "pantry", action, "--workspace", pantry).code == 0
        assert true_angle(pantry) == angle


def test_its_teaching_replays_with_the_settings_that_it_ran_under(pantry, installed):
    assert "decisions are the same" in etude("replay", "1", "--check", "--workspace", pantry).out


def test_a_program_written_for_the_release_opens_it_and_is_recorded(pantry, installed):
    with open_session(Path(pantry), config_file=None, robot=RigOptions("sim"), learner=None) as session:
        errand = execution_tree("pantry", "open", session.context.config.robot.budgets)
        assert session.run(sequence("Evening round", Success("Lock up"), errand, Success("Go to bed"))).succeeded
    assert true_angle(pantry) == OPEN
    assert "Go to bed" in etude("replay", "latest", "--at", 1, "--workspace", pantry).out


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ("door: {swing_degrees: 90}", "skills.door.swing_degrees: Input should be less than or equal to 40, not 90"),
        ("door: {swing: 30}", "skills.door.swing: unknown key"),
        ("doors: {}", "skills.doors: unknown key"),
    ],
)
def test_its_settings_are_checked_like_any_other(pantry, installed, tmp_path, settings, cause):
    (config := tmp_path / "lab.yaml").write_text(f"skills: {{{settings}}}")
    refused = etude("do", "pantry", "open", "--workspace", pantry, "--config", config)
    assert (refused.code, refused.err) == (2, f"etude: {config}: {cause}\n")


@pytest.mark.skipif(find_spec("etude_door") is not None, reason="the door is installed in this environment")
@pytest.mark.parametrize(
    ("command", "cause"), [("do pantry open", "unknown mechanism 'door'"), ("report", "unknown skill 'door'")]
)
def test_once_it_is_uninstalled_its_workspace_says_what_is_missing(pantry, command, cause):
    refused = etude(*command.split(), "--workspace", pantry)
    assert (refused.code, refused.err.count("\n")) == (2, 1)
    assert cause in refused.err
