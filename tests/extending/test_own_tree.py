"""Étude's subtrees in a tree that py_trees alone sets up and ticks."""

import pytest
from py_trees.behaviours import StatusQueue, Success
from py_trees.blackboard import Blackboard
from py_trees.common import Status
from py_trees.composites import Selector, Sequence
from py_trees.trees import BehaviourTree

from etude.behaviors.common.guards import DrawArmBack
from etude.trees.execution import execution_tree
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
