import math

import numpy as np
import pytest
from hypothesis import given, strategies as st

from etude.perception.geometry import Pose2D, transform, wrap

poses = st.builds(Pose2D, st.floats(-50, 50), st.floats(-50, 50), st.floats(-7, 7))


def test_a_step_is_taken_in_the_poses_own_frame():
    facing_north = Pose2D(1.0, 2.0, math.pi / 2)
    assert facing_north.compose(Pose2D(3.0, 1.0, 0.5)) == pytest.approx((0, 5, math.pi / 2 + 0.5))
    assert transform(facing_north.matrix(height=1.5), (3, 1, 0.5)) == pytest.approx((0, 5, 2))


@given(poses, poses)
def test_poses_compose_and_invert_as_their_matrices_do(first, second):
    assert first.compose(second).matrix() == pytest.approx(first.matrix() @ second.matrix(), abs=1e-9)
    assert first.inverse().matrix() == pytest.approx(np.linalg.inv(first.matrix()), abs=1e-9)


@given(st.floats(-100, 100))
def test_a_wrapped_angle_is_the_same_direction_within_half_a_turn(angle):
    assert abs(wrap(angle)) <= math.pi
    assert np.exp(1j * wrap(angle)) == pytest.approx(np.exp(1j * angle))
