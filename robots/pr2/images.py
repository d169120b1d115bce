"""From sensor_msgs' pictures and calibrations to Étude's."""

import re
from typing import NamedTuple

import cv2
import numpy as np

from ...perception.camera import Camera, Region
from ..jobs import Reason, RobotFault
from .messages import Message


class _Layout(NamedTuple):
    channels: int
    conversion: int | None


_LAYOUTS = {
    "rgb": _Layout(3, None),
    "bgr": _Layout(3, cv2.COLOR_BGR2RGB),
    "rgba": _Layout(4, cv2.COLOR_RGBA2RGB),
    "bgra": _Layout(4, cv2.COLOR_BGRA2RGB),
    "mono": _Layout(1, cv2.COLOR_GRAY2RGB),
    "bayer_bggr": _Layout(1, cv2.COLOR_BayerBGGR2RGB),
    "bayer_gbrg": _Layout(1, cv2.COLOR_BayerGBRG2RGB),
    "bayer_grbg": _Layout(1, cv2.COLOR_BayerGRBG2RGB),
    "bayer_rggb": _Layout(1, cv2.COLOR_BayerRGGB2RGB),
    **dict.fromkeys(["yuv422", "uyvy"], _Layout(2, cv2.COLOR_YUV2RGB_UYVY)),
    **dict.fromkeys(["yuv422_yuy2", "yuyv"], _Layout(2, cv2.COLOR_YUV2RGB_YUY2)),
}
"""By encoding, less its 8 or 16 bits."""
_DEPTH_ENCODINGS = ("16UC1", "32FC1")
_PINHOLE_MODELS = ("", "plumb_bob", "rational_polynomial")


def rgb_pixels(image: Message) -> np.ndarray:
    if image.encoding in _DEPTH_ENCODINGS:
        raise RobotFault(f"an image is {image.encoding}, which is depth; name the camera's colour image_raw")
    name = re.sub("(8|16)$", "", image.encoding)
    if name not in _LAYOUTS:
        raise RobotFault(f"an image is {image.encoding!r}, which is no colour encoding of sensor_msgs")
    (channels, conversion), depth = _LAYOUTS[name], 2 if image.encoding.endswith("16") else 1
    row = image.width * channels * depth
    if not 0 < image.height * row <= image.height * image.step <= len(image.data) or (
        channels == 2 and image.width % 2
    ):
        raise RobotFault("an image is empty or cut short", Reason.DROPPED_FRAME)
    high_byte = 0 if image.is_bigendian else depth - 1
    shape, strides = (image.height, image.width, channels), (image.step, channels * depth, depth)
    raw = np.ndarray(shape, np.uint8, image.data, high_byte, strides)
    return raw.copy() if conversion is None else cv2.cvtColor(raw, conversion)


def sensor_calibration(info: Message) -> Camera:
    """Of the whole raw frame, whatever part of it the camera delivers."""
    if not any(info.K):
        raise RobotFault("its camera_info is blank: the camera is not calibrated")
    if info.distortion_model not in _PINHOLE_MODELS or any(info.D[5:]):
        raise RobotFault(f"its distortion model is {info.distortion_model}; calibrate it as plumb_bob")
    k1, k2, p1, p2, k3 = (*info.D, 0.0, 0.0, 0.0, 0.0, 0.0)[:5]
    camera = Camera(info.width, info.height, info.K[0], info.K[4], info.K[2], info.K[5], (k1, k2, p1, p2, k3))
    if flaw := camera.flaw():
        raise RobotFault(f"its calibration is unusable: {flaw}; calibrate the camera again")
    return camera


def delivered_region(info: Message, sensor: Camera) -> Region:
    """In the sensor's own pixels. A region of no size is the whole frame."""
    roi = info.roi
    return Region(roi.x_offset, roi.y_offset, roi.width, roi.height) if roi.width and roi.height else sensor.frame


def stream_calibration(info: Message) -> Camera:
    """Of the pictures that come with this camera_info, which may be binned or show only a region."""
    sensor = sensor_calibration(info)
    region = delivered_region(info, sensor)
    if region.left + region.width > sensor.width or region.top + region.height > sensor.height:
        raise RobotFault(f"its region reaches beyond the {sensor.width} × {sensor.height} pixels that were calibrated")
    return sensor.crop(region, info.binning_x or 1, info.binning_y or 1)


def cut_out(pixels: np.ndarray, delivered: Region, wanted: Region, binning: int) -> np.ndarray:
    """The wanted part of pixels that show the delivered region. Binning in the camera would lose the colours."""
    left, top = wanted.left - delivered.left, wanted.top - delivered.top
    width, height = wanted.width // binning, wanted.height // binning
    part = pixels[top : top + height * binning, left : left + width * binning]
    # A driver may round a binned size up, where camera_info's is rounded down.
    excess = np.subtract(pixels.shape[:2], (delivered.height, delivered.width))
    if not np.isin(excess, (0, 1)).all() or part.shape[:2] != (height * binning, width * binning):
        raise RobotFault(f"an image of {pixels.shape[1]} × {pixels.shape[0]} pixels does not fit its camera_info")
    return part if binning == 1 else cv2.resize(part, (width, height), interpolation=cv2.INTER_AREA)
