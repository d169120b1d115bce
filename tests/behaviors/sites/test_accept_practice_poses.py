import pytest
from operators import proposed
from py_trees.common import Status

from etude.behaviors.sites.context import SITE
from etude.behaviors.sites.operator import AcceptPracticePoses


@pytest.mark.parametrize(("answer", "status"), [(True, Status.SUCCESS), (False, Status.FAILURE)])
def test_names_the_poses_and_follows_the_answer(stage, answer, status):
    assert proposed(stage, answer).tick_to_end(AcceptPracticePoses()) == status
    (question,) = stage.context.operator.questions
    assert all(f"({pose.x:.1f}, {pose.y:.1f})" in question for pose in stage[SITE].practice_poses)


def test_interruption_withdraws_the_question(stage):
    assert proposed(stage, True).interrupt(AcceptPracticePoses(), "ask") == ["ask"]
