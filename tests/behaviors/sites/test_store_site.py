import pytest
from py_trees.common import Status

from etude.behaviors.sites.context import HINT, Hint
from etude.behaviors.sites.survey import StoreSite
from etude.learning.site import KeepOut


def test_stores_the_surface_the_volume_and_four_free_practice_poses(stage):
    socket = KeepOut((4.0, 2.0, 1.1), 0.03)
    assert stage.before(StoreSite).tick_to_end(StoreSite("light", "rocker", [socket])) == Status.SUCCESS
    site = stage.store.site("light")
    assert site.surface == pytest.approx((4.0, 2.0, 0.0), abs=0.003)
    assert site.volume.allows([(0, 0, 0), (0, 0, -0.1), (0, 0.16, 0)]).tolist() == [True, False, False]
    assert len(set(site.practice_poses)) == 4
    assert stage.robot.floor_map().clearance([pose[:2] for pose in site.practice_poses]).min() >= 0.5


@pytest.mark.parametrize(
    ("point", "reason"), [((3.5, 2.0, 1.2), "no upright surface"), ((4.0, 2.0, 2.2), "2.20 m high")]
)
def test_stores_nothing_for_a_hint_in_mid_air_or_out_of_reach(stage, point, reason):
    stage[HINT] = Hint(point, 0.01)
    assert stage.tick_to_end(leaf := StoreSite("light", "rocker")) == Status.FAILURE
    assert reason in leaf.feedback_message
    assert stage.store.names() == []


def test_interruption_stores_nothing(stage):
    assert stage.before(StoreSite).interrupt(StoreSite("light", "rocker"), "scan") == ["scan"]
    assert stage.store.names() == []


def test_a_keep_out_from_the_map_stays_wide_even_in_a_registered_view(stage):
    stage.before(StoreSite).tick_to_end(StoreSite("light", "rocker", [KeepOut((4.0, 2.0, 1.1), 0.03)]))
    volume = stage.store.site("light").volume.pinned(0.0)
    assert volume.allows([(0, 0.09, -0.1), (0, 0.09, 0.0)]).tolist() == [False, True]
