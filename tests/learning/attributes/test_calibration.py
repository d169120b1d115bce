from types import SimpleNamespace

import numpy as np
import pytest
from cans import CONFIG
from hypothesis import given, strategies as st
from scipy.stats import norm

from etude.learning.attributes.calibration import Evidence, calibrate, discounted


def scored(objects, no, yes, spread, repeats=1):
    labels = np.arange(objects) % 4 == 0
    scores = np.random.default_rng(0).normal(np.where(labels, yes, no), spread)
    arrays = {"labels": labels, "held_out": scores, "objects": np.arange(objects)}
    return SimpleNamespace(trained=True, **{name: np.repeat(each, repeats) for name, each in arrays.items()})


def test_many_objects_give_the_true_likelihood_ratio():
    no, yes = calibrate(scored(20_000, no=-0.7, yes=0.3, spread=0.4), CONFIG.calibrated).likelihood(0.1)
    assert yes / no == pytest.approx(norm.pdf(0.1, 0.3, 0.4) / norm.pdf(0.1, -0.7, 0.4), rel=0.05)


def test_few_objects_are_not_believed_however_often_they_were_recorded():
    once, often = (calibrate(scored(4, -1, 1, 0.01, repeats), CONFIG.calibrated) for repeats in (1, 50))
    assert often.separation == pytest.approx(once.separation)
    assert once.separation < 3


def test_a_classifier_that_is_worse_than_chance_is_ignored_and_not_inverted():
    assert calibrate(scored(400, no=0.5, yes=-0.5, spread=0.4), CONFIG.calibrated).separation == 0


def test_evidence_counts_for_less_the_more_was_told_on_the_way():
    lift = Evidence(0, 1, 2)
    alone, blind, told = (discounted(lift, e, CONFIG.calibrated) for e in ([], [Evidence(0, 1, 0)], [lift]))
    assert alone.separation == blind.separation > told.separation > 0


@given(separation=st.floats(0, 12), bins=st.integers(2, 12))
def test_bins_are_a_distribution_in_which_higher_scores_favour_yes(separation, bins):
    no, yes = Evidence(0, 1, separation).binned(bins)
    assert (no.sum(), yes.sum()) == pytest.approx((1, 1))
    assert (np.cumsum(yes) <= np.cumsum(no) + 1e-12).all()
