import numpy as np
import pytest
from hypothesis import given, settings, strategies as st

from etude.perception.relief import Relief, Sweep, align

PITCH, SEARCH = 0.44, (0.7, 0.1)


def bank(off_by, ends, seed):
    """Handles in a row, with open air beyond its ends."""
    rng, eye = np.random.default_rng(seed), np.array([-1.1, 0.0, 0.3])
    y, z = rng.uniform((-1.25, -0.3), (1.25, 0.3), (60_000, 2)).T
    along = y - off_by
    is_handle = (np.abs((along + PITCH / 2) % PITCH - PITCH / 2) < 0.06) & (np.abs(z) < 0.008)
    points = np.column_stack([rng.normal(-0.035 * is_handle, 0.003), y, z])
    beyond = (along < ends[0]) | (along > ends[1])
    points[beyond] = eye + 1.5 * (points[beyond] - eye)
    return Relief.of([Sweep(points, eye)])


@settings(max_examples=8)
@given(st.floats(-0.5, 0.5))
def test_the_ends_of_a_bank_say_which_drawer_is_which(off_by):
    ends = -1.5 * PITCH, 2.5 * PITCH
    found = align(bank(0.0, ends, 0), bank(off_by, ends, 1), SEARCH, is_unique=False)
    assert found.sure
    assert (found.y, found.z) == pytest.approx((off_by, 0), abs=0.005)


def test_in_a_bank_with_no_end_in_sight_it_is_unsure():
    assert not align(bank(0.0, (-9, 9), 0), bank(0.05, (-9, 9), 1), SEARCH, is_unique=False).sure
