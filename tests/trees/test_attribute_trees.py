from unittest.mock import Mock

import numpy as np
import pytest
from cans import CANS, CONFIG, RED_HEAVY_CAN, make_agent, make_cans, make_exploration

from etude.app.bench.attributes import inquire
from etude.learning.attributes.inquiry import Task
from etude.learning.attributes.planners import planners
from etude.learning.attributes.tasks import draw_tasks
from etude.robots.jobs import RobotFault
from etude.robots.recorded.playback import Playback
from etude.trees.attributes import answer_tree, explore_tree
from etude.trees.runner import run_tree


def run(root, context):
    return run_tree(root, context, context.explorer.wait)


def story(inquiry):
    return [(step.attempt, step.belief.marginals()) for step in inquiry.steps], inquiry.answer()


def test_identify_answers_in_the_time_it_reports_and_learns_nothing():
    kept = []
    context = make_exploration(keep=kept.append)
    assert run(answer_tree(Task(RED_HEAVY_CAN, ("heavy", "tall"))), context).succeeded
    answer = context.reported[0].answer()
    assert (answer.labels, answer.seconds) == ({"heavy": True, "tall": False}, context.explorer.now())
    assert not kept


def test_identify_still_answers_at_the_limit_on_actions():
    agent = make_agent(config=CONFIG.model_copy(update={"max_actions": 1}))
    context = make_exploration(agent)
    assert run(answer_tree(Task(RED_HEAVY_CAN, ("heavy",))), context).succeeded
    assert len(context.reported[0].steps) == 1


def test_explore_starts_from_nothing_and_gets_better_and_quicker():
    tasks = draw_tasks(CANS.objects[:30], [("red",), ("heavy",)], 60, np.random.default_rng(0))
    kept, agent = [], make_agent(taught=slice(0))
    assert run(explore_tree(tasks), make_exploration(agent, keep=kept.append)).succeeded
    assert len(kept) == 60
    playback = Playback(CANS, np.random.default_rng(0))
    for name in CANS.objects[30:]:
        colour, weight = (inquire(agent, playback, Task(name, (word,))).answer() for word in ("red", "heavy"))
        assert (colour.labels | weight.labels).items() <= CANS.labels[name].items()
        assert colour.seconds == 1


def test_a_fault_ends_the_run_and_is_never_a_lesson():
    kept = []
    tasks, context = [Task(RED_HEAVY_CAN, ("heavy",), learning=True)] * 2, make_exploration(keep=kept.append)
    context.explorer.explore = Mock(side_effect=RobotFault("the arm is stuck"))
    assert run(explore_tree(tasks), context).reason == "Run exploratory action: the arm is stuck"
    assert not kept


@pytest.mark.parametrize("planner", planners(CONFIG))
def test_the_tree_and_the_benchmark_take_the_same_actions(planner):
    noisy = make_cans(noise=0.7)
    tasks = draw_tasks(noisy.objects, [("red",), ("heavy",), ("heavy", "tall")], 12, np.random.default_rng(0))
    in_tree, alone = (make_agent(planner, noisy, taught=slice(20, None)) for _ in range(2))
    context = make_exploration(in_tree, noisy, seed=5)
    assert run(explore_tree(tasks), context).succeeded
    playback = Playback(noisy, np.random.default_rng(5))
    for task, ticked in zip(tasks, context.reported, strict=True):
        inquiry = inquire(alone, playback, task)
        assert story(inquiry) == story(ticked)
        alone.learn(inquiry.lesson(playback.feedback(inquiry.answer())))
        alone.retrain()
