"""config, and what a workspace and a run keep of the settings."""

import json
import os
from pathlib import Path

import pytest
from recordings import etude, practised_workspace, records_of

from etude.app import open_session
from etude.app.workflows.settings import settings_at
from etude.learning.store.workspace import Workspace
from etude.robots.sim.robot import SimRobot
from etude.trees.snapshots.run_folder import list_runs


@pytest.fixture
def practised(tmp_path_factory, monkeypatch):
    workspace = practised_workspace(tmp_path_factory)
    monkeypatch.chdir(workspace.parent)
    monkeypatch.setenv("ETUDE_WORKSPACE", str(workspace))
    Path("gentle.yaml").write_text("robot: {arm: {max_force: 30}}")
    Path("slow.yaml").write_text("robot: {arm: {free_speed: 0.1}, budgets: {attempts: 3}}")
    return workspace


def arm():
    settings = json.loads(etude("config", "--json").out)["robot"]["arm"]
    return settings["max_force"], settings["free_speed"]


def test_an_override_outlasts_its_command_and_is_recorded_with_each_run(practised, monkeypatch):
    assert (
        "robot.arm.max_force is 30 from now on; it was 45" in etude("do", "rocker", "on", "--config", "gentle.yaml").err
    )
    forces, move = set(), SimRobot.move
    monkeypatch.setattr(SimRobot, "move", lambda robot, step: forces.add(step.max_force) or move(robot, step))
    assert "max_force" not in etude("do", "rocker", "off").err
    assert max(forces) == 30
    header = records_of(list_runs(practised)[-1])[0]
    assert (header["format"], header["seed"], header["command"]) == (2, 0, ["do", "rocker", "off"])
    assert header["settings"]["robot"]["arm"]["max_force"] == 30
    assert etude("--version").out == f"etude {header['version']}\n"


def test_later_files_are_merged_and_there_is_a_way_back(practised):
    for file in ("gentle.yaml", "slow.yaml"):
        assert etude("config", "--config", file).code == 0
    assert arm() == (30, 0.1)
    assert ["robot.arm.max_force", "30", "45"] in [line.split() for line in etude("config").out.splitlines()]
    assert "is 0.2 from now on; it was 0.1" in etude("config", "--unset", "robot.arm.free_speed").err
    assert arm() == (30, 0.2)
    assert "did you mean" in etude("config", "--unset", "robot.arm.max_forc").err
    assert "robot.budgets.attempts is 10" in etude("config", "--reset").err
    assert arm() == (45, 0.2)


def test_a_reader_uses_the_workspaces_settings_and_keeps_none_of_its_own(practised):
    Path("fussy.yaml").write_text("learning: {anchored: {confidence: 0.9999999}}")
    etude("config", "--reset")
    assert "for this command only" in etude("report", "--config", "fussy.yaml").err
    assert "Every setting has its default" in etude("config").out
    etude("config", "--config", "fussy.yaml")
    etude("trials", "--drop", 1)
    assert not any(row["converged"] for row in json.loads(etude("status", "--json").out)["actions"])


def test_a_file_that_is_refused_changes_nothing_and_makes_no_workspace(practised):
    Path("bad.yaml").write_text("robot: {arm: {free_speed: 0.1, max_force: 300}}")
    assert etude("do", "rocker", "on", "--config", "bad.yaml").code == 2
    assert arm() == (45, 0.2)
    assert etude("config", "--config", "bad.yaml", "--workspace", "new").code == 2
    assert not Path("new").exists()


def test_overrides_that_no_longer_fit_can_be_forgotten(practised):
    with Workspace(practised, write=True) as workspace:
        workspace.remember("settings", {"robot": {"arm": {"withdrawn": 1}}})
    assert "etude config --reset" in etude("do", "rocker", "on").err
    assert etude("config", "--reset").code == etude("do", "rocker", "on").code == 0


def test_a_check_of_the_robot_has_the_workspaces_settings_or_needs_no_workspace(practised):
    etude("config", "--config", "gentle.yaml")
    assert settings_at(practised, Path("slow.yaml")).robot.arm.max_force == 30
    assert settings_at(Path("none yet"), Path("slow.yaml")).robot.arm.free_speed == 0.1
    assert arm() == (30, 0.2)


def test_settings_from_a_pipe_hold_in_a_new_workspace(tmp_path):
    reading, writing = os.pipe()
    os.write(writing, b"robot: {arm: {max_force: 30}}")
    os.close(writing)
    with open_session(tmp_path / "new", f"/dev/fd/{reading}") as session:
        assert session.context.config.robot.arm.max_force == 30
    os.close(reading)
