import math

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st
from walls import wall_view

from etude.perception.registration import Face, Placement, Reference, register
from etude.robot_config.config import load_config

CONFIG = load_config().learning.registration
RADIUS = 0.15
TAUGHT = Reference(Face(wall_view((0, 0)), RADIUS), Placement())


def find(view, references=(TAUGHT,), **changes):
    return register(references, Face(view, RADIUS), CONFIG.model_copy(update=changes))


def assert_sure_at(match, place, within=0.001):
    assert match.sure
    assert (match.placement.y, match.placement.z) == pytest.approx(place, abs=within)


@given(st.builds(Placement, st.floats(-1, 1), st.floats(-1, 1), st.floats(-3, 3), st.floats(0.3, 3)))
def test_a_placement_maps_both_ways(placement):
    assert placement.to_view((0, 0)) == pytest.approx((placement.y, placement.z))
    assert placement.to_mechanism(placement.to_view((0.03, -0.02))) == pytest.approx((0.03, -0.02))


@settings(max_examples=12)
@given(st.tuples(st.floats(-0.1, 0.1), st.floats(-0.1, 0.1)), st.floats(0.15, 1.1))
def test_the_plate_is_found_to_a_millimetre_in_any_light(place, light):
    assert_sure_at(find(wall_view(place, light=light, seed=1)), place)


def test_a_plate_repainted_in_the_opposite_shades_is_found():
    assert_sure_at(find(wall_view((0.03, 0), shades=(150, 40, 200))), (0.03, 0))


def test_a_face_that_stands_out_like_an_open_drawers_is_found():
    match = find(wall_view((0.06, 0.01), depth=-0.17))
    assert_sure_at(match, (0.06, 0.01))
    assert match.correlation > 0.9


def test_of_identical_plates_the_one_that_localisation_expects_is_taken():
    assert_sure_at(find(wall_view((0.02, 0), (-0.12, 0))), (0.02, 0))


def test_identical_plates_that_are_equally_near_leave_it_unsure():
    assert not find(wall_view((0.06, 0), (-0.06, 0))).sure


@pytest.mark.parametrize("light", [1.0, 0.0])
def test_a_bare_wall_or_a_black_picture_leaves_it_unsure_with_a_proper_belief(light):
    match = find(wall_view(light=light, seed=1))
    assert not match.sure
    assert match.belief.sum() == pytest.approx(1)
    assert np.isfinite(match.placement.matrix).all()


def test_a_reference_from_a_later_view_gives_places_in_the_taught_frame():
    later = Reference(Face(wall_view((0.04, -0.01)), RADIUS), Placement(0.04, -0.01))
    assert_sure_at(find(wall_view((-0.02, 0.0), seed=1), [later]), (-0.02, 0.0))


def test_each_reference_reports_its_own_likeness():
    plain = {"shades": (120, 220, 220)}
    references = [TAUGHT, Reference(Face(wall_view((0, 0), **plain), RADIUS), Placement())]
    with_rocker, without = find(wall_view((0.01, 0), seed=1, **plain), references).correlations
    assert without > 0.9 > with_rocker + 0.1


def test_a_hand_held_photograph_is_found_turned_and_scaled():
    view = wall_view((0.02, 0.01), turn=math.radians(16), scale=1.25)
    match = find(view, max_turn_degrees=24, max_scale=1.4)
    assert_sure_at(match, (0.02, 0.01), within=0.002)
    assert (math.degrees(match.placement.turn), match.placement.scale) == pytest.approx((16, 1.25), rel=0.01)
