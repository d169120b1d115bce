import cv2
import numpy as np
import pytest
from hypothesis import given, settings, strategies as st
from scipy.spatial.distance import cdist
from walls import flat_cloud, wall_view

from etude.perception.features import Descriptor, sample_candidates
from etude.robot_config.config import load_config

CONFIG = load_config().learning.features
VIEW = wall_view((0, 0))
POINTS = flat_cloud(0.2, 0.025)


def sample(mean=(0, 0, 0), seed=0, cloud=VIEW.cloud, **changes):
    return sample_candidates(cloud, np.array(mean), CONFIG.model_copy(update=changes), np.random.default_rng(seed))


@settings(max_examples=15)
@given(st.floats(-30, 30), st.floats(0, 1), st.integers(0, 99))
def test_candidates_are_points_of_the_cloud_drawn_without_replacement_wherever_the_mean_is(y, share, seed):
    drawn = set(map(tuple, sample((0, y, 0), seed, uniform_share=share).tolist()))
    assert len(drawn) == 1500
    assert drawn <= set(map(tuple, VIEW.cloud.tolist()))


def test_candidates_are_gaussian_around_the_mean_with_a_uniform_share():
    wide, mean = flat_cloud(1.0), (0, 0.3, -0.2)
    gaussian = sample(mean, cloud=wide, uniform_share=0)
    assert gaussian.mean(axis=0) == pytest.approx(mean, abs=0.01)
    assert gaussian.std(axis=0)[1:] == pytest.approx(CONFIG.prior_sigma, rel=0.1)
    far = np.linalg.norm(sample(mean, cloud=wide) - mean, axis=1) > 0.4
    assert far.mean() == pytest.approx(CONFIG.uniform_share * (1 - np.pi * 0.4**2 / 4), abs=0.03)


def test_a_small_cloud_is_taken_whole():
    np.testing.assert_array_equal(sample(cloud=POINTS), POINTS)


@pytest.fixture(scope="module")
def descriptor():
    return Descriptor(VIEW.picture, POINTS, CONFIG)


@pytest.fixture(scope="module")
def windows():
    """The paper's four windows of each point, cut one at a time."""
    padded = np.pad(VIEW.picture.pixels, ((200, 200), (200, 200), (0, 0)), "edge")
    rows = []
    for u, v in np.round(VIEW.picture.project(POINTS)).astype(int) + 200:
        cuts = [padded[v - half : v + half + 1, u - half : u + half + 1] for half in (20, 40, 80, 160)]
        rows.append(np.ravel([cv2.resize(cut, (31, 31)) for cut in cuts]))
    return np.array(rows, float)


def test_features_are_four_windows_projected_to_50_numbers_that_span_0_to_1(descriptor, windows):
    features = descriptor.describe(VIEW.picture, POINTS)
    assert features.shape == (len(POINTS), 50)
    assert features == pytest.approx(windows @ descriptor.basis - descriptor.offset, abs=1e-3)
    assert [features.min(axis=0), features.max(axis=0) - 1] == pytest.approx(np.zeros((2, 50)), abs=1e-3)


def test_the_basis_holds_as_much_variance_as_an_exact_pca(descriptor, windows):
    centred = windows - windows.mean(axis=0)
    directions = descriptor.basis / np.linalg.norm(descriptor.basis, axis=0)
    exact = np.linalg.eigvalsh(centred @ centred.T)[-50:].sum()
    assert np.square(centred @ directions).sum() == pytest.approx(exact, rel=0.01)


def test_a_place_on_the_plate_looks_the_same_after_the_plate_has_moved(descriptor):
    places, shift = flat_cloud(0.04, 0.02), (0, 0.05, -0.03)
    moved = descriptor.describe(wall_view(shift[1:], seed=1).picture, places + shift)
    assert cdist(moved, descriptor.describe(VIEW.picture, places)).argmin(axis=1).tolist() == list(range(len(places)))


def test_a_point_beyond_the_picture_is_described_by_the_nearest_edge(descriptor):
    beyond, edge = descriptor.describe(VIEW.picture, np.array([(0, 5.0, 0.0005), (0, 0.2395, 0.0005)]))
    assert beyond == pytest.approx(edge, abs=1e-4)
