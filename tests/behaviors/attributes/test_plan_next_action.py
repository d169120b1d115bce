from py_trees.common import Status

from etude.behaviors.attributes.context import INQUIRY, RANKING
from etude.behaviors.attributes.identification import PlanNextAction
from etude.learning.attributes.inquiry import Task


def test_values_every_option_and_says_why_it_chose(stage):
    leaf = stage.run(PlanNextAction(), {INQUIRY: stage.agent.begin(stage.task)})
    assert leaf.status == Status.SUCCESS
    assert stage[RANKING].values["look"] > stage[RANKING].values["report"]
    assert leaf.feedback_message.startswith("look ")
    assert "> report" in leaf.feedback_message


def test_chooses_to_report_when_already_sure(stage):
    stage.run(PlanNextAction(), {INQUIRY: stage.agent.begin(Task("can10", ("heavy",)))})
    assert stage[RANKING].choice == "report"


def test_interruption_writes_no_decision(stage):
    stage.interrupt(PlanNextAction(), {INQUIRY: stage.agent.begin(stage.task)})
    assert stage[RANKING] is None
