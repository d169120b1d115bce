import numpy as np
import pytest
from py_trees.common import Status

from etude.behaviors.sites.context import CAPTURE
from etude.behaviors.sites.view import CapturePointCloud


def test_stores_a_view_of_the_whole_touch_volume_in_the_site_frame(stage):
    assert stage.before(CapturePointCloud).tick_to_end(CapturePointCloud()) == Status.SUCCESS
    capture = stage[CAPTURE]
    assert capture.view.face_depth == pytest.approx(-0.005, abs=0.002)
    assert capture.view.picture.shows(np.array([(0, 0.15, 0), (0, -0.15, 0), (0, 0, 0.15), (0, 0, -0.15)])).all()
    assert stage.store.views.picture_path(capture.id).is_file()


def test_an_empty_cloud_is_a_fault(stage):
    stage.before(CapturePointCloud).robot.wall = False
    assert stage.tick_to_end(leaf := CapturePointCloud()) == Status.FAILURE
    assert "empty" in leaf.feedback_message


def test_interruption_cancels_the_picture(stage):
    assert stage.before(CapturePointCloud).interrupt(CapturePointCloud(), "photograph") == ["photograph"]


def test_a_view_that_was_never_recorded_does_not_lend_its_number_to_the_next(stage):
    stage.before(CapturePointCloud).tick_to_end(CapturePointCloud())
    first = stage[CAPTURE].id
    stage.tick_to_end(CapturePointCloud())
    assert stage[CAPTURE].id > first
