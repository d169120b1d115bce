"""Fresh pictures and clouds. Whatever was measured before the request is ignored."""

from concurrent.futures import Future
from contextlib import suppress
from functools import partial

import numpy as np
import rospy

from ...perception.camera import Camera, Region
from ...perception.geometry import transform
from ...perception.view import Picture, Scan
from ...robot_config.pr2 import CameraConfig, Pr2Config
from ..jobs import Reason, RobotFault
from . import graph
from .conversions import cloud_points
from .images import cut_out, delivered_region, rgb_pixels, sensor_calibration, stream_calibration
from .link import Link
from .messages import Message, message
from .projector import Projector
from .senses import Senses
from .settings import Settings

POLL = "polled_camera/GetPolledImage"

_CAPTURE_SECONDS = 10.0
_ARMS_LENGTH = 0.9
_LEVEL, _GOOD_LEVELS, _METERING_TRIES = 0.45, (0.3, 0.6), 5


class Cameras:
    def __init__(self, link: Link, senses: Senses, config: Pr2Config) -> None:
        self._link, self._senses, self._base, self._cloud = link, senses, config.frames.base, config.cameras.cloud
        cameras = config.cameras
        self.colour = RosCamera(link, senses, cameras.colour, self._base, "colour")
        self._light = RosCamera(link, senses, cameras.light, self._base, "light") if cameras.light else self.colour
        self._projector = None
        if self._cloud.projector:
            is_spoiled = any(_sees_projector(camera) for camera in (cameras.colour, cameras.light) if camera)
            self._projector = Projector(link, self._cloud.projector, is_spoiled)
        used = [self.colour.settings, self._light.settings, self._projector.settings if self._projector else None]
        self.settings = [settings for settings in dict.fromkeys(used) if settings]

    async def connect(self) -> None:
        for camera in dict.fromkeys([self.colour, self._light]):
            await camera.connect()

    async def photograph(self, region: Region | None, binning: int, exposure: float | None) -> Picture:
        if self._projector:
            await self._projector.prepare_for_picture()
        camera, region = self.colour if exposure is None else self._light, region or self.colour.calibration.frame
        if camera is not self.colour:
            same = camera.region_like(region, self.colour)
            region, binning = same, max(1, binning * same.width // region.width)
        return await camera.photograph(region, binning, exposure)

    async def scan(self) -> Scan:
        if self._projector:
            await self._projector.prepare_for_cloud()
        after = self._senses.present() + self._cloud.settle_seconds
        cloud = await _next_message(self._link, self._cloud.points, "sensor_msgs/PointCloud2", after)
        pose = await self._senses.frames.pose_after(after, cloud.header.frame_id, self._base)
        return Scan(await self._link.offload(partial(cloud_points, cloud), "reading a cloud"), pose)


class RosCamera:
    """A polled or a streaming camera. The head is taken to be still."""

    calibration: Camera

    def __init__(self, link: Link, senses: Senses, config: CameraConfig, base: str, role: str) -> None:
        self._link, self._senses, self._config, self._base = link, senses, config, base
        self.settings = Settings(link, config.driver) if config.driver else None
        self._metered = config.max_exposure / 2
        self._replies = rospy.resolve_name(f"~{role}")
        if config.polled:
            self._image = link.latest(f"{self._replies}/image_raw", "sensor_msgs/Image")
            self._info = link.latest(f"{self._replies}/camera_info", "sensor_msgs/CameraInfo")

    async def connect(self) -> None:
        config = self._config
        if self.settings and config.polled:
            # The Prosilica's driver sends its calibration only with a stream, and leaves it blank in a polled reply.
            await self.settings.change(trigger_mode="streaming")
        info = await _next_message(self._link, config.info, "sensor_msgs/CameraInfo", 0.0)
        if self.settings and config.polled:
            await self.settings.change(trigger_mode="polled")
        try:
            # Each request to a polled camera sets its own region and binning.
            self.calibration = sensor_calibration(info) if config.polled else stream_calibration(info)
        except RobotFault as fault:
            raise RobotFault(f"{config.info}: {fault}") from None
        await self._senses.frames.pose_after(self._senses.present(), config.frame, self._base)
        if not config.polled:
            # A topic of the right type may still carry depth, or another camera's pictures.
            await self._expose(self.calibration.frame, 8, None)

    def pose(self) -> np.ndarray:
        return self._senses.frames.pose(self._config.frame, self._base)

    def region_like(self, region: Region, other: "RosCamera") -> Region:
        """What shows the same things, at arm's length, as a region of the other camera does."""
        corners = np.array([region[:2], (region.left + region.width, region.top + region.height)])
        points = transform(np.linalg.inv(self.pose()) @ other.pose(), _ARMS_LENGTH * other.calibration.rays(corners))
        return self.calibration.region_around(self.calibration.project(points), 8)

    async def photograph(self, region: Region, binning: int, exposure: float | None) -> Picture:
        """A camera's automatic exposure is not reported, so where the exposure can be set, we meter it ourselves."""
        if exposure is not None or not self.settings:
            return await self._expose(region, binning, exposure)
        picture = await self._expose(region, binning, self._metered)
        for _ in range(_METERING_TRIES):
            level = max(float(picture.pixels[::8, ::8].mean()) / 255, 0.01)
            better = min(self._metered * _LEVEL / level, self._config.max_exposure)
            if _GOOD_LEVELS[0] < level < _GOOD_LEVELS[1] or better == self._metered:
                break
            self._metered = better
            picture = await self._expose(region, binning, better)
        return picture

    async def _expose(self, region: Region, binning: int, exposure: float | None) -> Picture:
        config, used = self._config, None
        if self.settings and exposure:
            used = (await self.settings.change(**config.manual, exposure=min(exposure, config.max_exposure)))[
                "exposure"
            ]
        after = self._senses.present() + config.settle_seconds
        if config.polled:
            image, delivered = await self._poll(region)
        else:
            image = await _next_message(self._link, config.image, "sensor_msgs/Image", after)
            delivered = self.calibration.frame
        pixels = await self._link.offload(lambda: cut_out(rgb_pixels(image), delivered, region, binning), "debayering")
        pose = await self._senses.frames.pose_after(after, config.frame, self._base)
        return Picture(pixels, self.calibration.crop(region, binning), pose, used)

    async def _poll(self, region: Region) -> tuple[Message, Region]:
        # An odd offset would shift the Bayer pattern.
        left, top = region.left // 2 * 2, region.top // 2 * 2
        size = {"width": region.left + region.width - left, "height": region.top + region.height - top}
        reply = await self._link.call(
            self._config.image,
            POLL,
            _CAPTURE_SECONDS,
            response_namespace=self._replies,
            # The driver waits a tenth of what it is told.
            timeout=rospy.Duration.from_sec(10 * _CAPTURE_SECONDS),
            binning_x=1,
            binning_y=1,
            roi=message("sensor_msgs/RegionOfInterest", x_offset=left, y_offset=top, **size),
        )
        if not reply.success:
            raise RobotFault(f"{self._config.image}: {reply.status_message}", Reason.DROPPED_FRAME)
        # The picture comes apart from the reply, on a latched topic that holds the previous one until then.
        failure = f"the picture that {self._config.image} took did not arrive"
        await self._link.until(
            lambda: self._image.stamp == self._info.stamp == reply.stamp.to_sec(), failure, reason=Reason.DROPPED_FRAME
        )
        return self._image.message, delivered_region(self._info.message, self.calibration)


def _sees_projector(camera: CameraConfig) -> bool:
    """The synchronizer keeps the pattern out of the Prosilica's pictures and the wide pair's, and no others."""
    return not camera.polled and "wide_stereo" not in camera.frame


async def _next_message(link: Link, topic: str, type_name: str, after: float) -> Message:
    """Subscribes for one message only: the stereo matcher and the network then rest between views."""

    def listen() -> Message:
        fresh = Future[Message]()

        def hear(received: Message) -> None:
            if received.header.stamp.to_sec() >= after and not fresh.done():
                fresh.set_result(received)

        subscriber = graph.subscribe(topic, type_name, hear)
        try:
            with suppress(TimeoutError):
                return fresh.result(3 * link.liveness)
            raise RobotFault(f"{topic} has sent nothing fresh", Reason.DROPPED_FRAME)
        finally:
            subscriber.unregister()

    return await link.offload(listen, topic, 3 * link.liveness)
