import pytest
from tables import CONFIG

from etude.behaviors.attributes.context import SEARCH, TASKS
from etude.behaviors.table.errand import PoseQuestion, PoseSearch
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


def test_a_search_is_learned_for_on_objects_that_it_is_not_about(table):
    leaf = PoseSearch(["can-1", "Box-1"], ["heaviest", "not", "red"])
    leaf.setup(context=table.context)
    leaf.tick_once()
    assert str(leaf.read(SEARCH)) == "Which of can-1, box-1 is the heaviest of those that are not red?"
    assert {task.question for task in leaf.read(TASKS)} == {("heavy",), ("red",)}
    assert not {task.object for task in leaf.read(TASKS)} & {"can-1", "box-1"}


def test_a_search_among_all_the_objects_leaves_none_to_learn_from(table):
    with pytest.raises(BadInput, match="from objects that it is not asked about"):
        PoseSearch(table.attendant.objects, ["red"]).check(table.context)
