"""What labs' drivers really send: pictures, calibrations, clouds and maps."""

import math

import cv2
import numpy as np
import pytest
from ros_graph import need_ros

need_ros()

from sensor_msgs import msg as sensor_msgs

from etude.robots.jobs import RobotFault
from etude.robots.pr2.conversions import cloud_points, occupancy_map
from etude.robots.pr2.images import rgb_pixels, stream_calibration
from etude.robots.pr2.messages import message

ORANGE = {"r": 200, "g": 100, "b": 30, "a": 255}
LENS = {"width": 640, "height": 480, "K": [525, 0, 319.5, 0, 525, 239.5, 0, 0, 1], "distortion_model": "plumb_bob"}


def image(encoding, cell, is_bigendian=False):
    """8 by 8 pixels of a repeated cell, with padded rows."""
    rows = np.tile(cell, (8 // len(cell), 4, 1))
    if encoding.endswith("16"):
        rows = (rows * 256 + 77).astype(">u2" if is_bigendian else "<u2")
    else:
        rows = rows.astype(np.uint8)
    data = np.pad(rows.reshape(8, -1).view(np.uint8), ((0, 0), (0, 3)))
    size = {"height": 8, "width": 8, "step": data.shape[1]}
    return sensor_msgs.Image(encoding=encoding, data=data.tobytes(), is_bigendian=is_bigendian, **size)


@pytest.mark.parametrize(("bits", "is_bigendian"), [(8, False), (16, False), (16, True)])
@pytest.mark.parametrize("name", ["rgb", "bgr", "rgba", "bgra", "bayer_rggb", "bayer_grbg", "bayer_gbrg", "bayer_bggr"])
def test_every_colour_encoding_gives_the_same_colour(name, bits, is_bigendian):
    values = [ORANGE[letter] for letter in name.removeprefix("bayer_")]
    cell = np.reshape(values, (2, 2, 1)) if "bayer" in name else np.array([[values, values]])
    assert (rgb_pixels(image(f"{name}{bits}", cell, is_bigendian)) == (200, 100, 30)).all()


@pytest.mark.parametrize(("encoding", "order"), [("yuv422", "uyvy"), ("uyvy", "uyvy"), ("yuv422_yuy2", "yuyv")])
def test_yuv_gives_that_colour_too(encoding, order):
    planes = cv2.cvtColor(np.full((2, 2, 3), (200, 100, 30), np.uint8), cv2.COLOR_RGB2YUV_I420).ravel()
    values = [{"y": planes[0], "u": planes[4], "v": planes[5]}[letter] for letter in order]
    pixels = rgb_pixels(image(encoding, np.reshape(values, (1, 2, 2))))
    assert np.abs(pixels - np.array([200, 100, 30])).max() <= 2


@pytest.mark.parametrize(("encoding", "cause"), [("16UC1", "which is depth"), ("jpeg", "no colour encoding")])
def test_what_is_no_picture_is_refused_by_name(encoding, cause):
    with pytest.raises(RobotFault, match=cause):
        rgb_pixels(image(encoding, np.zeros((1, 2, 2))))


def test_a_binned_region_sees_a_point_where_the_whole_frame_does():
    roi = {"x_offset": 100, "y_offset": 40, "width": 400, "height": 300}
    whole = stream_calibration(message("sensor_msgs/CameraInfo", **LENS))
    part = stream_calibration(message("sensor_msgs/CameraInfo", binning_x=2, binning_y=3, roi=roi, **LENS))
    point = np.array([[0.1, -0.2, 1.0]])
    assert (part.width, part.height) == (200, 100)
    assert (part.project(point) + 0.5) * (2, 3) + (100, 40) == pytest.approx(whole.project(point) + 0.5)


@pytest.mark.parametrize(
    ("flaw", "cause"),
    [
        ({"distortion_model": "equidistant", "D": [0.1, 0, 0, 0]}, "model is equidistant"),
        ({"distortion_model": "rational_polynomial", "D": [0, 0, 0, 0, 0, 0.1, 0, 0]}, "model is rational_polynomial"),
        ({"K": [0] * 9}, "not calibrated"),
        ({"K": [525, 0, 319.5, 0, math.nan, 239.5, 0, 0, 1]}, "not a number"),
        ({"K": [1, 0, 0, 0, 1, 0, 0, 0, 1]}, "focal lengths are 1 and 1"),
        ({"K": [-525, 0, 319.5, 0, 525, 239.5, 0, 0, 1]}, "focal lengths"),
        ({"width": 0, "height": 0}, "lies outside"),
        ({"D": [-3, 0, 0, 0, 0]}, "folds the picture over"),
        ({"roi": {"x_offset": 400, "width": 400, "height": 300}}, "region reaches beyond"),
    ],
)
def test_a_calibration_that_would_be_misread_is_refused_by_name(flaw, cause):
    with pytest.raises(RobotFault, match=cause):
        stream_calibration(message("sensor_msgs/CameraInfo", **LENS | flaw))


def cloud(points, **changes):
    (height, width, _), size = points.shape, points.itemsize
    kind = sensor_msgs.PointField.FLOAT32 if size == 4 else sensor_msgs.PointField.FLOAT64
    fields = [{"name": axis, "offset": size * index, "datatype": kind} for index, axis in enumerate("xyz")]
    layout = {"height": height, "width": width, "point_step": 3 * size, "row_step": 3 * size * width}
    return message("sensor_msgs/PointCloud2", fields=fields, data=points.tobytes(), **layout | changes)


@pytest.mark.parametrize("kind", [np.float32, np.float64])
def test_zeros_and_infinity_are_no_depth(kind):
    points = cloud_points(cloud(np.array([[[0, 0, 0], [0, 0, 2], [0, 0, math.inf]]], kind), row_step=0))
    np.testing.assert_equal(points[0], [[math.nan] * 3, [0, 0, 2], [math.nan] * 3])


@pytest.mark.parametrize(
    ("flaw", "cause"),
    [
        ({"row_step": 480}, "row_step"),
        ({"row_step": 4}, "row_step"),
        ({"point_step": 8}, "z lies beyond"),
        ({"height": 9}, "cut short"),
    ],
)
def test_a_cloud_whose_layout_is_wrong_is_one_line(flaw, cause):
    with pytest.raises(RobotFault, match=cause):
        cloud_points(cloud(np.ones((3, 4, 3), np.float32), **flaw))


def grid(cells, **info):
    return message("nav_msgs/OccupancyGrid", data=cells, info={"width": 4, "height": 1, "resolution": 0.05} | info)


def test_a_floor_that_is_probably_free_is_free():
    assert occupancy_map(grid([30, 50, 100, -1])).free.tolist() == [[True, False, False, False]]


@pytest.mark.parametrize(
    ("cells", "info", "cause"),
    [
        ([0] * 4, {"origin": {"position": {"x": math.nan}}}, "origin"),
        ([0] * 4, {"origin": {"orientation": {"w": math.nan}}}, "origin"),
        ([0] * 4, {"resolution": 0.0}, "resolution"),
        ([0] * 3, {}, "has 3 cells"),
        ([-1] * 4, {}, "no cell"),
    ],
)
def test_an_unusable_map_is_one_line(cells, info, cause):
    with pytest.raises(RobotFault, match=cause):
        occupancy_map(grid(cells, **info))
