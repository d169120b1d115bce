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
from ..kinematics import Chain
from ..protocol import Battery
from .joints import Joints
from .link import Link
from .messages import Message, xyz
from .supervisor import unsigned
from .transforms import Transforms

POWER_PERIOD, HALT_PERIOD = 10.0, 1.0
"""Seconds between the reports of the power monitor, and of the motors."""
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

        def is_fresh() -> bool:
            newest = self.stamp(frame, within)
            return newest is not None and (newest == 0 or newest >= stamp)

        await self._link.until(is_fresh, failure)
        return self.pose(frame, within)


async def read_chain(link: Link, config: Pr2Config, tip: str) -> Chain:
    """The joints from the torso to a link, as the robot's description has them."""
    try:
        return Chain(await link.parameter(config.names.description) or "", config.frames.torso, tip)
    except ValueError as error:
        raise RobotFault(f"{config.names.description}: {error}") from error


class Senses:
    def __init__(self, link: Link, config: Pr2Config) -> None:
        self._link, self._config, names = link, config, config.names
        self.frames = Frames(link)
        self._joints = Joints(link, names.joint_states, config.side)
        self._pressure = link.latest(names.pressure, "pr2_msgs/PressureState")
        self._accelerometer = link.latest(names.accelerometer, "pr2_msgs/AccelerometerState", newest_only=False)
        self._power = link.latest_report(names.power, "pr2_msgs/PowerState", POWER_PERIOD)
        self._network_cable = link.latest(names.network_cable, "std_msgs/Bool")
        self._halted = link.latest_report(names.motors_halted, "std_msgs/Bool", HALT_PERIOD)
        self.halts = 0
        """Grows whenever the motors are said to be halted, so that no short press of the run-stop is missed."""
        link.subscribe(names.motors_halted, "std_msgs/Bool", self._count_halt, newest_only=False)

    async def connect(self, seconds: float) -> None:
        for stream in (self._joints, self._pressure, self._accelerometer, self._power, self._halted):
            await self._link.outlast(stream.trouble, seconds)
        await self.catch_up()

    def is_halted(self) -> bool:
        return bool(self._halted.message.data)

    def silence(self) -> str | None:
        """Why the robot's state is not known well enough to move it."""
        return self._joints.trouble() or self._power.trouble() or self._halted.trouble()

    def joint_trouble(self) -> str | None:
        return self._joints.trouble()

    def has_network_cable(self) -> bool:
        """Like the stock pr2_move_base, it takes a robot that does not say to have none."""
        return bool(self._network_cable.message and self._network_cable.message.data)

    def battery(self) -> Battery:
        power = self._power.message
        return Battery(power.relative_capacity / 100, power.AC_present > 0)

    def joints(self, names: Sequence[str]) -> np.ndarray:
        return self._joints.positions(names)

    def hand(self) -> HandReading:
        frames, touch, shaking = self._config.frames, self.touch(), self._accelerometer.message
        return HandReading(
            as_point(self.frames.pose(frames.tool, frames.base)[:3, 3]),
            touch.gap,
            touch.pressure,
            xyz(shaking.samples[-1]) if shaking and shaking.samples else (0.0, 0.0, 0.0),
        )

    def touch(self) -> Touch:
        side, pressure = self._config.side, self._pressure.message
        return Touch(
            float(self.joints([f"{side}_gripper_joint"])[0]),
            max(unsigned(pressure.l_finger_tip + pressure.r_finger_tip), default=0),
            self._joints.efforts(arm_joints(side)),
        )

    def present(self) -> float:
        """A stamp that nothing already measured can exceed, even if this computer's clock is behind."""
        return max(self._link.stamp().to_sec(), self._joints.stamp)

    async def catch_up(self, seconds: float = 0.02) -> float:
        """Waits for joints and frames measured `seconds` from now, so that what is read next shows a motion's end."""
        stamp, frames = self.present() + seconds, self._config.frames
        failure = f"{self._joints.topic} is silent, or its stamps are behind this computer's clock"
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
