"""What the simulated PR2 publishes all the time."""

from typing import Any

import numpy as np
from scipy.spatial.transform import Rotation

from ....perception.geometry import Pose2D
from ....robot_config.pr2 import Pr2Config
from ...anatomy import HEAD_LINK, arm_joints
from ...sim.hardware import LASER_ANGLES, LASER_MOUNT, SimHardware
from .. import graph
from ..conversions import quaternion
from ..messages import Message, message, pose_fields
from ..senses import HALT_PERIOD, POWER_PERIOD

_LASER_FRAME = "base_laser_link"
_SLOW_PERIOD = 0.04
"""Real fingertips are read at 25 Hz."""
_NETWORK_PERIOD = 5.0
_TIP_CELLS = [3, 4]
_CELL_OFFSETS = np.random.default_rng(0).integers(-1000, 3000, 22)


class _Report:
    """A latched topic on which a node says how things stand, every so often."""

    def __init__(self, topic: str, type_name: str, period: float) -> None:
        self._publisher, self._type_name, self._period = (
            graph.publisher(topic, type_name, latch=True),
            type_name,
            period,
        )
        self._due = 0.0
        self.last: dict[str, Any] = {}

    def offer(self, now: float, at_once: bool = False, **fields: Any) -> None:
        if at_once or now >= self._due:
            self._due, self.last = now + self._period, fields
            self._publisher.publish(message(self._type_name, **fields))


class Sensors:
    def __init__(self, hardware: SimHardware, config: Pr2Config) -> None:
        self._hardware, self._config, names = hardware, config, config.names
        self._publishers = {
            type_name: graph.publisher(topic, type_name, latch=topic == names.map)
            for topic, type_name in {
                "/clock": "rosgraph_msgs/Clock",
                "/tf": "tf2_msgs/TFMessage",
                names.joint_states: "sensor_msgs/JointState",
                names.pressure: "pr2_msgs/PressureState",
                names.accelerometer: "pr2_msgs/AccelerometerState",
                names.base_scan: "sensor_msgs/LaserScan",
                names.map: "nav_msgs/OccupancyGrid",
            }.items()
        }
        self._transforms: list[Message] = []
        self._slow_due = 0.0
        self._power = _Report(names.power, "pr2_msgs/PowerState", POWER_PERIOD)
        self._halted = _Report(names.motors_halted, "std_msgs/Bool", HALT_PERIOD)
        self._network = _Report(names.network_cable, "std_msgs/Bool", _NETWORK_PERIOD)
        self._publish_map()

    def has_news(self) -> bool:
        """Whether a plug or the run-stop has changed since its last report."""
        told = bool(self._power.last.get("AC_present")), self._halted.last.get("data")
        return told != (self._hardware.is_plugged_in(), self._hardware.halted)

    def publish(self, stamp: Any) -> None:
        hardware, header = self._hardware, {"stamp": stamp}
        hand = hardware.hand()
        self._send("rosgraph_msgs/Clock", clock=stamp)
        samples = [
            dict(zip("xyz", sample, strict=True)) for sample in hardware.felt.accelerations or [hand.acceleration]
        ]
        self._send("pr2_msgs/AccelerometerState", header=header, samples=samples)
        if hardware.now() < self._slow_due:
            return
        self._slow_due = hardware.now() + _SLOW_PERIOD - 1e-6
        cells = _CELL_OFFSETS + 2000
        cells[_TIP_CELLS] = np.minimum(_CELL_OFFSETS[_TIP_CELLS] + hand.pressure, 0xFFFF)
        counts = cells.astype(np.int16).tolist()
        self._send("pr2_msgs/PressureState", header=header, l_finger_tip=counts, r_finger_tip=counts)
        joints = hardware.joints() | {f"{self._config.side}_gripper_joint": hand.gap}
        for side in "lr":
            joints |= dict(zip(arm_joints(side), hardware.arm_joints(side).tolist(), strict=True))
        efforts = dict(zip(arm_joints(self._config.side), hardware.arm_efforts(), strict=True))
        state = {"name": list(joints), "position": list(joints.values())}
        self._send("sensor_msgs/JointState", header=header, effort=[efforts.get(name, 0.0) for name in joints], **state)
        self._publish_laser(stamp)
        self._publish_frames(stamp)
        self._publish_reports(header)

    def _publish_reports(self, header: dict[str, Any]) -> None:
        """A halt and a network cable are told at once. A release and a power cable wait for the next report."""
        hardware, now = self._hardware, self._hardware.now()
        charge, plugged_packs = round(100 * hardware.charge), 4 * hardware.is_plugged_in()
        self._power.offer(now, header=header, relative_capacity=charge, AC_present=plugged_packs)
        self._halted.offer(now, hardware.halted and not self._halted.last.get("data"), data=hardware.halted)
        cable = hardware.network_cable_in
        self._network.offer(now, cable != self._network.last.get("data"), data=cable)

    def _publish_frames(self, stamp: Any) -> None:
        hardware, frames, cameras = self._hardware, self._config.frames, self._config.cameras
        torso, colour = np.eye(4), hardware.camera_pose("colour")
        torso[:3, 3] = hardware.torso_origin()
        on_base = {
            cameras.cloud.frame: hardware.camera_pose("stereo"),
            **{camera.frame: colour for camera in (cameras.colour, cameras.light) if camera},
            HEAD_LINK: hardware.head_pose(),
            frames.torso: torso,
            frames.tool: hardware.tool_pose(),
            _LASER_FRAME: Pose2D(*LASER_MOUNT[:2], 0.0).matrix(LASER_MOUNT[2]),
        }
        links = {
            (frames.map, frames.odometry): hardware.base_pose().compose(hardware.odometry.inverse()).matrix(),
            (frames.odometry, frames.base): hardware.odometry.matrix(),
            **{(frames.base, frame): pose for frame, pose in on_base.items()},
        }
        # Building these messages anew would cost more than the physics.
        self._transforms = self._transforms or [
            message("geometry_msgs/TransformStamped", header={"frame_id": parent}, child_frame_id=child)
            for parent, child in links
        ]
        poses = np.array(list(links.values()))
        rotations = Rotation.from_matrix(poses[:, :3, :3]).as_quat().tolist()
        for link, position, rotation in zip(self._transforms, poses[:, :3, 3].tolist(), rotations, strict=True):
            link.header.stamp, shift, turn = stamp, link.transform.translation, link.transform.rotation
            (shift.x, shift.y, shift.z), (turn.x, turn.y, turn.z, turn.w) = position, rotation
        self._send("tf2_msgs/TFMessage", transforms=self._transforms)

    def _publish_laser(self, stamp: Any) -> None:
        self._send(
            "sensor_msgs/LaserScan",
            header={"stamp": stamp, "frame_id": _LASER_FRAME},
            angle_min=LASER_ANGLES[0],
            angle_max=LASER_ANGLES[-1],
            angle_increment=LASER_ANGLES[1] - LASER_ANGLES[0],
            range_min=0.023,
            range_max=60.0,
            ranges=self._hardware.laser_ranges().tolist(),
        )

    def _publish_map(self) -> None:
        floor = self._hardware.floor_map()
        origin = pose_fields((*floor.origin[:2], 0.0), quaternion(floor.origin.yaw))
        height, width = floor.free.shape
        self._send(
            "nav_msgs/OccupancyGrid",
            header={"frame_id": self._config.frames.map},
            info={"resolution": floor.resolution, "width": width, "height": height, "origin": origin},
            data=np.where(floor.free, 0, 100).ravel().tolist(),
        )

    def _send(self, type_name: str, **fields: Any) -> None:
        self._publishers[type_name].publish(message(type_name, **fields))
