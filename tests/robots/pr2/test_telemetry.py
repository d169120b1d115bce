"""The tree as ROS 1's tools receive it."""

import pytest
from py_trees.behaviours import Running, Success
from py_trees.common import ParallelPolicy
from py_trees.composites import Parallel
from py_trees.trees import BehaviourTree
from ros_graph import need_ros

from etude.robots.contract.waiting import eventually

need_ros()

from etude.app.rigs.telemetry import Telemetry, TreeTelemetry
from etude.robot_config.config import load_config
from etude.trees.control.base import sequence


@pytest.fixture
def warnings():
    return []


@pytest.fixture
def tick(link, warnings):
    telemetry = Telemetry(link, load_config().pr2.frames, warnings.append)

    def tick_once(root):
        tree = BehaviourTree(root)
        tree.add_visitor(TreeTelemetry(telemetry, root))
        tree.tick()

    return tick_once


def test_a_current_py_trees_tree_reaches_a_ros_1_viewer_that_starts_late(link, tick, warnings):
    """py_trees#418 and #323."""
    race = Parallel("Race", ParallelPolicy.SuccessOnOne(), [Running("Overtaken"), Success("Winner")])
    tick(sequence("Root", race, Running("Next"), Success("Unreached")))
    tree = link.latest("~log/tree", "py_trees_msgs/BehaviourTree")
    nodes = {node.name: node for node in eventually(lambda: tree.message).behaviours}
    assert nodes["Root"].tip_id == nodes["Next"].own_id
    assert [name for name, node in nodes.items() if not node.is_active] == ["Unreached"]
    assert nodes["Winner"].status == nodes["Winner"].SUCCESS
    assert warnings == []


def test_a_tree_that_cannot_be_published_runs_on_with_one_warning(tick, warnings):
    """py_trees_ros#108."""

    class Tipless(Success):
        def tip(self):
            raise ValueError("no tip")

    for _ in range(2):
        tick(sequence("Root", Tipless("First"), last := Success("Last")))
        assert last.status.name == "SUCCESS"
    assert warnings == ["a ROS topic is missing a detail: ValueError: no tip"]
