import numpy as np
import pytest
from hypothesis import given, settings, strategies as st
from scipy.stats import gaussian_kde

from etude.learning.locations.svm import SuccessSvm, density_mode

RNG = np.random.default_rng(0)
SUCCESSES = np.arange(66) < 6
FEATURES = RNG.normal(0, 1, (66, 5)) + SUCCESSES[:, None]
CLASSIFIER = SuccessSvm(FEATURES, SUCCESSES, gamma=0.1)


def test_scores_are_libsvms_decision_function():
    points = RNG.normal(0, 1, (200, 5))
    assert CLASSIFIER.score(points) == pytest.approx(CLASSIFIER.svm.decision_function(points))


def test_a_success_costs_negatives_over_positives_so_the_rare_successes_are_not_ignored():
    assert CLASSIFIER.svm.C * CLASSIFIER.svm.class_weight_ == pytest.approx([1, 10])
    assert (CLASSIFIER.score(FEATURES[SUCCESSES]) > 0).all()


def test_the_margin_is_the_score_of_the_support_vector_closest_to_the_boundary():
    assert CLASSIFIER.margin() == pytest.approx(np.abs(CLASSIFIER.svm.decision_function(FEATURES)).min())
    assert SuccessSvm(np.array([[0.0], [9.0]]), np.array([True, False]), 1.0).margin() == pytest.approx(1)


@settings(max_examples=10)
@given(st.integers(0, 999))
def test_the_mode_is_the_peak_of_scipys_density_and_not_the_mean(seed):
    rng = np.random.default_rng(seed)
    pixels = np.vstack([rng.normal((100, 100), 10, (60, 2)), rng.normal((200, 150), 15, (30, 2))])
    grid = np.mgrid[70:130:0.5, 70:130:0.5].reshape(2, -1)
    peak = grid[:, np.argmax(gaussian_kde(pixels.T)(grid))]
    assert density_mode(pixels, np.insert(pixels, 0, 7, axis=1)) == pytest.approx((7, *peak), abs=1)


@pytest.mark.parametrize("pixels", [[(5, 5)], [(5, 5)] * 4, [(4, 5), (5, 5), (6, 5)]], ids=["one", "same", "in line"])
def test_the_mode_of_pixels_that_span_no_area_is_among_them(pixels):
    pixels = np.array(pixels, float)
    assert density_mode(pixels, np.insert(pixels, 0, 0, axis=1)) == pytest.approx((0, 5, 5), abs=0.01)
