import pytest
from py_trees.blackboard import Blackboard

from etude.behaviors.sites.approach import NavigateToSite
from etude.behaviors.sites.survey import FindLaserSpot
from etude.trees.idioms import sequence
from etude.trees.teach import teach_tree


def test_a_port_that_nothing_writes_is_refused_before_the_robot_moves(stage):
    with pytest.raises(ValueError, match="'Navigate to site' reads 'site'"):
        stage.run(sequence("root", FindLaserSpot(), NavigateToSite()))
    assert stage.robot.commands == []


def test_a_second_interruption_stops_the_robot_where_it_is(stage):
    def strike():
        if stage.robot.presses:
            raise KeyboardInterrupt

    stage.robot.before_wait = strike
    with pytest.raises(KeyboardInterrupt):
        stage.run(teach_tree("light", "rocker", stage.budgets))
    assert stage.robot.cancelled == ["move", "grip"]
    assert stage.robot.pending == []


def test_a_finished_tree_leaves_nothing_on_the_blackboard(stage):
    stage.run(teach_tree("light", "rocker", stage.budgets))
    assert Blackboard.storage == {}
