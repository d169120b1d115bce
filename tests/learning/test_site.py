import math

import numpy as np
import pytest
from hypothesis import assume, given, strategies as st

from etude.learning.site import KeepOut, TouchVolume

BALL = TouchVolume((0.0, 0.0, 0.0), 0.15)
BESIDE_A_SOCKET = TouchVolume((0.0, 0.0, 0.0), 0.15, (KeepOut((0.0, 0.1, 0.0), 0.02),), doubt=0.03, hand_radius=0.02)


def vectors(size):
    return st.tuples(*[st.floats(-size, size)] * 3)


def test_the_volume_is_a_ball():
    assert BALL.allows([(0, 0.149, 0), (0, 0.151, 0), (0.1, 0.1, 0.1)]).tolist() == [True, False, False]


def test_a_keep_out_grows_by_the_finger_and_sideways_by_the_doubt():
    points = [(0, 0.029, 0), (0, 0.031, 0), (0, 0.1, 0.039), (0, 0.1, 0.041)]
    assert BESIDE_A_SOCKET.allows(points).tolist() == [True, False, False, True]


def test_a_registered_view_pins_the_keep_out_and_removes_the_doubt():
    assert BESIDE_A_SOCKET.pinned(-0.02).allows([(0, 0.039, 0), (0, 0.041, 0), (0, 0.121, 0)]).tolist() == [1, 0, 1]
    assert BESIDE_A_SOCKET.pinned(None) == BESIDE_A_SOCKET


@given(st.floats(0, 0.15), st.floats(0, math.tau), vectors(0.02), st.none() | st.floats(-0.3, 0.3))
def test_a_keep_out_from_the_map_covers_its_true_place_however_the_view_is_registered(error, bearing, inside, sideways):
    believed = error * math.cos(bearing), error * math.sin(bearing), 0.0
    volume = TouchVolume((0.0, 0.0, 0.0), 0.5, (KeepOut(believed, 0.04, doubt=0.15),), doubt=0.3)
    assert not volume.pinned(sideways).allows(inside)


def test_a_keep_out_in_front_of_the_wall_forbids_what_lies_behind_it():
    volume = TouchVolume((0.0, 0.0, 0.0), 0.15, (KeepOut((-0.3, 0.0, 0.0), 0.02),))
    assert volume.allows([(0, 0, 0), (0, 0, 0.1)]).tolist() == [False, True]


def test_a_marked_keep_out_that_cannot_be_pinned_stays_wide():
    assert BESIDE_A_SOCKET.unpinnable().pinned(0.2).allows([(0, 0.029, 0), (0, 0.031, 0)]).tolist() == [True, False]


@given(vectors(0.08), vectors(0.3))
def test_a_clipped_step_keeps_its_direction_and_ends_inside(start, step):
    assume(BESIDE_A_SOCKET.allows(start))
    clipped = BESIDE_A_SOCKET.clip(start, step)
    assert np.cross(clipped, step) == pytest.approx(0)
    assert BESIDE_A_SOCKET.allows(start + clipped * np.linspace(0, 1, 10)[:, None]).all()


def test_a_step_is_cut_only_where_it_must_be_and_never_jumps_a_keep_out():
    assert BALL.clip((0, 0, 0), (0, 0, 0.1)) == pytest.approx((0, 0, 0.1))
    assert BALL.clip((0, 0, 0.05), (0, 0, 0.2)) == pytest.approx((0, 0, 0.1), abs=0.003)
    assert BESIDE_A_SOCKET.clip((0, 0.1, -0.1), (0, 0, 0.2)) == pytest.approx((0, 0, 0.06), abs=0.003)


@given(vectors(0.3))
def test_a_point_is_drawn_in_no_further_than_needed(point):
    drawn = BALL.drawn_in(point)
    assert BALL.allows(drawn)
    assert math.dist(drawn, point) == pytest.approx(max(math.hypot(*point) - 0.15, 0), abs=0.002)


def test_from_beyond_the_radius_a_step_may_only_lead_in():
    assert BALL.clip((-0.17, 0, 0), (0.1, 0, 0)) == pytest.approx((0.1, 0, 0))
    assert BALL.clip((-0.17, 0, 0), (-0.1, 0, 0)) == pytest.approx((0, 0, 0))
