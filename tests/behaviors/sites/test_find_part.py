from dataclasses import replace

import pytest
from py_trees.common import Status
from scripted import SWITCH

from etude.behaviors.sites.context import SITE
from etude.behaviors.sites.part import FindPart
from etude.learning.site import KeepOut
from etude.perception.geometry import Pose2D


def test_centres_the_site_on_the_lever_and_leaves_its_keep_outs_where_they_were(stage):
    site = stage.before(FindPart)[SITE]
    volume = replace(site.volume, keep_outs=(KeepOut((0.0, 0.1, 0.0), 0.01),))
    stage[SITE] = replace(site, surface=site.surface.compose(Pose2D(0, 0.02, 0)), volume=volume)
    assert stage.tick_to_end(FindPart()) == Status.SUCCESS
    found = stage.store.site("light")
    assert found == stage[SITE] and stage.store.scene("light")
    assert (found.surface.y, found.parts[0].width) == pytest.approx((SWITCH[1], 0.034), abs=0.004)
    assert found.surface.y + found.volume.keep_outs[0].centre[1] == pytest.approx(SWITCH[1] + 0.12, abs=0.002)
    assert not stage.robot.presses


def test_does_nothing_at_a_site_whose_part_is_known(stage):
    assert stage.before().tick_to_end(FindPart()) == Status.SUCCESS
    assert stage.robot.commands == []


def test_interruption_cancels_the_picture_and_stores_nothing(stage):
    assert stage.before(FindPart).interrupt(FindPart(), "photograph") == ["photograph"]
    assert stage.store.scene("light") is None
