"""A drawer from hint to errand, over ROS, from the command line."""

import json
import time

import pytest

from etude.learning.store.workspace import Workspace
from etude.robots.contract.waiting import eventually


@pytest.fixture(scope="module")
def etude(simulator, tmp_path_factory):
    def run(*arguments, code=0):
        with simulator.etude(*arguments, "--robot", "pr2", "--workspace", run.workspace) as command:
            assert command.ends() == code, command.output
            return command.output

    run.workspace = tmp_path_factory.mktemp("workspace")
    run("teach", "drawer", "--skill", "drawer")
    return run


def test_a_person_who_cancels_the_drive_ends_practice(simulator, etude):
    from etude.robots.pr2 import graph
    from etude.robots.pr2.messages import message

    cancels = graph.publisher("/move_base/cancel", "actionlib_msgs/GoalID")
    eventually(cancels.get_num_connections)
    with simulator.etude("practice", "--robot", "pr2", "--workspace", etude.workspace) as command:
        while command.poll() is None:
            # An empty id cancels every goal. It is repeated, since a drive may end before one arrives.
            cancels.publish(message("actionlib_msgs/GoalID"))
            time.sleep(0.005)
        assert command.ends() == 1, command.output
        assert "somebody cancelled or pre-empted the goal of move_base (cancelled)" in command.output
        # The cancel is told once as it happens, and once as the reason for the end.
        assert command.output.count("(cancelled)") == 2


def test_a_drawer_is_taught_practised_and_worked(simulator, etude):
    practised = json.loads(etude("practice", "--json").splitlines()[-1])
    assert [row["converged"] for row in practised["actions"]] == [True, True]
    for action in ("open", "close"):
        etude("do", "drawer", action)
        assert simulator.truth()["states"]["drawer"] == action


def test_what_was_learned_on_one_kind_of_pr2_never_moves_the_other(etude):
    with Workspace(etude.workspace, write=True) as workspace:
        kind = workspace.recall("pr2")
        workspace.remember("pr2", "a real PR2")
    assert "belongs to a real PR2" in etude("do", "drawer", "open", code=2)
    with Workspace(etude.workspace, write=True) as workspace:
        workspace.remember("pr2", kind)
