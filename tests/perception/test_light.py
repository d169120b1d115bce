import numpy as np
import pytest
from hypothesis import given, strategies as st

from etude.perception.light import CELLS, LampLook, ignores_exposure, light_change, radiance_map, sudden_change
from etude.perception.view import Picture
from etude.robot_config.config import load_config

EXPOSURES = load_config().skills.rocker.exposures
ACROSS, DOWN = np.meshgrid(*(np.linspace(0, 1, count) for count in CELLS))
PAINT = 1 + 0.03 * np.random.default_rng(0).standard_normal(ACROSS.shape)
SHADOW = (abs(ACROSS - 0.5) < 0.06) & (DOWN > 0.4)


def pool(at):
    return PAINT / (1 + 8 * ((ACROSS - at) ** 2 + DOWN**2))


DAYLIGHT, LAMP, OTHER_LAMP = 20 * PAINT * (1 + 0.1 * ACROSS), 9 * pool(0.3) * ~SHADOW, 9 * pool(0.9)
LOOK = LampLook(LAMP, (DAYLIGHT,))
clouds = st.floats(0.5, 1.2)


def pictures(radiance, exposures=EXPOSURES):
    levels = [np.clip(255 * radiance * seconds, 0, 255).round().astype(np.uint8) for seconds in exposures]
    return [Picture(np.dstack([level] * 3), None, None, asked) for level, asked in zip(levels, EXPOSURES, strict=True)]


@given(st.floats(1, 180))
def test_radiance_is_measured_from_a_dark_room_to_one_that_saturates_the_long_exposure(radiance):
    taken = pictures(np.full_like(ACROSS, radiance))
    assert radiance_map(taken) == pytest.approx(radiance, rel=0.07)
    assert not ignores_exposure(*taken)


def test_a_camera_that_meters_for_itself_is_found_out():
    assert ignores_exposure(*pictures(DAYLIGHT, (0.02, 0.021)))


@given(clouds, st.booleans())
def test_a_faint_lamp_is_read_under_any_cloud(cloud, is_lit):
    assert LOOK.reading(cloud * DAYLIGHT + is_lit * LAMP) is is_lit


@given(clouds, clouds, st.booleans(), st.booleans())
def test_a_cloud_that_comes_as_the_lamp_changes_does_not_mislead(first, second, was_lit, is_lit):
    assert LOOK.switched(first * DAYLIGHT + was_lit * LAMP, second * DAYLIGHT + is_lit * LAMP) == is_lit - was_lit


@given(clouds, st.booleans())
def test_an_unknown_lamp_leaves_only_the_shadow_to_go_by_until_it_has_been_seen(cloud, is_lit):
    seen = cloud * DAYLIGHT + OTHER_LAMP + is_lit * LAMP
    assert LOOK.reading(seen) is None
    assert LOOK.casts_shadow(seen) is is_lit
    assert LampLook(LAMP, (DAYLIGHT, DAYLIGHT + OTHER_LAMP)).reading(seen) is is_lit


def test_a_lamp_with_no_pattern_is_read_only_if_it_outshines_the_daylight():
    assert [LampLook(3 * DAYLIGHT, (DAYLIGHT,)).reading(times * DAYLIGHT) for times in (0.9, 2, 4.2)] == [
        False,
        None,
        True,
    ]
    assert LampLook(0.2 * DAYLIGHT, (DAYLIGHT,)).reading(1.2 * DAYLIGHT) is None


def test_the_lamps_step_is_picked_from_among_greater_ones():
    series = [DAYLIGHT, 0.7 * DAYLIGHT, 0.7 * (DAYLIGHT + LAMP), DAYLIGHT + LAMP, 0.7 * DAYLIGHT + LAMP]
    assert light_change(series[0], series[-1]).ratio < 1
    assert 1.05 < sudden_change(series, series[-1] / series[0], by_pattern=True) < 1.2
