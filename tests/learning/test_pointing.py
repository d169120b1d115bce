from hypothesis import given, strategies as st

from etude.learning.pointing import rank_parts
from etude.learning.site import Site, TouchVolume
from etude.perception.geometry import Part, Pose2D

pitches, laser_errors = st.floats(0.036, 0.046), st.floats(-0.028, 0.028)


def gang(pitch, off_by):
    return [Part(place * pitch - off_by, 0.0, pitch - 0.003, 0.05, 0.006) for place in (0, -1, 1)]


@given(pitches, laser_errors)
def test_a_laser_within_three_deviations_is_never_surely_taken_for_the_neighbour(pitch, off_by):
    parts = gang(pitch, off_by)
    meant, is_sure = rank_parts(parts, error=0.01, slack=0.02, reach=0.15)
    assert parts[0] in meant
    assert is_sure if abs(off_by) < 0.003 else meant == parts[:1] or not is_sure


def test_a_lone_part_is_taken_if_it_is_near_asked_about_if_not_and_refused_if_out_of_reach():
    ranked = [rank_parts([Part(y, 0, 0.03, 0.05, 0.006)], 0.01, 0.02, 0.15) for y in (0.04, 0.1, 0.2)]
    assert [(len(meant), is_sure) for meant, is_sure in ranked] == [(1, True), (1, False), (0, False)]


@given(pitches, laser_errors)
def test_a_touch_may_begin_on_the_part_but_never_within_a_fingers_width_of_its_neighbours(pitch, off_by):
    nowhere, parts = Pose2D(0, 0, 0), gang(pitch, off_by)
    site = Site("hall", "rocker", nowhere, 1.0, nowhere, (), TouchVolume((0, 0, 0), 0.15), 0.01)
    volume = site.centred_on(parts[0], parts).volume
    assert volume.allows([(0, 0, 0.03), (0, 0.008, 0.03), (0, -0.008, -0.03)]).tolist() == [True, False, False]


def test_a_point_on_the_map_tells_rows_of_drawers_apart_and_columns_unless_it_is_well_off():
    def bank(off_by):
        return [Part(y - off_by, z, 0.13, 0.01, 0.03) for y in (0, 0.44) for z in (0, 0.22, -0.22)]

    assert [len(rank_parts(bank(off_by), 0.1, 0.1, 0.25)[0]) for off_by in (0.05, 0.15)] == [1, 2]
