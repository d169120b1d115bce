from operators import proposed
from py_trees.common import Status

from etude.behaviors.sites.context import SITE
from etude.behaviors.sites.operator import ConfirmTouchVolume


def test_each_click_becomes_a_keep_out_until_the_operator_agrees(stage):
    proposed(stage, (4.0, 2.0, 1.1), (4.0, 2.0, 1.3), True)
    assert stage.tick_to_end(ConfirmTouchVolume()) == Status.SUCCESS
    assert stage[SITE].volume.allows([(0, 0, 0), (0, 0, -0.1), (0, 0, 0.1)]).tolist() == [True, False, False]
    assert "within 15 cm of (3.99, 2.00, 1.20)" in stage.context.operator.questions[0]


def test_fails_if_the_operator_refuses(stage):
    assert proposed(stage, False).tick_to_end(leaf := ConfirmTouchVolume()) == Status.FAILURE
    assert "refused" in leaf.feedback_message


def test_interruption_withdraws_the_question(stage):
    assert proposed(stage, True).interrupt(ConfirmTouchVolume(), "ask") == ["ask"]
