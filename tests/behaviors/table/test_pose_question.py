import pytest
from tables import CONFIG

from etude.behaviors.attributes.context import TASKS
from etude.behaviors.table.errand import PoseQuestion
from etude.learning.attributes.inquiry import Task
from etude.robot_config.errors import BadInput


def posed(table, name, *words):
    leaf = PoseQuestion(name, words)
    leaf.setup(context=table.context)
    leaf.tick_once()
    return leaf.read(TASKS)


def test_a_new_word_gets_a_course_on_other_objects_first(table):
    *course, question = posed(table, "Can-1", "Heavy")
    assert question == Task("can-1", ("heavy",))
    assert len(course) == CONFIG.attributes.first_tasks
    assert all(task.learning and task.object != "can-1" for task in course)


@pytest.mark.parametrize(("words", "cause"), [(["heavvy"], "did you mean heavy"), ([], "at least one")])
def test_a_question_that_cannot_be_answered_is_refused(table, words, cause):
    with pytest.raises(BadInput, match=cause):
        posed(table, "can-1", *words)
