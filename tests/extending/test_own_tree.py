"""Étude's subtrees in a tree that py_trees alone sets up and ticks."""

import math
from pathlib import Path
from types import SimpleNamespace

import pytest
from manual import code_in
from py_trees.behaviours import StatusQueue, Success
from py_trees.blackboard import Blackboard
from py_trees.common import Status
from py_trees.composites import Selector, Sequence
from py_trees.trees import BehaviourTree
from recordings import etude, practised_workspace

from etude.app.session import open_session
from etude.behaviors.common.guards import DrawArmBack
from etude.behaviors.table.errand import GoToTable
from etude.robot_config.errors import BadInput
from etude.robot_config.room import load_room
from etude.trees.control.base import sequence
from etude.trees.errand import identify_tree
from etude.trees.execution import execution_tree
from etude.trees.practice import practice_tree
from etude.trees.runner import run_tree
from etude.trees.teach import teach_tree


@pytest.fixture
def taught(stage):
    assert stage.run(teach_tree("light", "rocker")).succeeded
    stage.robot.light_on = False
    stage.robot.presses.clear()
    return stage


def tick(stage, root, until, **options):
    tree = BehaviourTree(root)
    tree.setup(context=stage.context, **options)
    for _ in range(1000):
        tree.tick()
        if until():
            return
        stage.robot.wait(1.0)
    pytest.fail("it never ended")


def test_two_actions_run_in_turn_under_the_users_namespace(taught):
    on, off = (execution_tree("light", action) for action in ("on", "off"))
    root = Sequence("Blink", memory=True, children=[on, Success("Mine"), off])
    tick(taught, root, lambda: root.status != Status.RUNNING, namespace="/lab")
    assert root.status == Status.SUCCESS
    assert [height > 0 for _, height in taught.robot.presses] == [True, False]
    assert {key.split("/")[1] for key in Blackboard.storage} == {"lab"}


def test_the_users_branch_takes_over_mid_press_and_stows_the_arm(taught):
    alarm = StatusQueue("Alarm?", [], Status.FAILURE)
    emergency = Sequence("Emergency", memory=True, children=[alarm, DrawArmBack()])
    root = Selector("Root", memory=False, children=[emergency, execution_tree("light", "on")])

    def sound_the_alarm():
        if taught.robot.presses:
            alarm.eventually = Status.SUCCESS

    taught.robot.before_wait = sound_the_alarm
    tick(taught, root, lambda: emergency.status == Status.SUCCESS)
    assert taught.robot.commands[-3:] == ["grip", "move", "tuck"]
    assert taught.history().trials[-1].verdict is None
    assert taught.robot.is_tucked()


def test_the_manuals_mission_works_a_site_and_answers_a_question(tmp_path_factory, monkeypatch, capsys):
    flat = practised_workspace(tmp_path_factory)
    monkeypatch.chdir(flat.rename(flat.with_name("flat")).parent)
    Path("quick.yaml").write_text("attributes: {first_tasks: 2}")
    etude("config", "--config", "quick.yaml", "--workspace", "flat")
    exec(code_in("extending.md", "Your own tree"), program := {})
    assert capsys.readouterr().out.startswith("True can-1 is ")
    assert program["session"].rig.robot.world.state("rocker") == "off"


def test_the_manuals_leaf_passes_its_test():
    exec(code_in("extending.md", "Your own leaf"), program := {})
    program["test_it_sends_one_command_and_cancels_it_when_interrupted"]()
    with pytest.raises(BadInput, match="lacks move_torso, which 'Raise torso' uses"):
        run_tree(program["RaiseTorso"](), SimpleNamespace(robot=object()), lambda: None)


def test_a_mission_may_use_a_site_that_it_teaches_first(stage):
    mission = sequence("All", teach_tree("light", "rocker"), practice_tree(["light"]), execution_tree("light", "on"))
    assert stage.run(mission).succeeded
    assert stage.robot.light_on


@pytest.mark.parametrize(
    ("last", "cause"),
    [
        (lambda: execution_tree("rocket", "on"), "did you mean rocker"),
        (lambda: execution_tree("rocker", "open"), "unknown action"),
        (lambda: identify_tree("can-1", "heavvy"), "did you mean heavy"),
    ],
)
def test_a_mission_whose_last_step_cannot_work_is_refused_before_its_first(tmp_path_factory, last, cause):
    with open_session(practised_workspace(tmp_path_factory)) as session:
        start = session.rig.robot.now()
        with pytest.raises(BadInput, match=cause):
            session.run(sequence("Round", execution_tree("rocker", "on"), last()))
        assert session.rig.robot.now() == start


def test_a_leaf_of_the_errand_gets_the_table_from_the_session(tmp_path):
    with open_session(tmp_path) as session:
        assert session.run(sequence("Round", GoToTable())).succeeded
        assert math.dist(session.rig.robot.world.base[:2], load_room().table.spot[:2]) < 1
