from cans import CANS
from py_trees.common import Status

from etude.behaviors.attributes.lessons import RetrainAgent


def trained_objects(stage):
    return {recording.object for recording in stage.agent.classifiers.of("lift", "heavy").examples}


def test_new_lessons_reach_the_classifiers(stage):
    stage.agent.learn(CANS.lesson("can3"))
    assert "can3" not in trained_objects(stage)
    assert stage.run(RetrainAgent()).status == Status.SUCCESS
    assert "can3" in trained_objects(stage)


def test_interruption_leaves_the_old_classifiers_in_use(stage):
    before = trained_objects(stage)
    stage.agent.learn(CANS.lesson("can3"))
    stage.interrupt(RetrainAgent())
    assert trained_objects(stage) == before
