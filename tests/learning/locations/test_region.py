import numpy as np
import pytest
from hypothesis import given, settings, strategies as st

from etude.learning.locations.region import PlacedLabel, Posterior, RegionModel
from etude.robot_config.config import load_config

MODEL = RegionModel(0.15, (0.02, 0.02), load_config().learning.anchored)
Y, Z = np.meshgrid(MODEL.grid, MODEL.grid, indexing="ij")
PRIOR = np.exp(-(Y**2 + Z**2) / (2 * 0.02**2))
ANYWHERE = np.ones(PRIOR.shape, bool)
HERE = (0.015, 0.0)

outcomes = st.builds(PlacedLabel, *[st.floats(-0.06, 0.06)] * 2, st.booleans(), st.booleans(), st.just(0))


def posterior(outcomes=(), allowed=ANYWHERE):
    return Posterior(MODEL, PRIOR, outcomes, allowed)


def chance_here(*verdicts, certain=True):
    return posterior([PlacedLabel(*HERE, success, certain, 0) for success in verdicts]).chance(np.array([HERE]))[0]


def test_before_any_trial_the_best_place_is_the_hint_and_it_is_unsure():
    assert posterior().best == pytest.approx((0, 0))
    assert 0.2 < posterior().confidence < 0.7


def test_a_verdict_moves_the_chance_its_way_and_an_uncertain_failure_less():
    assert chance_here(False) < chance_here(False, certain=False) < chance_here() < chance_here(True)


def test_one_wrong_verdict_is_outvoted():
    assert chance_here(False, True, True, True) > 0.7
    assert chance_here(True, False, False, False) < 0.3


def test_the_chances_are_those_of_rectangles_drawn_from_the_prior_and_weighed_by_the_verdicts():
    rng, count = np.random.default_rng(0), 100_000
    centres = rng.normal(0, 0.02, (count, 2))
    sizes = np.sqrt(2) ** np.arange(-3, 4)
    odds = np.exp(-0.5 * (np.log(sizes) / 0.5) ** 2)
    halves = 0.02 * rng.choice(sizes, (count, 2), p=odds / odds.sum())

    def lands(aim):
        return (np.abs(rng.normal(aim, 0.004, (count, 2)) - centres) < halves).all(axis=1)

    seen = [PlacedLabel(0.01, 0.0, True, True, 0), PlacedLabel(-0.01, 0.01, False, True, 0)]
    weights = np.prod([np.where(lands(outcome[:2]) == outcome.success, 0.97, 0.03) for outcome in seen], axis=0)
    aims = np.array([(0.0, 0.0), (0.015, -0.015), (0.03, 0.0), (-0.015, 0.015)])
    sampled = [np.average(lands(aim), weights=weights) for aim in aims]
    assert posterior(seen).chance(aims) == pytest.approx(sampled, abs=0.015)


@settings(max_examples=15)
@given(st.lists(outcomes, max_size=12))
def test_chances_are_probabilities_whatever_the_verdicts_and_their_order(seen):
    chances = posterior(seen).chances
    assert 0 <= chances.min() <= chances.max() <= 1 + 1e-4
    np.testing.assert_allclose(posterior(seen[::-1]).chances, chances, atol=1e-3)


@settings(max_examples=15)
@given(st.lists(outcomes, max_size=6), st.floats(-0.05, 0.1))
def test_no_place_is_proposed_that_may_not_be_touched(seen, edge):
    fitted = posterior(seen, allowed=edge < Y)
    assert min(fitted.best[0], fitted.most_telling()[0]) > edge


@pytest.mark.parametrize("centre", [(0.0, 0.0), (0.025, -0.015), (-0.03, 0.02)])
def test_its_own_queries_make_it_sure_of_a_place_well_inside_the_region(centre):
    seen, half = [], np.array([0.022, 0.018])
    while (fitted := posterior(seen)).confidence < 0.99:
        assert len(seen) < 16
        place = fitted.most_telling() if any(outcome.success for outcome in seen) else fitted.best
        seen.append(PlacedLabel(*place, bool((np.abs(place - centre) < half).all()), True, 0))
    assert (np.abs(fitted.best - centre) < half - 0.006).all()
