import numpy as np
from cans import CANS

from etude.learning.attributes.lessons import Feedback, Lesson
from etude.learning.store.lessons import LessonStore
from etude.learning.store.workspace import Workspace

LOOK = CANS.trials("can1", "look")[0]
LESSONS = [
    CANS.lesson("can0"),
    Lesson("can1", (LOOK, LOOK), Feedback(refuted={"red": False, "it's'); --": True}), seconds=2.5),
    Lesson("can2", (), Feedback()),
]


def test_lessons_outlast_the_run_exactly(tmp_path):
    with Workspace(tmp_path, write=True) as workspace:
        for lesson in LESSONS:
            LessonStore(workspace, "hand").add(lesson)
    with Workspace(tmp_path, write=True) as workspace:
        lessons = LessonStore(workspace, "hand").lessons()
    assert lessons == LESSONS
    np.testing.assert_equal(dict(lessons[1].recordings[1].features), dict(LOOK.features))


def test_another_robots_lessons_are_kept_apart(tmp_path):
    with Workspace(tmp_path, write=True) as workspace:
        LessonStore(workspace, "hand").add(LESSONS[0])
        assert LessonStore(workspace, "gripper").lessons() == []
