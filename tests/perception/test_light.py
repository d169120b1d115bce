import numpy as np
import pytest
from hypothesis import given, strategies as st

from etude.perception.light import light_change, radiance_map
from etude.perception.view import Picture
from etude.robot_config.config import load_config

SWITCH = load_config().skills.rocker
ACROSS = np.tile(np.linspace(0, 1, 30), (25, 1))
DAYLIGHT, LEFT_LAMP, RIGHT_LAMP = 5 + 2 * ACROSS, 40 - 30 * ACROSS, 10 + 30 * ACROSS


def measure(radiance, shadow_at=(9, 9, 9, 9)):
    """As a skill does: each exposure twice, while a band of shade may cross the scene."""
    pictures = []
    for seconds, place in zip(SWITCH.exposures * 2, shadow_at, strict=True):
        level = radiance * seconds * np.where(np.abs(ACROSS - place) < 0.3, 0.5, 1)
        pixels = np.dstack([np.clip(255 * level, 0, 255).round().astype(np.uint8)] * 3)
        pictures.append(Picture(pixels, None, None, seconds))
    return radiance_map(pictures)[None]


def change(before, after):
    return light_change(before, after, SWITCH.light_ratio)


@given(st.floats(1, 180))
def test_radiance_is_measured_from_a_dark_room_to_one_that_saturates_the_long_exposure(radiance):
    assert measure(np.full_like(ACROSS, radiance)) == pytest.approx(radiance, rel=0.07)


def test_a_lamp_that_comes_on_is_told_from_one_that_goes_off():
    dark, lit = measure(DAYLIGHT), measure(DAYLIGHT + LEFT_LAMP)
    assert (change(dark, lit).brighter, change(lit, dark).brighter, change(lit, lit)) == (True, False, None)


@given(st.floats(0.92, 1.08))
def test_drifting_daylight_is_no_change(drift):
    assert change(measure(DAYLIGHT), measure(DAYLIGHT * drift)) is None


@given(st.floats(-1.5, 1))
def test_a_passing_shadow_is_no_change_and_hides_none(start):
    passing = start + 0.4 * np.arange(4)
    assert change(measure(DAYLIGHT), measure(DAYLIGHT, passing)) is None
    assert change(measure(DAYLIGHT, passing), measure(DAYLIGHT)) is None
    assert change(measure(DAYLIGHT), measure(DAYLIGHT + LEFT_LAMP / 10, passing)).brighter


def test_a_screen_that_lights_up_in_a_corner_is_no_change():
    assert change(measure(DAYLIGHT), measure(DAYLIGHT + 50 * (ACROSS > 0.7))) is None


def test_lamps_are_told_apart_by_where_their_light_falls_whatever_else_is_on():
    left = change(measure(DAYLIGHT), measure(DAYLIGHT + LEFT_LAMP)).light
    both = measure(DAYLIGHT + LEFT_LAMP + RIGHT_LAMP)
    assert change(both, measure(DAYLIGHT + RIGHT_LAMP)).distance(left) < SWITCH.lamp_tolerance
    assert change(both, measure(DAYLIGHT + LEFT_LAMP)).distance(left) > SWITCH.lamp_tolerance
