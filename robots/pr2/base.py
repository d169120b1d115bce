"""The base: move_base for the way, and a slow servo on odometry for the last centimetres."""

import math

import numpy as np

from ...perception.geometry import Pose2D, transform
from ...perception.occupancy import OccupancyMap
from ...robot_config.pr2 import Pr2Config
from ..jobs import Reason, RobotFault
from .actions import Action
from .conversions import floor_pose, laser_points, occupancy_map, quaternion
from .link import Link
from .messages import message, pose_fields
from .senses import Senses

_DRIVE_SECONDS, _SECONDS_PER_METRE = 120.0, 20.0
_GAIN = 2.0
_LOOK_AHEAD_SECONDS = 0.5
_MAX_SCAN_AGE = 0.3


class Base:
    def __init__(self, link: Link, senses: Senses, config: Pr2Config) -> None:
        self._link, self._senses, self._frames, self._limits = link, senses, config.frames, config.base
        self._move_base = Action(link, config.names.move_base, "move_base_msgs/MoveBase")
        self._velocities = link.publisher(config.names.base_command, "geometry_msgs/Twist")
        self._laser = link.latest(config.names.base_scan, "sensor_msgs/LaserScan")
        self._grid = link.latest(config.names.map, "nav_msgs/OccupancyGrid")

    async def connect(self, seconds: float) -> None:
        await self._move_base.connect(seconds)
        await self._link.outlast(self._laser.trouble, seconds)
        await self._link.until(self._velocities.get_num_connections, f"nothing obeys {self._velocities.name}", seconds)
        grid = await self._link.until(lambda: self._grid.message, f"there is no map on {self._grid.topic}", seconds)
        self.floor_map: OccupancyMap = occupancy_map(grid)
        await self._come_to_rest()

    def pose(self) -> Pose2D:
        return floor_pose(self._senses.frames.pose(self._frames.base, self._frames.map))

    async def drive(self, goal: Pose2D) -> None:
        target = {"header": {"frame_id": self._frames.map}, "pose": pose_fields((*goal[:2], 0.0), quaternion(goal.yaw))}
        seconds = _DRIVE_SECONDS + _SECONDS_PER_METRE * math.dist(self.pose()[:2], goal[:2])
        reply = await self._move_base.attempt(seconds, target_pose=target)
        if not reply.succeeded:
            raise RobotFault(reply.explanation, Reason.BLOCKED_PATH if reply.aborted else Reason.OTHER)
        await self._come_to_rest()
        # move_base is content with 0.2 m.
        await self.shift(self.pose().inverse().compose(goal))

    async def shift(self, step: Pose2D) -> None:
        limits, distance = self._limits, math.hypot(step.x, step.y)
        if not distance <= limits.max_shift:
            raise RobotFault(f"a shift of {distance:.2f} m is beyond the limit of {limits.max_shift} m")
        # The laser sees nothing behind the base.
        if step.x < 0 and self.floor_map.clearance(self.pose().compose(step)[:2])[0] < limits.half_width:
            raise RobotFault("the base would hit something behind it", Reason.BLOCKED_PATH)
        stamp, odometry = await self._next_odometry(self._senses.present())
        goal = odometry.compose(step)
        end = self._link.now() + 15 + 2 * (distance / limits.max_speed + abs(step.yaw) / limits.max_turn_speed)
        try:
            while velocity := self._velocity(odometry.inverse().compose(goal)):
                if self._link.now() > end:
                    raise RobotFault("the base did not arrive in time")
                self._check_laser(velocity)
                self._command(velocity)
                # With no fresh odometry and scan no command follows, and the base stops by itself within 0.2 s.
                stamp, odometry = await self._next_odometry(stamp)
        finally:
            self._command(Pose2D(0.0, 0.0, 0.0))
        await self._come_to_rest()

    async def _next_odometry(self, after: float) -> tuple[float, Pose2D]:
        frames, names = self._senses.frames, (self._frames.base, self._frames.odometry)
        pose = await frames.pose_after(after + 1e-3, *names)
        stamp = frames.stamp(*names) or after
        failure = f"{self._laser.topic} has fallen silent"
        await self._link.until(lambda: self._laser.stamp > stamp - _MAX_SCAN_AGE, failure)
        return stamp, floor_pose(pose)

    def _velocity(self, error: Pose2D) -> Pose2D | None:
        """None once the base is there."""
        limits, distance = self._limits, math.hypot(error.x, error.y)
        if distance < limits.tolerance and abs(error.yaw) < math.radians(limits.tolerance_degrees):
            return None
        gain = _GAIN / max(1.0, _GAIN * distance / limits.max_speed, _GAIN * abs(error.yaw) / limits.max_turn_speed)
        return Pose2D(gain * error.x, gain * error.y, gain * error.yaw)

    def _check_laser(self, velocity: Pose2D) -> None:
        """The base controller checks nothing. Moving away from something that is too close is allowed."""
        scan, limits = self._laser.message, self._limits
        points = transform(self._senses.frames.pose(scan.header.frame_id, self._frames.base), laser_points(scan))
        ahead = Pose2D(*(_LOOK_AHEAD_SECONDS * rate for rate in velocity))
        gaps, gaps_ahead = (
            np.abs(seen[:, :2]).max(axis=1) - limits.half_width
            for seen in (points, transform(ahead.inverse().matrix(), points))
        )
        # Returns from inside the base are the robot's own shell.
        if ((gaps > 0) & (gaps_ahead < limits.margin) & (gaps_ahead < gaps - 1e-3)).any():
            raise RobotFault("the base would hit something that its laser sees", Reason.BLOCKED_PATH)

    def _command(self, velocity: Pose2D) -> None:
        linear = {"x": velocity.x, "y": velocity.y}
        self._velocities.publish(message("geometry_msgs/Twist", linear=linear, angular={"z": velocity.yaw}))

    async def _come_to_rest(self) -> None:
        await self._senses.frames.pose_after(await self._senses.catch_up(0.3), self._frames.base, self._frames.map)
