"""Whole trees on the scripted robot."""

from collections import Counter

import numpy as np
import pytest
from py_trees.visitors import VisitorBase
from scripted import MOTIONS, Stage

from etude.learning.history import Purpose
from etude.trees.execution import execution_tree
from etude.trees.practice import practice_tree
from etude.trees.runner import run_tree
from etude.trees.teach import teach_tree


@pytest.mark.parametrize("light_on", [False, True])
def test_paper_teaching_finds_a_success_and_a_failure_for_each_action(workspace, light_on):
    stage = Stage(workspace, "paper")
    stage.robot.light_on = light_on
    assert stage.run(teach_tree("light", "rocker")).succeeded
    for action in ("on", "off"):
        assert {label.success for label in stage.history().labels(action)} == {True, False}
    assert "drive" not in stage.robot.commands


def test_teaching_that_was_cut_short_goes_on_without_a_new_hint(stage):
    stage.before()
    assert stage.run(teach_tree("light", "rocker")).succeeded
    assert stage.robot.commands.count("drive") == 1


def test_teaching_a_jammed_switch_ends_at_its_budget(stage):
    stage.robot.jammed = True
    stage.set_budgets(seed_misses=5)
    outcome = stage.run(teach_tree("light", "rocker"))
    assert outcome.reason == "light did not move in 5 tries as a rocker (no effect)"
    assert stage.history().labels("on") == stage.history().labels("off") == []
    assert len(stage.robot.presses) == 5
    assert stage.robot.tucked


def test_each_practice_visit_drives_away_and_back_and_asks_at_most_six_times(taught):
    assert taught.run(practice_tree(["light"])).succeeded
    history = taught.history()
    assert taught.robot.commands.count("drive") == 2 * (len(history.visits) - 1)
    assert max(Counter(trial.visit for trial in history.trials if trial.purpose == Purpose.QUERY).values()) <= 6
    assert len(taught.robot.presses) == len(history.trials) - len(history.in_visit(history.visits[0].id))
    assert taught.store.converged("light") == ["on", "off"]


def test_execution_drives_once_and_presses_once(taught):
    assert taught.run(execution_tree("light", "on")).succeeded
    assert (taught.robot.commands.count("drive"), len(taught.robot.presses)) == (1, 1)
    assert (taught.robot.light_on, taught.store.state("light"), taught.robot.tucked) == (True, "on", True)


def test_execution_does_not_touch_a_light_that_is_already_as_wanted(taught):
    assert taught.run(execution_tree("light", "off")).succeeded
    assert taught.robot.presses == []


def test_execution_records_each_miss_tries_elsewhere_and_stops(taught):
    taught.robot.jammed = True
    assert not taught.run(execution_tree("light", "on")).succeeded
    assert len(taught.robot.presses) == taught.budgets.attempts - 1 + taught.budgets.check_trials
    assert np.ptp(taught.robot.presses, axis=0).max() > 0.02
    assert np.linalg.norm(taught.robot.presses, axis=1).max() <= 0.15


@pytest.mark.parametrize("error", [KeyboardInterrupt, ZeroDivisionError])
def test_an_interruption_mid_press_lets_go_draws_back_and_leaves_the_state_unknown(taught, error):
    robot = taught.robot

    def strike():
        if robot.presses and not robot.cancelled:
            raise error

    robot.before_wait = strike
    with pytest.raises(error):
        taught.run(execution_tree("light", "on"))
    assert robot.cancelled == ["move"]
    assert robot.commands[-3:] == ["grip", "move", "tuck"]
    assert taught.store.state("light") is None


def test_nothing_moves_after_a_run_stop(taught):
    robot = taught.robot

    def press_run_stop():
        if robot.presses and not robot.run_stopped:
            robot.run_stopped = True
            robot.commands.clear()

    robot.before_wait = press_run_stop
    outcome = taught.run(execution_tree("light", "on", taught.budgets.model_copy()))
    assert outcome.reason == "the run-stop was not released (budget spent)"
    assert not MOTIONS & set(robot.commands)
    assert not robot.tucked


def test_budgets_given_to_an_execution_take_the_place_of_the_sessions(taught):
    taught.robot.jammed = True
    outcome = taught.run(execution_tree("light", "on", taught.budgets.model_copy(update={"attempts": 2})))
    assert (outcome.reason, len(taught.robot.presses)) == ("2 tries have missed (budget spent)", 2)


def test_no_question_writes_to_the_database(taught, workspace):
    class Audit(VisitorBase):
        changes, writers = workspace.db.total_changes, set()

        def run(self, node):
            if workspace.db.total_changes != self.changes:
                self.changes = workspace.db.total_changes
                self.writers.add(node.name)

    audit = Audit()
    for root in (practice_tree(["light"]), execution_tree("light", "on")):
        assert run_tree(root, taught.context, lambda: taught.robot.wait(1.0), [audit]).succeeded
    assert "Record trial" in Audit.writers
    assert [name for name in Audit.writers if name.endswith("?")] == []
