import cv2
import numpy as np
import pytest
from hypothesis import given, strategies as st
from rosbags.highlevel import AnyReader

from etude.perception.camera import Camera, Region
from etude.robot_config.config import load_config

SIMULATOR = load_config().simulator
COLOUR, STEREO = (Camera(**lens.model_dump()) for lens in (SIMULATOR.colour_camera, SIMULATOR.stereo_camera))

lenses = st.sampled_from([COLOUR, STEREO, Camera(640, 480, 500, 510, 300, 250, (0.1, -0.05, 0.002, -0.003, 0.02))])
points = st.tuples(st.floats(-0.3, 0.3), st.floats(-0.3, 0.3), st.floats(0.6, 5)).map(lambda point: np.array([point]))


@given(lenses, points)
def test_projection_agrees_with_opencv(camera, point):
    expected, _ = cv2.projectPoints(point, np.zeros(3), np.zeros(3), camera.matrix, np.array(camera.distortion))
    assert camera.project(point) == pytest.approx(expected[0], abs=1e-6)


@pytest.mark.parametrize("camera", [COLOUR, STEREO])
def test_rays_undo_projection_right_into_the_corners(camera):
    pixels = np.mgrid[0 : camera.width - 1 : 9j, 0 : camera.height - 1 : 9j].reshape(2, -1).T
    assert camera.project(2.5 * camera.rays(pixels)) == pytest.approx(pixels, abs=0.01)


@pytest.mark.parametrize("binning", [1, 2, 4, 8])
def test_a_cropped_calibration_finds_a_spot_where_the_cropped_picture_has_it(binning):
    point, region = np.array([[0.05, -0.03, 1.0]]), Region(320, 160, 128, 96)
    rows, columns = np.indices((STEREO.height, STEREO.width))
    u, v = STEREO.project(point)[0]
    spot = np.exp(-(np.square(columns - u) + np.square(rows - v)) / 100)[160:256, 320:448]
    cropped = STEREO.crop(region, binning)
    moments = cv2.moments(cv2.resize(spot, (cropped.width, cropped.height), interpolation=cv2.INTER_AREA))
    centre = np.array([[moments["m10"], moments["m01"]]]) / moments["m00"]
    assert cropped.project(point) == pytest.approx(centre, abs=0.01)


@given(st.lists(st.tuples(st.floats(-3000, 6000), st.floats(-3000, 6000)), min_size=1), st.integers(16, 4000))
def test_a_region_around_any_pixels_is_a_part_of_the_frame_that_a_camera_can_deliver(pixels, margin):
    left, top, width, height = region = COLOUR.region_around(np.array(pixels), margin)
    assert 0 <= left < left + width <= COLOUR.width
    assert 0 <= top < top + height <= COLOUR.height
    assert not np.remainder(region, 8).any()


def test_a_region_holds_its_pixels_and_their_margin():
    assert COLOUR.region_around(np.array([(500, 900), (700, 804)]), 100) == Region(400, 704, 400, 296)


@pytest.mark.parametrize(("name", "camera"), [("prosilica", COLOUR), ("narrow_stereo/left", STEREO)])
def test_the_simulated_lenses_are_a_real_pr2s(shared_data, name, camera):
    with AnyReader([shared_data / "pr2/pr1040_camera_info.bag"]) as bag:
        topics = [each for each in bag.connections if each.topic.lstrip("/") == f"{name}/camera_info"]
        connection, _, raw = next(bag.messages(topics))
        info = bag.deserialize(raw, connection.msgtype)
    assert (camera.width, camera.height) == (info.width, info.height)
    assert camera.matrix.ravel() == pytest.approx(info.K, abs=1e-5)
    assert camera.distortion == pytest.approx(info.D, abs=1e-5)
