import pytest
from py_trees.common import Status

from etude.behaviors.sites.survey import ProposeSite, StoreSite
from etude.learning.site import KeepOut


def stored(stage, *keep_outs):
    assert stage.before(ProposeSite).tick_to_end(ProposeSite("light", "rocker", keep_outs)) == Status.SUCCESS
    return stage.tick_to_end(StoreSite()) == Status.SUCCESS


def test_stores_the_surface_the_volume_and_four_free_practice_poses(stage):
    assert stored(stage, KeepOut((4.0, 2.0, 1.1), 0.03))
    site = stage.store.site("light")
    assert site.surface == pytest.approx((4.0, 2.0, 0.0), abs=0.003)
    assert site.volume.allows([(0, 0, 0), (0, 0, -0.1), (0, 0.16, 0)]).tolist() == [True, False, False]
    assert len(set(site.practice_poses)) == 4
    assert stage.robot.floor_map().clearance([pose[:2] for pose in site.practice_poses]).min() >= 0.5


def test_a_site_whose_keep_out_covers_the_hint_is_not_stored(stage):
    assert not stored(stage, KeepOut((3.9, 2.1, 1.2), 0.03))
    assert stage.store.names() == []


def test_a_second_time_it_changes_nothing(stage):
    assert stored(stage)
    assert stage.changes_nothing_when_stopped(StoreSite())


def test_a_keep_out_from_the_map_stays_wide_even_in_a_registered_view(stage):
    assert stored(stage, KeepOut((4.0, 2.0, 1.1), 0.03))
    volume = stage.store.site("light").volume.pinned(0.0)
    assert volume.allows([(0, 0.09, -0.1), (0, 0.09, 0.0)]).tolist() == [False, True]
