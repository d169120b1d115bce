from cans import CANS
from hypothesis import given, strategies as st

from etude.learning.attributes.experience import Experience
from etude.learning.attributes.lessons import Feedback, Lesson

FIRST, SECOND, THIRD = CANS.trials("can1", "lift")
LESSONS = [
    Lesson("can1", (FIRST, SECOND), Feedback({"red": True})),
    Lesson("can1", (THIRD,), Feedback({"heavy": False})),
]


def told(*feedback):
    return Experience([Lesson("can", (), each) for each in feedback], sharing=True)


def test_sharing_lets_every_recording_train_every_known_attribute():
    assert Experience(LESSONS, sharing=True).examples("lift", "heavy") == {FIRST: False, SECOND: False, THIRD: False}


def test_without_sharing_a_task_adds_one_recording_to_its_own_attribute():
    experience = Experience(LESSONS, sharing=False)
    assert experience.examples("lift", "red") == {SECOND: True}
    assert experience.examples("lift", "heavy") == {THIRD: False}


def test_given_lessons_are_not_earned():
    experience = Experience([CANS.lesson("can0"), *LESSONS], sharing=False)
    assert (experience.earned("lift", "red"), experience.earned("look", "red")) == (1, 0)


def test_one_deduction_leads_to_the_next():
    experience = told(
        Feedback(refuted={"soft": False, "toy": False}),
        Feedback(refuted={"red": True, "soft": True}),
        Feedback({"red": True}),
    )
    assert (experience.labels("soft"), experience.labels("toy")) == ({"can": False}, {"can": True})


def test_a_wrong_answer_by_itself_rules_out_only_that_answer():
    experience = told(Feedback(refuted={"red": True, "soft": False}))
    assert experience.possible("can", ("red", "soft")).tolist() == [True, True, False, True]
    assert not experience.labels("red")


def test_contradictory_feedback_rules_nothing_out():
    answer = {"red": True, "soft": True}
    assert told(Feedback(answer), Feedback(refuted=answer)).possible("can", ("red", "soft")).all()


@given(
    truth=st.fixed_dictionaries(dict.fromkeys("abcd", st.booleans())),
    guesses=st.lists(st.dictionaries(st.sampled_from("abcd"), st.booleans(), min_size=1, max_size=3), max_size=10),
)
def test_honest_feedback_never_leads_to_a_false_label(truth, guesses):
    experience = told(*(Feedback(g) if g.items() <= truth.items() else Feedback(refuted=g) for g in guesses))
    assert all(experience.labels(word).get("can", holds) == holds for word, holds in truth.items())
