"""Each kind of failure, in whole trees on the scripted robot."""

from dataclasses import replace

import pytest
from scripted import MOTIONS, Command, Stage

from etude.learning.history import Purpose
from etude.robots.guard import Ending
from etude.robots.jobs import Reason
from etude.robots.protocol import Battery
from etude.trees.execution import execution_tree
from etude.trees.practice import practice_tree


def practise(stage, *sites):
    return stage.run(practice_tree(sites or ["light"]))


def failed_labels(stage):
    history = stage.history()
    return [label.trial.id for action in history.actions for label in history.labels(action) if not label.success]


def fail_once(robot, command, reason, when=lambda: True):
    def strike():
        if command in robot.faults:
            robot.faults.clear()
            robot.before_wait = lambda: None
        elif when() and command in [pending.name for pending in robot.pending]:
            robot.faults[command] = "trouble", reason

    robot.before_wait = strike


def test_a_blocked_path_is_waited_out(taught):
    fail_once(taught.robot, "drive", Reason.BLOCKED_PATH)
    start = taught.robot.now()
    assert taught.run(execution_tree("light", "on")).succeeded
    assert taught.robot.commands.count("drive") == 2
    assert taught.robot.now() - start > taught.budgets.blocked_seconds


def test_an_action_is_not_retried_after_a_fault_that_has_no_recovery(taught):
    taught.robot.faults["drive"] = "cancelled by the operator"
    assert taught.run(execution_tree("light", "on")).reason == "Navigate to site: cancelled by the operator"
    assert taught.robot.commands == ["drive"]


def test_practice_does_not_retry_a_fault_whose_reason_is_unknown(taught):
    taught.robot.faults["drive"] = "the wheels fell off"
    assert "the wheels fell off" in practise(taught).reason
    assert taught.robot.commands == ["drive"]


@pytest.mark.parametrize("command", sorted(MOTIONS))
def test_a_persons_cancel_of_any_goal_ends_practice_with_no_further_command(taught, command):
    taught.store.add_site(replace(taught.store.site("light"), name="hall"), ("on", "off"))
    fail_once(taught.robot, command, Reason.CANCELLED)
    outcome = practise(taught, "light", "hall")
    assert outcome.cancelled and outcome.reason.endswith("trouble (cancelled)")
    assert taught.robot.commands.index(command) == len(taught.robot.commands) - 1
    assert not any(map(taught.store.why_set_aside, ["light", "hall"]))
    taught.robot.faults.clear()
    assert taught.run(execution_tree("light", "on")).succeeded


def test_a_frame_dropped_after_the_motion_costs_neither_the_trial_nor_a_drive(taught):
    robot = taught.robot
    fail_once(robot, "photograph", Reason.DROPPED_FRAME, when=lambda: robot.presses)
    assert taught.run(execution_tree("light", "on")).succeeded
    assert (robot.commands.count("drive"), len(robot.presses), taught.history().trials[-1].worked) == (1, 1, True)


def test_a_point_out_of_reach_is_no_label_and_the_robot_approaches_afresh(taught):
    fail_once(taught.robot, "move", Reason.OUT_OF_REACH)
    assert taught.run(execution_tree("light", "on")).succeeded
    assert [(trial.worked, trial.fault) for trial in taught.history().trials[-2:]] == [
        (None, "out of reach"),
        (True, None),
    ]


def test_a_site_that_cannot_be_reached_is_set_aside_and_the_others_go_on(taught):
    site, robot = taught.store.site("light"), taught.robot
    taught.store.add_site(replace(site, name="cellar", base_pose=site.base_pose._replace(x=0.5)), ("on", "off"))
    drive = robot.drive

    def drive_unless_to_the_cellar(goal):
        robot.faults = {"drive": ("the door is shut", Reason.BLOCKED_PATH)} if goal.x == 0.5 else {}
        return drive(goal)

    robot.drive = drive_unless_to_the_cellar
    outcome = practise(taught, "cellar", "light")
    assert outcome.reason.endswith("cellar: the door is shut (blocked path)")
    assert len(taught.store.history("cellar").visits) == taught.budgets.repeated_failures
    assert taught.store.converged("light") == ["on", "off"]


@pytest.mark.parametrize("learner", ["anchored", "paper"])
def test_a_jam_leaves_no_label_and_practice_goes_on_once_it_is_mended(workspace, learner):
    stage = Stage(workspace, learner).teach()
    before, stage.robot.jammed = failed_labels(stage), True
    assert practise(stage).reason.endswith("(no effect)")
    assert set(failed_labels(stage)) <= set(before)
    assert {trial.action for trial in stage.history().trials if trial.purpose == Purpose.CHECK} == {"on", "off"}
    if learner == "anchored":
        stage.robot.jammed = False
        assert practise(stage).succeeded


def test_a_jam_during_an_action_spoils_nothing_that_was_learned(taught):
    taught.robot.jammed = True
    assert taught.run(execution_tree("light", "on")).reason.endswith("(no effect)")
    assert failed_labels(taught) == []
    taught.robot.jammed = False
    taught.robot.presses.clear()
    assert taught.run(execution_tree("light", "on")).succeeded
    assert len(taught.robot.presses) == 1


def test_a_low_battery_waits_for_the_end_of_the_visit(taught):
    robot, parked_after = taught.robot, []

    def drain_then_charge():
        if robot.base == robot.charging_pose() and robot.power.charge < 1:
            parked_after.append(len(robot.presses))
            robot.power = Battery(1.0, False)
        elif robot.presses and not parked_after:
            robot.power = Battery(0.1, False)

    robot.before_wait = drain_then_charge
    assert practise(taught).succeeded
    history = taught.history()
    assert parked_after == [len(history.in_visit(history.visits[1].id))]
    assert all(trial.verdict for trial in taught.history().trials)


@pytest.mark.parametrize("budget", [{"trials_per_site": 2}, {"practice_hours": 0.01}])
def test_budgets_end_a_practice(taught, budget):
    taught.set_budgets(**budget)
    assert practise(taught).reason.endswith("(budget spent)")
    assert len(taught.robot.presses) <= 2
    assert taught.robot.tucked


def test_a_light_that_was_on_unbeknown_to_the_robot_is_left_alone(taught):
    taught.robot.light_on = True
    taught.store.forget_state("light")
    assert taught.run(execution_tree("light", "on")).succeeded
    assert taught.robot.presses == []


def test_a_dead_lamp_sets_the_site_aside_at_the_first_flip_with_no_label(taught):
    taught.robot.lamp_radiance, labels = 12, taught.history().all_labels
    assert "the lamp is dead" in practise(taught).reason
    assert (len(taught.robot.presses), taught.history().all_labels) == (1, labels)


def test_the_misses_of_a_jam_that_mends_itself_are_forgotten_with_their_visit(taught):
    assert practise(taught).succeeded
    before, robot = failed_labels(taught), taught.robot
    robot.presses.clear()
    robot.before_wait = lambda: setattr(robot, "jammed", len(robot.presses) < 2)
    goal = "off" if robot.light_on else "on"
    for action in (goal, taught.history().inverse(goal)):
        assert taught.run(execution_tree("light", action)).succeeded
    assert failed_labels(taught) == before


def test_a_hand_that_bumps_into_something_does_not_try_again(taught, monkeypatch):
    move = taught.robot.move
    monkeypatch.setattr(
        taught.robot,
        "move",
        lambda step: Command(taught.robot, "bump", lambda: Ending.CONTACT) if step.position[0] > 0.6 else move(step),
    )
    assert practise(taught).reason.endswith("a move through free space ended on contact (obstructed)")
    assert taught.robot.commands.count("bump") == 1
    assert taught.robot.is_tucked()


def test_an_empty_cloud_while_surveying_does_not_ask_for_the_hint_again(stage):
    robot = stage.robot

    def put_the_laser_down():
        robot.laser = robot.commands.count("scan") < 2
        return not robot.laser

    robot.before_wait = lambda: setattr(robot, "wall", not put_the_laser_down() or robot.commands.count("scan") > 2)
    assert stage.teach().store.names() == ["light"]


def test_an_action_waits_for_a_charge_and_for_the_path_to_the_charger(taught):
    robot = taught.robot
    robot.power, robot.faults["drive"] = Battery(0.1, False), ("a chair", Reason.BLOCKED_PATH)
    start = robot.now()

    def clear_the_path_and_charge():
        assert not robot.presses or robot.power.charge == 1
        if robot.now() > start + 30:
            robot.faults.clear()
        if robot.base == robot.charging_pose():
            robot.power = Battery(1.0, False)

    robot.before_wait = clear_the_path_and_charge
    assert taught.run(execution_tree("light", "on")).succeeded
    assert (robot.commands.count("drive"), len(robot.presses)) == (3, 1)


def test_an_action_that_drains_the_battery_is_finished_without_a_charge(taught):
    robot = taught.robot
    robot.before_wait = lambda: robot.presses and setattr(robot, "power", Battery(0.19, False))
    assert taught.run(execution_tree("light", "on")).succeeded
    assert robot.commands.count("drive") == 1
