import pytest
from py_trees.blackboard import Blackboard

from etude.behaviors.sites.approach import NavigateToSite
from etude.behaviors.sites.hint import FindLaserSpot
from etude.behaviors.table.errand import GoToTable
from etude.robot_config.errors import BadInput
from etude.trees.control.base import sequence
from etude.trees.execution import execution_tree
from etude.trees.teach import teach_tree


def test_a_port_that_nothing_writes_is_refused_before_the_robot_moves(stage):
    with pytest.raises(BadInput, match="'Navigate to site' reads 'site'"):
        stage.run(sequence("root", FindLaserSpot(), NavigateToSite()))
    assert stage.robot.commands == []


def test_a_second_interruption_stops_the_robot_where_it_is(stage):
    def strike():
        if stage.robot.presses:
            raise KeyboardInterrupt

    stage.robot.before_wait = strike
    with pytest.raises(KeyboardInterrupt):
        stage.run(teach_tree("light", "rocker"))
    assert stage.robot.cancelled == ["photograph", "grip"]
    assert stage.robot.pending == []


def test_a_finished_tree_leaves_nothing_on_the_blackboard(stage):
    stage.run(teach_tree("light", "rocker"))
    assert Blackboard.storage == {}


def test_a_leaf_that_needs_another_context_is_refused_before_the_robot_moves(taught):
    with pytest.raises(BadInput, match="'Go to table' needs"):
        taught.run(sequence("root", execution_tree("light", "on"), GoToTable()))
    assert taught.robot.commands == []
