"""Whole trees in the simulator, with faults injected. `etude bench faults` runs many more."""

import pytest

from etude.app.bench.night import run_night
from etude.learning.history import History
from etude.robot_config.config import load_config
from etude.robot_config.faults import FaultsConfig
from etude.robots.sim import faults as sim_faults


def night(seed, skill, *faults, **budgets):
    config = load_config()
    robot = config.robot.model_copy(update={"budgets": config.robot.budgets.model_copy(update=budgets)})
    return run_night(
        seed, skill, "anchored", config.model_copy(update={"faults": FaultsConfig(inject=faults), "robot": robot})
    )


def test_a_switch_is_learned_through_passing_faults():
    faults = "blocked_path", "dropped_frame", "empty_cloud", "out_of_reach", "flipped_switch", "low_battery"
    result = night(0, "rocker", *faults)
    assert result.is_clean and not result.needed_repair, result
    assert len(result.strikes) >= len(faults) - 1


def test_a_drawer_is_learned_though_the_grasp_slips():
    result = night(1, "drawer", "slipped_grasp", "empty_cloud")
    assert result.is_clean
    assert result.reasons["slipped grasp"] >= result.strikes["slipped_grasp"] > 0


@pytest.mark.parametrize(("skill", "fault"), [("toggle", "dead_lamp"), ("drawer", "jam")])
def test_a_lasting_fault_sets_the_site_aside_and_leaves_no_label(skill, fault, monkeypatch):
    monkeypatch.setitem(sim_faults._CHANCES, fault, 1)
    result = night(3, skill, fault)
    assert result.is_clean and result.needed_repair


def test_the_audit_finds_the_labels_of_a_jam_that_went_unnoticed(monkeypatch):
    monkeypatch.setattr(History, "unconfirmed", [])
    monkeypatch.setattr(History, "_excused", set())
    monkeypatch.setitem(sim_faults._CHANCES, "jam", 1)
    assert night(3, "drawer", "jam", trials_per_site=2).faulty_labels > 0
