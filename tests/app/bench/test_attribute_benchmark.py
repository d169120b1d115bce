from functools import partial

import numpy as np
import pytest
from cans import CANS, CONFIG, make_cans
from scipy.stats import ttest_rel

from etude.app.bench import attributes
from etude.app.bench.attributes import Experiment, balanced_accuracies, run_split, split_objects
from etude.app.bench.attributes_summary import paired_interval, run_splits, summarise
from etude.learning.attributes.belief import Answer
from etude.robot_config.errors import BadInput
from etude.robots.recorded.layouts import load_dataset

SHORT = CONFIG.model_copy(
    update={"benchmark": CONFIG.benchmark.model_copy(update={"batches": 2, "batch_tasks": 15, "test_repeats": 1})}
)


@pytest.fixture(scope="module")
def cy101(shared_data):
    return load_dataset(shared_data / "cy101")


def compare(experiment, planners, seeds):
    runs = {name: [] for name in planners}
    for name, run in run_splits(partial(run_split, experiment), planners, seeds, jobs=1):
        runs[name].append(run)
    return summarise(runs)["planners"]


def test_planners_meet_the_same_tasks_and_never_learn_from_a_test_object(monkeypatch):
    met, inquire = {}, attributes.inquire

    def watched(agent, playback, task):
        met.setdefault(agent, []).append(task)
        return inquire(agent, playback, task)

    monkeypatch.setattr(attributes, "inquire", watched)
    for planner in ("calibrated", "random-legal"):
        run_split(Experiment(CANS, SHORT, attributes=2), planner, seed=3)
    (agent, tasks), (_, other_tasks) = met.items()
    assert tasks == other_tasks
    tested = {task.object for task in tasks if not task.learning}
    assert len(tested) == 18
    assert not tested & {lesson.object for lesson in agent.lessons}


def test_testing_along_the_way_changes_nothing_at_the_end():
    plain, curve = (run_split(Experiment(CANS, SHORT, curve=c), "calibrated", 0).checkpoints for c in (False, True))
    assert [checkpoint.training_hours > 0 for checkpoint in curve] == [False, True, True]
    np.testing.assert_allclose(curve[-1].confidence, plain[-1].confidence)


def test_balanced_accuracy_gives_nothing_for_always_saying_no():
    answers = [Answer(name, {"red": False}, 1, 0) for name in ("can0", "can2", "can4", "can1")]
    assert set(balanced_accuracies(answers, CANS.labels).values()) == {0.5}


def test_the_paired_interval_is_students():
    ours, theirs = np.random.default_rng(0).normal(size=(2, 9))
    low, high = ttest_rel(ours, theirs).confidence_interval()
    assert paired_interval(ours - theirs) == pytest.approx((high - low) / 2)
    assert paired_interval(np.ones(1)) is None


def test_observations_drawn_from_the_model_owe_nothing_to_the_test_objects_features():
    def tested(dataset):
        return run_split(Experiment(dataset, SHORT, as_published=True), "itrs", 0).checkpoints[-1].confidence

    blanked = make_cans()
    for name in split_objects(Experiment(blanked, SHORT), np.random.default_rng(0).spawn(1)[0]).test:
        for recording in blanked.lesson(name).recordings:
            for features in recording.features.values():
                features[:] = 0
    np.testing.assert_array_equal(tested(blanked), tested(CANS))


def test_too_few_objects_are_refused():
    with pytest.raises(BadInput, match="at least 5 objects"):
        run_split(Experiment(make_cans(count=4), SHORT), "calibrated", 0)


def test_a_split_by_family_keeps_relatives_together(cy101):
    split = split_objects(Experiment(cy101, CONFIG, by_family=True), np.random.default_rng(0))
    given, training, test = ({n.split("_")[0] for n in part} for part in (split.given, split.training, split.test))
    assert (len(given), len(training), len(test), len(given | training | test)) == (3, 8, 9, 20)


def test_on_cy101_calibrated_beats_the_tuned_rival_and_its_sure_answers_are_right(cy101):
    quick = CONFIG.model_copy(update={"benchmark": CONFIG.benchmark.model_copy(update={"test_repeats": 1})})
    ours, rival = compare(Experiment(cy101, quick), ["calibrated", "itrs-tuned"], range(100, 101))
    assert ours["accuracy"] > rival["accuracy"] > 0.8
    assert ours["query_seconds"] < 0.6 * rival["query_seconds"]
    assert ours["accuracy_when_sure"] > 0.9
