import cv2
import numpy as np
import pytest
from hypothesis import given, settings, strategies as st
from walls import flat_cloud, wall_view

from etude.perception.laser import find_spot, lift_spot

PICTURE = wall_view((0, 0), light=0.4).picture


def with_spots(pixels, *spots):
    pixels = pixels.copy()
    for spot in spots:
        cv2.circle(pixels, spot, 4, (90, 255, 100), cv2.FILLED)
    return pixels


@settings(max_examples=15)
@given(st.tuples(st.integers(150, 330), st.integers(150, 330)))
def test_the_spot_is_found_on_the_wall_the_plate_or_an_edge(spot):
    assert find_spot(with_spots(PICTURE.pixels, spot)) == pytest.approx(spot, abs=1)


def test_a_green_poster_and_a_white_glint_are_no_spots_and_hide_none():
    pixels = PICTURE.pixels.copy()
    pixels[20:120, 20:120], pixels[400:408, 400:408] = (20, 200, 20), 255
    assert find_spot(pixels) is None
    assert find_spot(with_spots(pixels, (300, 100))) == pytest.approx((300, 100), abs=1)


def test_two_spots_are_no_hint():
    assert find_spot(with_spots(PICTURE.pixels, (100, 100), (300, 100))) is None


def test_a_spot_is_found_in_the_papers_own_picture_of_its_switch(shared_data):
    pixels = cv2.imread(str(shared_data / "pr2/light_switch.png"), cv2.IMREAD_COLOR_RGB)
    spot = tuple(np.argwhere(pixels.any(axis=2)).mean(axis=0)[::-1].astype(int).tolist())
    assert find_spot(pixels) is None
    assert find_spot(with_spots(pixels, spot)) == pytest.approx(spot, abs=1)


def test_a_spot_is_lifted_onto_the_surface_between_the_clouds_points():
    point = np.array([-0.15, 0.033, -0.052])
    lifted = lift_spot(PICTURE, flat_cloud(spacing=0.01, depth=-0.15), PICTURE.project(point[None])[0])
    assert lifted == pytest.approx(point, abs=1e-6)


@pytest.mark.parametrize("hole", [0.05, 1.0])
def test_a_spot_in_a_hole_of_the_cloud_has_no_place(hole):
    cloud = flat_cloud()
    assert lift_spot(PICTURE, cloud[np.linalg.norm(cloud, axis=1) > hole], np.array([240, 240])) is None
