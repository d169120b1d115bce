from dataclasses import replace

import numpy as np
import pytest
from cans import CANS, CONFIG, PLAIN_CAN, RED_HEAVY_CAN, REPERTOIRE, make_agent, make_cans

from etude.app.bench.attributes import inquire
from etude.learning.attributes.inquiry import Observation, Sensing, Task
from etude.learning.attributes.lessons import Feedback
from etude.learning.attributes.planners import planner_named, planners
from etude.learning.attributes.scores import Score
from etude.robot_config.errors import BadInput
from etude.robots.recorded.playback import Playback

EVERY_PLANNER = pytest.mark.parametrize("planner", planners(CONFIG))


def ask(agent, name, *words, learning=False, seed=0):
    return inquire(agent, Playback(CANS, np.random.default_rng(seed)), Task(name, words, learning))


def actions(inquiry):
    return [step.attempt.action for step in inquiry.steps if step.attempt.succeeded]


@EVERY_PLANNER
@pytest.mark.parametrize("taught", [slice(0), slice(8, None)], ids=["untaught", "taught"])
@pytest.mark.parametrize("words", [("heavy",), ("red", "heavy", "tall")])
def test_every_planner_acts_legally_keeps_a_belief_and_repeats_with_its_seed(planner, taught, words):
    first, second = (ask(make_agent(planner, taught=taught), RED_HEAVY_CAN, *words, learning=True) for _ in range(2))
    assert actions(first) == actions(second)
    assert first.belief.probabilities.sum() == pytest.approx(1)
    state = REPERTOIRE.start
    for action in actions(first):
        state = REPERTOIRE.legal(state)[action].target
    assert first.state == state


@pytest.mark.parametrize("planner", ["calibrated", "itrs", "itrs-tuned", "repeated-assembly"])
def test_planning_answers_three_attributes_of_new_objects(planner):
    agent = make_agent(planner)
    for name in (f"can{n}" for n in range(8)):
        assert ask(agent, name, "red", "heavy", "tall").answer().labels == CANS.labels[name]


@pytest.mark.parametrize(
    ("words", "expected"), [(["red"], ["look"]), (["heavy"], ["look", "lift"]), (["red", "tall"], ["look"])]
)
def test_calibrated_learns_which_actions_tell(words, expected):
    assert actions(ask(make_agent(), RED_HEAVY_CAN, *words)) == expected


def test_calibrated_gives_no_credit_for_a_repeat():
    agent, look, reddish = make_agent(), Sensing("look", True, 1), Observation({"red": Score(0.3, 1.0)})
    once = agent.update(agent.begin(Task(PLAIN_CAN, ("red",))), look, reddish)
    assert agent.update(once, look, reddish).belief.marginals() == pytest.approx(once.belief.marginals())
    assert once.belief.marginals()["red"] > 0.55


def test_calibrated_records_a_new_object_while_learning_but_not_for_ever():
    agent = make_agent(taught=slice(0))
    first = ask(agent, PLAIN_CAN, "heavy", learning=True)
    assert set(actions(first)) >= set(REPERTOIRE.sensing())
    agent.learn(first.lesson(Feedback({"heavy": False})))
    assert ask(agent, PLAIN_CAN, "red", learning=True).seconds < 2


def test_a_higher_reward_buys_more_actions_and_more_right_answers():
    noisy = make_cans(count=100, noise=0.9, trials=1)

    def trial(reward):
        agent = make_agent(dataset=noisy, taught=slice(40, None), config=CONFIG.with_report_reward(reward))
        playback = Playback(noisy, np.random.default_rng(0))
        answers = [inquire(agent, playback, Task(f"can{n}", ("heavy",))).answer() for n in range(40)]
        return sum(each.seconds for each in answers), sum(
            each.judged(noisy.labels[each.object]).labels == each.labels for each in answers
        )

    (few_seconds, few_right), (seconds, right) = trial(10), trial(1000)
    assert few_seconds < seconds
    assert few_right < right


def test_the_tuned_rival_knows_an_object_again_as_we_do():
    for planner in ("calibrated", "itrs-tuned"):
        assert ask(make_agent(planner), "can10", "heavy").seconds == 0
    assert ask(make_agent("itrs"), "can10", "heavy").seconds > 0


def test_itrs_shapes_rewards_as_the_paper_says():
    agent = make_agent("itrs")
    agent.learn(replace(CANS.lesson("can0"), given=False))
    agent.retrain()
    confusion = agent.classifiers.of("lift", "heavy").confusion(5)
    entropy = -(confusion * np.log2(confusion)).sum(axis=1)
    assert agent.plan(("heavy",)).moves(shaped=True)["lift"].reward == pytest.approx(-10 + 6 * entropy - 30 * 1 / 200)


def test_a_loop_that_shaping_makes_profitable_is_cut_off():
    greedy = CONFIG.model_copy(update={"itrs": CONFIG.itrs.model_copy(update={"alpha": 100})})
    assert len(ask(make_agent("itrs", config=greedy), PLAIN_CAN, "red").steps) == CONFIG.max_actions


def test_random_legal_stops_as_soon_as_its_time_is_spent():
    inquiry = ask(make_agent("random-legal"), PLAIN_CAN, "red")
    assert inquiry.seconds - inquiry.steps[-1].attempt.seconds <= CONFIG.random_seconds < inquiry.seconds


def test_the_trivial_planners_do_as_their_names_say():
    assert actions(ask(make_agent("look-only"), RED_HEAVY_CAN, "heavy")) == ["look"]
    refusal = ask(make_agent("always-no"), RED_HEAVY_CAN, "red", "heavy")
    assert (refusal.answer().labels, refusal.seconds) == ({"red": False, "heavy": False}, 0)


def test_an_unknown_planner_gets_the_nearest_name():
    with pytest.raises(BadInput, match="did you mean calibrated"):
        planner_named("calibrate", CONFIG)
