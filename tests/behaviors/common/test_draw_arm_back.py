from py_trees.common import Status

from etude.behaviors.common.guards import DrawArmBack


def test_lets_go_before_it_draws_back(stage):
    assert stage.before().tick_to_end(DrawArmBack()) == Status.SUCCESS
    assert stage.robot.commands == ["grip", "move", "tuck"]
    assert stage.robot.gap > 0.03
    assert stage.robot.tool[0] <= 0.5


def test_a_tucked_arm_is_left_alone(stage):
    assert stage.tick_to_end(DrawArmBack()) == Status.SUCCESS
    assert stage.robot.commands == []


def test_a_hand_that_cannot_let_go_is_not_pulled(stage):
    stage.before().robot.faults["grip"] = "no gripper"
    assert stage.tick_to_end(DrawArmBack()) == Status.FAILURE
    assert stage.robot.commands == ["grip"]


def test_interruption_cancels_the_move(stage):
    assert stage.before().interrupt(DrawArmBack(), "move") == ["move"]
