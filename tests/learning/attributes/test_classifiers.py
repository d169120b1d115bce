from dataclasses import replace

import numpy as np
import pytest
from cans import CANS, CONFIG, make_agent

from etude.learning.attributes.classifiers import Classifier
from etude.learning.attributes.lessons import Recording

KINDS = pytest.mark.parametrize("kind", ["ridge", "svm"])


def fit(examples, **settings):
    return Classifier(examples, CONFIG.with_classifier(**settings).classifier)


def examples(action, word, objects=CANS.objects[:-10]):
    return {recording: CANS.labels[name][word] for name in objects for recording in CANS.trials(name, action)}


@KINDS
@pytest.mark.parametrize("word", ["red", "tall"])
def test_finds_the_modality_that_tells_on_unseen_objects(kind, word):
    classifier, unseen = fit(examples("look", word), kind=kind), examples("look", word, CANS.objects[-10:])
    assert {recording: classifier.score(recording).value > 0 for recording in unseen} == unseen


@KINDS
def test_confusion_tells_a_useful_action_from_a_useless_one(kind):
    assert fit(examples("lift", "heavy"), kind=kind).confusion(0).diagonal().min() > 0.95
    assert fit(examples("tap", "heavy"), kind=kind).confusion(0).diagonal().mean() < 0.65


def test_holding_out_whole_objects_gives_no_credit_for_recognising_them():
    rng = np.random.default_rng(0)
    arbitrary = {
        Recording(f"thing{n}", "look", str(trial), {"colour": rng.normal(centre, 0.01)}): n % 2 == 0
        for n, centre in enumerate(rng.normal(size=(60, 8)))
        for trial in range(3)
    }
    assert fit(arbitrary, hold_out="object").confusion(0).diagonal().mean() < 0.65
    assert fit(arbitrary, hold_out="recording").confusion(0).diagonal().mean() > 0.95


def test_an_object_held_apart_from_its_kin_gets_no_credit_for_them():
    rng = np.random.default_rng(0)
    families = {
        Recording(f"thing{n}-{member}", "look", "1", {"colour": rng.normal(centre, 0.1)}): n % 2 == 0
        for n, centre in enumerate(rng.normal(size=(24, 8)))
        for member in range(4)
    }
    classifier = fit(families)
    assert ((classifier.held_out.values > 0) == classifier.labels).mean() > 0.95
    assert ((classifier.held_apart.values > 0) == classifier.labels).mean() < 0.65
    assert classifier.held_apart.kinship.max() < classifier.held_out.kinship.min()


def test_held_out_scores_are_those_of_fitting_again_without_the_object():
    # Only the kernel's scaling, which needs no label, still sees the object.
    everything = examples("look", "red")
    held_out = dict(zip(everything, fit(everything).held_out.values, strict=True))
    without = fit({recording: holds for recording, holds in everything.items() if recording.object != "can1"})
    for recording in CANS.trials("can1", "look"):
        assert held_out[recording] == pytest.approx(without.score(recording).value, abs=0.01)


@KINDS
def test_a_missing_modality_leaves_the_others_to_decide(kind):
    (shapeless,) = [replace(r, features={"colour": r.features["colour"]}) for r in CANS.trials("can9", "look")[:1]]
    assert fit(examples("look", "red"), kind=kind).score(shapeless).value > 0


@KINDS
def test_one_example_of_each_class_with_constant_features_gives_finite_scores(kind):
    first, second = (Recording(name, "look", "1", {"colour": np.zeros(2)}) for name in "ab")
    classifier = fit({first: True, second: False}, kind=kind)
    assert np.isfinite(
        [*classifier.held_out.values, *classifier.score(Recording("c", "look", "1", {"colour": np.ones(2)}))]
    ).all()


@pytest.mark.parametrize(("labels", "says_yes"), [([], False), ([False], False), ([True], True)])
def test_until_it_has_seen_both_classes_it_repeats_the_one_it_has(labels, says_yes):
    recording = CANS.trials("can0", "look")[0]
    classifier = fit(dict(zip([recording], labels, strict=False)))
    assert not classifier.trained
    assert (classifier.score(recording).value > 0) == says_yes


def test_retraining_refits_only_what_has_changed():
    agent = make_agent()
    look, lift = agent.classifiers.of("look", "red"), agent.classifiers.of("lift", "red")
    agent.learn(replace(CANS.lesson("can0"), recordings=tuple(CANS.trials("can0", "look"))))
    agent.retrain()
    assert agent.classifiers.of("look", "red") is not look
    assert agent.classifiers.of("lift", "red") is lift


def test_an_svm_with_one_object_of_a_class_cannot_be_cross_validated_and_says_no():
    red = [name for name in CANS.objects if CANS.labels[name]["red"]]
    others = [name for name in CANS.objects if name not in red]
    for objects, says_yes in ((red[:1], False), (red[:5], True)):
        classifier = fit(examples("look", "red", [*objects, *others]), kind="svm")
        assert (classifier.score(CANS.trials(red[-1], "look")[0]).value > 0) == says_yes
