"""Confidence means what it says."""

import numpy as np
import pytest
from cans import CONFIG, REPERTOIRE, make_cans
from hypothesis import given, strategies as st
from scipy.special import ndtri

from etude.app.bench.attributes import inquire
from etude.learning.attributes.agent import Agent
from etude.learning.attributes.evidence import expected_error, outcomes
from etude.learning.attributes.inquiry import Task
from etude.learning.attributes.lessons import Feedback, Lesson
from etude.learning.attributes.planners import planner_named
from etude.robots.recorded.playback import Playback

NOISY = make_cans(count=160, noise=0.6)


def answers(labels, word, tested, rng, dataset=NOISY):
    lessons = [Lesson(name, dataset.lesson(name).recordings, Feedback({word: holds})) for name, holds in labels.items()]
    agent = Agent(planner_named("calibrated", CONFIG), REPERTOIRE, CONFIG, rng, lessons)
    return [agent.answer(inquire(agent, Playback(dataset, rng), Task(name, (word,)))) for name in tested]


@pytest.mark.parametrize("objects", [20, 50, 100])
def test_it_cannot_tell_of_a_word_that_was_assigned_by_coin_toss(objects):
    given = []
    for rng in np.random.default_rng(objects).spawn(15):
        names = rng.permutation(NOISY.objects).tolist()
        given += answers({name: bool(rng.integers(2)) for name in names[:objects]}, "lucky", names[-6:], rng)
    assert np.mean([answer.confidence >= 0.8 for answer in given]) <= 0.05
    assert np.mean(["reveal lucky" in answer.doubts.get("lucky", "") for answer in given]) > 0.8


def test_sure_answers_are_right_as_often_as_they_say_and_there_are_many():
    given = []
    for rng in np.random.default_rng(0).spawn(6):
        names = rng.permutation(NOISY.objects).tolist()
        given += answers({name: NOISY.labels[name]["heavy"] for name in names[:60]}, "heavy", names[60:], rng)
    sure = [each.labels["heavy"] == NOISY.labels[each.object]["heavy"] for each in given if each.confidence >= 0.9]
    assert len(sure) > 0.3 * len(given)
    assert np.mean(sure) > 0.9


def test_few_objects_are_not_believed_however_often_they_were_recorded():
    often = make_cans(count=8, noise=0.01, trials=50)
    labels = {name: often.labels[name]["heavy"] for name in often.objects[:6]}
    assert all(
        each.confidence < 0.9 for each in answers(labels, "heavy", ["can6", "can7"], np.random.default_rng(0), often)
    )


@pytest.mark.parametrize(("chance", "resolved"), [(0.5, 0.5), (0.9, 0.8), (0.2, 0.1)])
def test_the_expected_error_is_that_of_drawing_degrees(chance, resolved):
    sensed, rest = np.random.default_rng(0).normal(size=(2, 200_000))
    seen = ndtri(chance) + np.sqrt(resolved) * sensed
    wrong = (seen > 0) != (seen + np.sqrt(1 - resolved) * rest > 0)
    assert expected_error(chance, resolved) == pytest.approx(wrong.mean(), abs=0.004)


@given(chance=st.floats(0.001, 0.999), resolved=st.floats(0, 0.999))
def test_no_action_is_expected_to_move_a_belief_either_way(chance, resolved):
    assert sum(weight * then for weight, then in outcomes(chance, resolved)) == pytest.approx(chance, abs=1e-6)
