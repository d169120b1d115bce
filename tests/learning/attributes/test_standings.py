from itertools import product

import numpy as np
import pytest
from hypothesis import given, strategies as st

from etude.learning.attributes.standings import fitting, foremost


@given(st.lists(st.floats(0.01, 0.99), min_size=2, max_size=5))
def test_the_chance_of_fitting_is_that_of_listing_every_case(fits):
    fits, count = np.array(fits), len(fits)
    cases = np.array(list(product([0, 1], repeat=count)))
    kind, by_luck = np.minimum(cases.sum(axis=1), 2), np.where(cases, 0.3, 0.7).prod(axis=1)
    weights = np.array([0.2, 0.6, 0.2]) / np.bincount(kind, by_luck)
    weights[2] = min(weights[1:])
    chances = weights[kind] * np.where(cases, fits, 1 - fits).prod(axis=1)
    assert fitting(fits, 0.3) == pytest.approx([*chances @ cases, chances[0], chances.sum()])


def test_the_chance_of_being_foremost_is_that_of_drawing_degrees():
    fits, means, spreads = np.array([[0.9, 0.5, 0.2], [0.0, 0.4, 1.0], [1.0, 0.3, 0.5]])
    rng = np.random.default_rng(0)
    degrees = np.where(rng.random((100_000, 3)) < fits, rng.normal(means, spreads, (100_000, 3)), -np.inf)
    winners = np.where(np.isinf(degrees).all(axis=1), 3, degrees.argmax(axis=1))
    assert foremost(fits, means, spreads)[:-1] == pytest.approx(np.bincount(winners) / 100_000, abs=0.01)
