"""What `status` tells a person after whole trees on the scripted robot."""

import shlex

from recordings import etude

from etude.trees.execution import execution_tree
from etude.trees.practice import practice_tree


def status(workspace):
    return etude("status", "--workspace", workspace.path).out


def test_it_opens_with_a_site_that_was_set_aside_why_and_what_to_do(taught, workspace):
    assert status(workspace).startswith("light is not converged")
    taught.robot.jammed = True
    taught.run(practice_tree(["light"]))
    headline, why, remedy, command, *table = status(workspace).splitlines()
    assert (headline, why) == ("light is set aside.", f"  Why: {taught.store.why_set_aside('light')}")
    assert "it may be jammed" in remedy
    assert shlex.split(command) == ["etude", "practice", "light", "--workspace", str(workspace.path)]
    assert sum("set aside" in line for line in table) == 2
    taught.robot.jammed = False
    taught.run(practice_tree(["light"]))
    assert status(workspace).startswith("No site needs you.")


def test_a_site_at_which_an_action_had_no_effect_needs_a_person_until_it_works_again(taught, workspace):
    workspace.remember("robot", "pr2")
    taught.robot.jammed = True
    taught.run(execution_tree("light", "on"))
    assert status(workspace).startswith("light is not responding")
    assert f"etude do light on --workspace {workspace.path} --robot pr2" in status(workspace)
    taught.robot.jammed = False
    assert taught.run(execution_tree("light", "on")).succeeded
    assert "not responding" not in status(workspace)
