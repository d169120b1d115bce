"""The simulated PR2's camera drivers and texture projector."""

import time
from collections.abc import Callable
from typing import Any

import rospy

from ....perception.camera import Region
from ....robot_config.pr2 import CameraConfig, CamerasConfig
from ....robot_config.simulator import Calibration
from ...protocol import Pause
from ...sim.hardware import SimHardware
from .. import graph
from ..cameras import POLL
from ..messages import Message, message
from ..settings import RECONFIGURE, decode, encode
from .desk import Desk

_STREAMING_LENS = Calibration(width=640, height=480, fx=525, fy=525, cx=319.5, cy=239.5, distortion=(0, 0, 0, 0, 0))
_DRIVER = {"auto_exposure": True, "exposure": 0.025, "auto_gain": True, "gain": 0, "auto_whitebalance": True}
_TRIGGER_MODES = {"narrow_stereo_trig_mode": 4, "wide_stereo_trig_mode": 4}
_SYNCHRONIZER = {"projector_mode": 2, "prosilica_projector_inhibit": False, **_TRIGGER_MODES}
_PROJECTOR_OFF, _IGNORE_PROJECTOR = 1, 2
_REOPENING_SECONDS = 2.0
"""A guess. A new trigger mode closes the stereo cameras and opens them again."""
_READOUT_SECONDS = 0.2
_FRAME_SECONDS = 0.35


class CameraDrivers:
    """A stream is rendered only while someone listens, and only a few times a second."""

    def __init__(self, hardware: SimHardware, desk: Desk, config: CamerasConfig, polled_lens: Calibration) -> None:
        self._hardware, self._config = hardware, config
        if config.cloud.frame == config.colour.frame:
            hardware.fit_depth_camera(_STREAMING_LENS)
        projector = config.cloud.projector
        self._synchronizer = _offer_parameters(desk, projector, _SYNCHRONIZER, self._synchronize) if projector else None
        self._trigger_modes, self._reopened_at = _TRIGGER_MODES, 0.0
        self._cameras = [
            _Camera(hardware, desk, camera, polled_lens if camera.polled else _STREAMING_LENS, self)
            for camera in (config.colour, config.light)
            if camera
        ]
        self._clouds = graph.publisher(config.cloud.points, "sensor_msgs/PointCloud2")
        self._due = self._wall_due = 0.0

    def is_projecting(self) -> bool:
        """By default it is not, and then the textured cloud is silent."""
        settings = self._synchronizer
        return bool(settings and settings["narrow_stereo_trig_mode"] in (3, 5))

    def shows_pattern(self, camera: CameraConfig) -> bool:
        """The Prosilica can hold the projector back, and the wide pair can expose between its pulses."""
        if not (self._synchronizer and self.is_projecting()):
            return False
        if "wide_stereo" in camera.frame:
            return self._synchronizer["wide_stereo_trig_mode"] != 4
        return not (camera.polled and self._synchronizer["prosilica_projector_inhibit"])

    def publish(self, stamp: Any) -> None:
        if self._hardware.now() < self._due or time.monotonic() < self._wall_due:
            return
        self._due, started = self._hardware.now() + _FRAME_SECONDS, time.monotonic()
        for camera in self._cameras:
            camera.stream(stamp)
        is_textured = self.is_projecting() and self._hardware.now() >= self._reopened_at
        if self._clouds.get_num_connections() and (is_textured or not self._synchronizer):
            self._publish_cloud(stamp)
        # A listener that has what it wants needs a moment to hang up.
        self._wall_due = time.monotonic() + 3 * (time.monotonic() - started)

    def _synchronize(self, settings: dict[str, Any]) -> None:
        """As the real synchronizer does, it overwrites the trigger modes when the projector is off."""
        if settings["projector_mode"] == _PROJECTOR_OFF:
            settings |= dict.fromkeys(_TRIGGER_MODES, _IGNORE_PROJECTOR)
        if (modes := {name: settings[name] for name in _TRIGGER_MODES}) != self._trigger_modes:
            self._trigger_modes, self._reopened_at = modes, self._hardware.now() + _REOPENING_SECONDS

    def _publish_cloud(self, stamp: Any) -> None:
        points, frame = self._hardware.stereo_points(), self._config.cloud.frame
        height, width, _ = points.shape
        fields = [{"name": axis, "offset": 4 * index, "datatype": 7, "count": 1} for index, axis in enumerate("xyz")]
        layout = {"height": height, "width": width, "fields": fields, "point_step": 12, "row_step": 12 * width}
        # Old drivers begin the frame's name with a slash.
        header = {"stamp": stamp, "frame_id": f"/{frame}"}
        data = points.astype("<f4", copy=False).tobytes()
        self._clouds.publish(message("sensor_msgs/PointCloud2", header=header, data=data, **layout))


class _Camera:
    def __init__(
        self, hardware: SimHardware, desk: Desk, config: CameraConfig, lens: Calibration, rig: CameraDrivers
    ) -> None:
        self._hardware, self._config, self._rig, self._sensor = hardware, config, rig, hardware.make_camera(lens)
        defaults = _DRIVER | ({"trigger_mode": "polled"} if config.polled else {"companding": True})
        self._settings = _offer_parameters(desk, config.driver, defaults) if config.driver else _DRIVER
        self._infos = graph.publisher(config.info, "sensor_msgs/CameraInfo")
        self._images = None if config.polled else graph.publisher(config.image, "sensor_msgs/Image")
        self._replies: dict[str, tuple[Any, Any]] = {}
        if config.polled:
            desk.offer_service(config.image, POLL, self._poll)

    def stream(self, stamp: Any) -> None:
        header, lens = {"stamp": stamp, "frame_id": self._config.frame}, self._sensor.calibration
        if self._settings.get("trigger_mode") != "polled":
            fields = {
                "width": lens.width,
                "height": lens.height,
                "K": lens.matrix.ravel().tolist(),
                "D": lens.distortion,
            }
            self._infos.publish(
                message("sensor_msgs/CameraInfo", header=header, distortion_model="plumb_bob", **fields)
            )
        if self._images and self._images.get_num_connections():
            self._images.publish(self._image(header, lens.frame))

    async def _poll(self, request: Message) -> dict[str, Any]:
        """As on the robot, the picture is latched on a topic, and has neither a frame nor a calibration."""
        if self._settings["trigger_mode"] != "polled":
            return {"success": False, "status_message": "Camera is not in software triggered mode"}
        frame, roi = self._sensor.calibration.frame, request.roi
        left, top = min(roi.x_offset, frame.width - 2), min(roi.y_offset, frame.height - 2)
        width, height = frame.width - left, frame.height - top
        region = Region(left, top, min(roi.width or width, width), min(roi.height or height, height))
        await Pause(self._hardware, _READOUT_SECONDS)
        namespace, stamp = request.response_namespace, rospy.Time.from_sec(self._hardware.now())
        if namespace not in self._replies:
            self._replies[namespace] = (
                graph.publisher(f"{namespace}/image_raw", "sensor_msgs/Image", latch=True),
                graph.publisher(f"{namespace}/camera_info", "sensor_msgs/CameraInfo", latch=True),
            )
        images, infos = self._replies[namespace]
        images.publish(self._image({"stamp": stamp}, region))
        delivered = dict(zip(("x_offset", "y_offset", "width", "height"), region, strict=True))
        infos.publish(message("sensor_msgs/CameraInfo", header={"stamp": stamp}, roi=delivered))
        return {"success": True, "stamp": stamp}

    def _image(self, header: dict[str, Any], region: Region) -> Message:
        exposure = None if self._settings["auto_exposure"] else self._settings["exposure"]
        pixels = self._hardware.expose(self._sensor, region, exposure)
        mosaic = pixels[:, :, 1].copy()
        mosaic[::2, ::2], mosaic[1::2, 1::2] = pixels[::2, ::2, 0], pixels[1::2, 1::2, 2]
        if self._rig.shows_pattern(self._config):
            mosaic[::4, ::2] = 255
        size = {"height": region.height, "width": region.width, "step": region.width}
        return message("sensor_msgs/Image", header=header, encoding="bayer_rggb8", data=mosaic.tobytes(), **size)


def _offer_parameters(
    desk: Desk, node: str, defaults: dict[str, Any], adjust: Callable[[dict[str, Any]], None] = lambda _: None
) -> dict[str, Any]:
    """A node's dynamic parameters, which change as clients ask. A value of the wrong type is ignored."""
    settings = dict(defaults)

    async def change(request: Message) -> dict[str, Any]:
        asked = decode(request.config)
        settings.update({name: asked[name] for name in settings if type(asked.get(name)) is type(settings[name])})
        adjust(settings)
        return {"config": encode(settings)}

    desk.offer_service(f"{node}/set_parameters", RECONFIGURE, change)
    return settings
