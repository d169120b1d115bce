"""The simulated PR2 at the level of its controllers, for serving behind the real robot's interfaces.

Like the real one, it has no scruples: it drives while plugged in, and takes up old goals after a run-stop.
"""

from collections.abc import Sequence
from contextlib import nullcontext

import numpy as np

from ...perception.camera import Region
from ...perception.geometry import Pose2D, as_point, transform
from ...perception.trace import Trace
from ...robot_config.room import Room
from ...robot_config.simulator import Calibration, SimulatorConfig
from ..anatomy import HEAD, HEAD_LINK, TORSO, TORSO_RANGE, TORSO_SPEED
from ..jobs import Handle, RobotFault
from ..servo import ArmState
from .arm import CONTROL_PERIOD
from .cameras import ColourCamera, StereoCamera
from .robot import BASE_RADIUS, SimRobot, Steps

LASER_MOUNT = (0.275, 0.0, 0.303)
LASER_ANGLES = np.radians(np.arange(-130, 131))

_GOAL_TOLERANCE = (0.14, 0.14, 0.17)
_VELOCITY_SECONDS = 0.2
_SETTLING_PERIODS = 30
_GLIDE_SECONDS = 0.1
_FREE_TRAVEL = 0.15
"""Only a move through free space takes the hand this far sideways."""
_STILL = Pose2D(0.0, 0.0, 0.0)


class SimHardware(SimRobot):
    """Only the working arm has a body. Under joint control it follows its trajectory exactly, and touches nothing."""

    def __init__(self, room: Room, config: SimulatorConfig, seed: int, side: str, arms: dict[str, list[float]]) -> None:
        super().__init__(room, config, seed, side)
        self.odometry = _STILL
        self.halted = self.cable_in = self.network_cable_in = self.compliant = False
        self._arms = {side: np.array(joints) for side, joints in arms.items()}
        self._velocity, self._velocity_end = _STILL, 0.0
        self._gripping = False
        self.felt = Trace()
        """During the last `advance`. To save time, it stays empty until there is an item to feel."""
        self._error_drawn_at = 0.0
        self._arm.place(self._arms[side])
        self._anchor()

    def advance(self, seconds: float) -> None:
        end = self._clock + seconds
        if self.halted:
            for command in self._commands:
                command.due += seconds
            self._anchor()
        else:
            self._roll(seconds)
            with self.feel() if self.world.item else nullcontext(Trace()) as self.felt:
                for period in range(round(seconds / CONTROL_PERIOD) if self.compliant or self._gripping else 0):
                    self._follow_course(self._clock + (period + 1) * CONTROL_PERIOD)
        while self._clock < end - 1e-9:
            self.wait(end - self._clock)

    def is_plugged_in(self) -> bool:
        return self.cable_in or self.is_charging()

    def is_charging(self) -> bool:
        return self._plugged_in

    def joints(self) -> dict[str, float]:
        """The head's and the torso's."""
        return {name: float(self.world.data.joint(name).qpos[0]) for name in (*HEAD, TORSO)}

    def arm_joints(self, side: str) -> np.ndarray:
        return self._arm.joints() if side == self._side else self._arms[side]

    def arm_efforts(self) -> Sequence[float]:
        """The working arm's."""
        return self.felt.touches[-1].efforts if self.felt.touches else self._arm.efforts().tolist()

    def torso_origin(self) -> np.ndarray:
        return self._arm.torso_origin()

    def arm_state(self) -> ArmState:
        return self._arm.state()

    def head_pose(self) -> np.ndarray:
        """In the base frame, with the error that the cameras' poses have."""
        return self._believed_frame(HEAD_LINK)

    def tool_pose(self) -> np.ndarray:
        """In the base frame, as the arm's encoders have it."""
        pose = self.world.base.inverse().matrix() @ self.world.frame("tool")
        pose[:3, 3] -= self._arm.present_error
        return pose

    def camera_pose(self, site: str) -> np.ndarray:
        return self._believed_frame(site)

    def navigate(self, goal: Pose2D) -> Handle[None]:
        """Stops anywhere within move_base's tolerance of the goal."""
        near = goal.compose(Pose2D(*(self._rng.uniform(-1, 1, 3) * _GOAL_TOLERANCE).tolist()))
        return self.drive(near if self.world.floor_map.clearance(near[:2])[0] > BASE_RADIUS + 0.05 else goal)

    def command_velocity(self, velocity: Pose2D) -> None:
        self._velocity, self._velocity_end = velocity, self._clock + _VELOCITY_SECONDS

    def is_rolling(self) -> bool:
        return self._velocity != _STILL and self._clock < self._velocity_end and not self.halted

    def follow(self, side: str, goal: Sequence[float], seconds: float) -> Handle[None]:
        def steps() -> Steps[None]:
            if side == self._side and self.compliant:
                raise RobotFault("the joint controller is not running")
            count = max(1, round(seconds / 0.25))
            for joints in np.linspace(self.arm_joints(side), np.asarray(goal), count + 1)[1:]:
                yield seconds / count
                self._arms[side] = joints
                if side == self._side:
                    self._arm.place(joints)
                    self._anchor()

        return self._start(steps())

    def turn_head(self, goal: Sequence[float], seconds: float) -> Handle[None]:
        limits = np.transpose([self.world.model.joint(name).range for name in HEAD])
        return self._start(self._glide(HEAD, np.clip(goal, *limits), seconds))

    def lift_torso(self, height: float) -> Handle[None]:
        goal = np.clip([height], *TORSO_RANGE)
        return self._start(self._glide([TORSO], goal, abs(goal[0] - self.joints()[TORSO]) / TORSO_SPEED))

    def make_compliant(self, compliant: bool) -> None:
        """Either controller starts by holding the arm where it is, and so lets go of what it pressed on."""
        was_compliant, self.compliant = self.compliant, compliant
        self._anchor()
        for _ in range(_SETTLING_PERIODS if was_compliant else 0):
            self._follow_course(self._clock)

    def command_arm(self, times: Sequence[float], points: Sequence[Sequence[float]]) -> None:
        """The compliant controller's desired angles run straight from where they are now through these points."""
        self._course = np.array([self._clock, *times]), np.array([self._arm.state().desired, *points]).T
        sideways = self.hand().position[1]
        if abs(sideways - self._error_drawn_at) > _FREE_TRAVEL:
            self._error_drawn_at = sideways
            self._arm.error = as_point(self._rng.normal(0, self._config.errors.arm, 3))

    def command_gripper(self, gap: float | None, strength: float = 1.0) -> None:
        """None ends the command. The fingers go on squeezing."""
        self._gripping = gap is not None
        if gap is not None:
            if not self.compliant:
                self._anchor()
            self._arm.grip(gap, strength)

    def laser_ranges(self) -> np.ndarray:
        angles = self.world.base.yaw + LASER_ANGLES
        beams = np.column_stack([np.cos(angles), np.sin(angles), np.zeros(len(angles))])
        self.world.scenery.update()
        return self.world.scenery.cast(transform(self.world.base.matrix(), LASER_MOUNT), beams).distances

    def make_camera(self, calibration: Calibration) -> ColourCamera:
        """Another lens in the colour camera's place."""
        return ColourCamera(self.world, self._config.model_copy(update={"colour_camera": calibration}), self._rng)

    def fit_depth_camera(self, calibration: Calibration) -> None:
        """Makes the cloud come through the colour camera's own lens, as a Kinect's does."""
        colour, stereo = self.world.model.site("colour"), self.world.model.site("stereo")
        stereo.pos[:], stereo.quat[:] = colour.pos, colour.quat
        self._stereo = StereoCamera(
            self.world, self._config.model_copy(update={"stereo_camera": calibration}), self._rng
        )

    def expose(self, camera: ColourCamera, region: Region, exposure: float | None) -> np.ndarray:
        return camera.expose(region, 1, exposure, self._clock)[0]

    def stereo_points(self) -> np.ndarray:
        return self._stereo.scan()

    def _check_ready_to_drive(self) -> None:
        self.world.laser_spot = None

    def _roll(self, seconds: float) -> None:
        if self.is_rolling():
            step = Pose2D(*(rate * seconds for rate in self._velocity))
            self.odometry, self._believed_pose = self.odometry.compose(step), self._believed_pose.compose(step)
            self.world.base, self.world.laser_spot = self.world.base.compose(step), None
        elif self._velocity_end:
            errors, self._velocity_end = self._config.errors, 0.0
            self.world.base = self.world.base.compose(self._draw_error(errors.odometry, errors.odometry_degrees))
            # This is near enough for whoever plugs the robot in.
            if np.abs(self.charging_pose().inverse().compose(self._believed_pose)).max() < 0.01:
                self._believed_pose = self.charging_pose()

    def _glide(self, names: Sequence[str], goal: np.ndarray, seconds: float) -> Steps[None]:
        count = max(1, round(seconds / _GLIDE_SECONDS))
        for positions in np.linspace([self.joints()[name] for name in names], goal, count + 1)[1:]:
            yield seconds / count
            for name, position in zip(names, positions, strict=True):
                self.world.data.joint(name).qpos[0] = position

    def _follow_course(self, time: float) -> None:
        """The control period that ends at this time."""
        times, angles = self._course
        desired = np.array([np.interp(time, times, joint) for joint in angles])
        self._arm.pull(desired, (desired - self._arm.state().desired) / CONTROL_PERIOD)
        self._arm.run_physics()

    def _anchor(self) -> None:
        joints = self._arm.joints()
        self.world.data.qvel[:] = 0
        self._arm.pull(joints, np.zeros(len(joints)))
        self._course = np.array([self._clock]), joints[:, None]
