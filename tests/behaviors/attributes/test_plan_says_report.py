from py_trees.common import Status

from etude.behaviors.attributes.context import RANKING
from etude.behaviors.attributes.identification import PlanSaysReport
from etude.learning.attributes.inquiry import Ranking


def test_succeeds_when_reporting_is_worth_most(stage):
    assert stage.run(PlanSaysReport(), {RANKING: Ranking({"report": 9, "lift": 8})}).status == Status.SUCCESS


def test_fails_and_names_the_better_action(stage):
    leaf = stage.run(PlanSaysReport(), {RANKING: Ranking({"report": 7, "lift": 8})})
    assert (leaf.status, leaf.feedback_message) == (Status.FAILURE, "no, lift first")
