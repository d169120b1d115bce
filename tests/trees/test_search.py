"""`which` on recordings. A can is red, heavy and tall according to the bits of its number."""

import numpy as np
import pytest
from cans import CANS, CONFIG, REPERTOIRE, make_agent, make_exploration

from etude.app.bench.attributes import Experiment
from etude.app.bench.attributes_which import run_searches, summarise_searches
from etude.learning.attributes.inquiry import Sensing
from etude.learning.attributes.lessons import Recording
from etude.learning.attributes.questions import Lexicon
from etude.learning.attributes.search import Search
from etude.robots.recorded.dataset import Dataset
from etude.robots.sim.items import generate_items
from etude.trees.attributes import search_tree
from etude.trees.runner import run_tree

QUICK = CONFIG.with_report_reward(400)


def search(numbers, words, dataset=CANS, context=None):
    context = context or make_exploration(make_agent(dataset=dataset, config=QUICK), dataset)
    tasks = Lexicon([], dataset.words).search([f"can{n}" for n in numbers], words.split())
    assert run_tree(search_tree(Search(tasks)), context, context.explorer.wait).succeeded
    [ended] = context.searches
    assert context.answers == [ended.finding]
    assert ended.finding.seconds == context.explorer.now()
    done = [(visit.task.object, step.attempt) for visit in ended.visits for step in visit.steps]
    return ended.finding, [(name, attempt.action) for name, attempt in done if attempt.succeeded]


def test_it_looks_at_all_before_it_lifts_any_and_lifts_only_the_red():
    finding, done = search([1, 0, 2, 3, 4, 6], "heavy red")
    assert finding.answer == "can3"
    assert done[:6] == [(f"can{n}", "look") for n in (1, 0, 2, 3, 4, 6)]
    assert {name for name, action in done if action == "lift"} <= {"can1", "can3"}


def test_it_stops_when_sure():
    assert search([0, 1, 2, 4], "red")[1] == [("can0", "look"), ("can1", "look")]


@pytest.mark.parametrize(
    ("words", "answer"), [("not red heavy", "can2"), ("not red not heavy", "can0"), ("tall", None)]
)
def test_not_works_and_none_may_fit(words, answer):
    finding, _ = search([0, 1, 2, 3], words)
    assert (finding.answer, finding.doubt) == (answer, None)


def test_an_object_that_cannot_be_lifted_is_named_as_the_doubt():
    context = make_exploration(make_agent(config=QUICK))
    playback = context.explorer._playback
    attempt = playback.attempt
    playback.attempt = lambda name, action: (
        Sensing(action, False, 10) if (name, action) == ("can3", "lift") else attempt(name, action)
    )
    finding, _ = search([0, 3], "heavy", context=context)
    assert finding.answer is None
    assert "check that can3 can be handled" in finding.doubt


def weighed(masses):
    rng = np.random.default_rng(0)
    recordings = [
        Recording(f"can{n}", action, "1", {"sense": rng.normal(mass * (action == "lift"), 0.01, 3)})
        for n, mass in enumerate(masses)
        for action in REPERTOIRE.sensing()
    ]
    return Dataset(REPERTOIRE, recordings, {f"can{n}": {"heavy": bool(mass > 0.5)} for n, mass in enumerate(masses)})


@pytest.mark.parametrize(
    ("numbers", "words", "answer"),
    [([0, 1, 2], "heaviest", "can1"), ([3, 4, 0], "least heavy", "can4"), ([1, 5], "heaviest", None)],
)
def test_it_compares_objects_on_one_side_of_a_word_unless_they_are_alike(numbers, words, answer):
    dataset = weighed([0.6, 0.95, 0.7, 0.4, 0.05, 0.95, 0.5, 0.5, *np.linspace(0, 1, 50)])
    assert search(numbers, words, dataset)[0].answer == answer


def test_the_benchmark_finds_it_quicker_than_identifying_each():
    items = dict(zip(CANS.objects, generate_items(0, 40).values(), strict=True))
    dataset = Dataset(
        REPERTOIRE, [r for name in CANS.objects for r in CANS.lesson(name).recordings], CANS.labels, ["red", "heavy"]
    )
    cases = run_searches(Experiment(dataset, QUICK), items, 0)
    one_fits = summarise_searches(cases, 5.0)[0]
    assert one_fits["accuracy"] == one_fits["identify"]["accuracy"] == 1
    assert one_fits["seconds"] < one_fits["identify"]["seconds"]
