"""What the PR2 says of itself all the time: frames, joints, fingertips, battery and run-stop."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from ...perception.geometry import as_point
from ...perception.trace import Touch
from ...robot_config.pr2 import Pr2Config
from ..anatomy import arm_joints
from ..guard import HandReading
from ..jobs import RobotFault
from ..protocol import Battery
from .link import Link
from .messages import Message, xyz
from .supervisor import unsigned
from .transforms import Transforms

_STILL_SECONDS, _STILL_TRIES = 0.15, 60


class Frames:
    """tf, asked without ever waiting."""

    def __init__(self, link: Link) -> None:
        self._link, self._tf = link, Transforms()
        link.subscribe("/tf", "tf2_msgs/TFMessage", self._tf.hear, newest_only=False)
        link.subscribe("/tf_static", "tf2_msgs/TFMessage", partial(self._tf.hear, static=True), newest_only=False)

    def pose(self, frame: str, within: str) -> np.ndarray:
        """The newest pose that is known."""
        if not (found := self._tf.lookup(frame, within)):
            raise RobotFault(f"tf does not lead from {within} to {frame}")
        return found[0]

    def stamp(self, frame: str, within: str) -> float | None:
        """The newest pose's stamp: zero if it is static, and None if there is none."""
        found = self._tf.lookup(frame, within)
        return found[1] if found else None

    async def pose_after(self, stamp: float, frame: str, within: str) -> np.ndarray:
        failure = f"tf has no fresh pose of {frame} in {within}"
        await self._link.until(lambda: (self.stamp(frame, within) or 0.0) >= stamp, failure)
        return self.pose(frame, within)


class Senses:
    def __init__(self, link: Link, config: Pr2Config) -> None:
        self._link, self._config, names = link, config, config.names
        self.frames = Frames(link)
        self._joints = link.latest(names.joint_states, "sensor_msgs/JointState")
        self._pressure = link.latest(names.pressure, "pr2_msgs/PressureState")
        self._accelerometer = link.latest(names.accelerometer, "pr2_msgs/AccelerometerState", newest_only=False)
        self._power = link.latest(names.power, "pr2_msgs/PowerState")
        self._halted = link.latest(names.motors_halted, "std_msgs/Bool", newest_only=False)
        self.halts = 0
        """Grows whenever the motors are said to be halted, so that no short press of the run-stop is missed."""
        link.subscribe(names.motors_halted, "std_msgs/Bool", self._count_halt, newest_only=False)

    async def connect(self, seconds: float) -> None:
        for stream in (self._joints, self._pressure, self._accelerometer, self._power, self._halted):
            await self._link.until(stream.is_live, f"{stream.topic} is silent", seconds)
        await self.catch_up()

    def is_halted(self) -> bool:
        return bool(self._halted.message.data)

    def silence(self) -> str | None:
        """Why the robot's state is not known well enough to move it."""
        silent = [stream for stream in (self._joints, self._power, self._halted) if not stream.is_live()]
        return f"{silent[0].topic} has fallen silent" if silent else None

    def battery(self) -> Battery:
        power = self._power.message
        return Battery(power.relative_capacity / 100, power.AC_present > 0)

    def joints(self, names: Sequence[str]) -> np.ndarray:
        state = self._joints.message
        if missing := set(names) - set(state.name):
            raise RobotFault(f"{self._joints.topic} does not hold {min(missing)}")
        return np.array([state.position[state.name.index(name)] for name in names])

    def hand(self) -> HandReading:
        frames, touch, shaking = self._config.frames, self.touch(), self._accelerometer.message
        return HandReading(
            as_point(self.frames.pose(frames.tool, frames.base)[:3, 3]),
            touch.gap,
            touch.pressure,
            xyz(shaking.samples[-1]) if shaking and shaking.samples else (0.0, 0.0, 0.0),
        )

    def touch(self) -> Touch:
        side, state, pressure = self._config.side, self._joints.message, self._pressure.message
        efforts = dict(zip(state.name, state.effort, strict=False))
        return Touch(
            float(self.joints([f"{side}_gripper_joint"])[0]),
            max(unsigned(pressure.l_finger_tip + pressure.r_finger_tip), default=0),
            tuple(efforts[name] for name in arm_joints(side) if name in efforts),
        )

    def present(self) -> float:
        """A stamp that nothing already measured can exceed, even if this computer's clock is behind."""
        return max(self._link.now(), self._joints.stamp)

    async def catch_up(self, seconds: float = 0.02) -> float:
        """Waits for joints and frames measured `seconds` from now, so that what is read next shows a motion's end."""
        stamp, frames = self.present() + seconds, self._config.frames
        failure = f"{self._joints.topic} is silent, or this computer's clock is ahead of the robot's"
        await self._link.until(lambda: self._joints.stamp >= stamp, failure, seconds)
        await self.frames.pose_after(stamp, frames.tool, frames.base)
        return stamp

    async def settle(self, joints: Sequence[str], tolerance: float) -> None:
        """The PR2's actions succeed as soon as they are near their goal, while the joints still move."""
        await self.catch_up()
        for _ in range(_STILL_TRIES):
            before = self.joints(joints)
            await self.catch_up(_STILL_SECONDS)
            if np.abs(self.joints(joints) - before).max() < tolerance:
                return
        raise RobotFault(f"{joints[0]} did not come to rest")

    def _count_halt(self, halted: Message) -> None:
        self.halts += halted.data
