"""The simulated arm and gripper, stepped at control rate."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise

import mujoco
import numpy as np

from ...perception.geometry import Point, as_point
from ..anatomy import OUTLINE, TORSO, TORSO_AT_REST, arm_joints
from ..guard import Ending, GuardedMove, HandReading
from ..jobs import Reason, RobotFault
from ..kinematics import Chain, rotation, turn_between
from ..posture import Posture
from ..servo import DAMPING, LEAD_SECONDS, STIFFNESS, ArmState, Servo
from .pr2_model import GRIP_TORQUE, TIME_STEP, description, finger_joints
from .world import World

CONTROL_PERIOD = 0.01
STEPS_PER_PERIOD = round(CONTROL_PERIOD / TIME_STEP)

_READY = np.array([1.27, 0.21, 1.35, -2.05, 2.93, -0.79, 1.98])
_TUCKED = np.array([0.06, 1.29, 1.79, -1.69, -1.73, -0.1, -0.08])
_MIRROR = {"l": 1, "r": np.array([-1, 1, -1, 1, -1, 1, -1])}
_UNTUCK_STEPS, _SWING_STEPS = 60, 6
_ERROR_STEP = 0.0005
"""How far the arm's error may change in a control period, so that it never jerks what the hand holds."""
_COUNTS_PER_NEWTON = 600
_RESTING_COUNTS = 2000
_GAP_PER_RADIAN = 0.09 / 0.548
_SQUEEZE = -0.1
"""A finger angle past shut, so that the gripper presses on what it holds."""


class Arm:
    """Its joints are springs with friction. Its shoulder is off by `error`, which its readings do not show."""

    def __init__(self, world: World, friction: Sequence[float]) -> None:
        self._world, self._friction = world, friction
        model, side = world.model, world.side
        self._chain = Chain(description(), "torso_lift_link", f"{side}_gripper_tool_frame")
        self._joints = np.array([model.joint(name).qposadr[0] for name in arm_joints(side)])
        self._dofs = np.array([model.joint(name).dofadr[0] for name in arm_joints(side)])
        self._finger = model.joint(finger_joints(side)[0]).qposadr[0]
        self._true_shoulder = model.body(f"{side}_shoulder_pan_link").pos.copy()
        self.error: Point = (0.0, 0.0, 0.0)
        self.present_error = self.error
        """It follows `error` within a few control periods."""
        self.attach()
        self.after_step: Callable[[], None] | None = None
        """Called after each step of the physics, of which a control period has several."""
        self.hand_yaw = self.hand_roll = 0.0
        self.tuck()

    def attach(self) -> None:
        """Takes views of the world's data, which are quicker than looking them up at each step."""
        model, data = self._world.model, self._world.data
        self._sensors, self._positions, self._speeds = data.sensordata, data.qpos, data.qvel
        self._springs = data.ctrl[: len(self._joints)]
        self._shoulder = model.body(f"{self._world.side}_shoulder_pan_link").pos
        self._shoulder[:] = self._true_shoulder + self.present_error
        model.dof_frictionloss[self._dofs] = self._friction

    def tuck(self) -> None:
        self.place(_TUCKED * _MIRROR[self._world.side])
        self.is_tucked = True

    def fold(self) -> None:
        """Tucks by way of the ready pose."""
        self._swing(self.joints(), _READY * _MIRROR[self._world.side], _TUCKED * _MIRROR[self._world.side])
        self.tuck()

    def untuck(self, position: Point, yaw: float, roll: float) -> None:
        """Puts the arm as a move from its ready pose to `position` would leave it."""
        posture = Posture(self._chain, _READY * _MIRROR[self._world.side])
        start = posture.hand
        way = position - self.torso_origin() - start.position
        turn = turn_between(start.orientation, _orientation(yaw, roll))
        for share in np.linspace(0, 1, _UNTUCK_STEPS + 1):
            if not posture.aim(start.position + share * way, rotation(share * turn) @ start.orientation):
                raise RobotFault("the arm cannot reach its starting place", Reason.OUT_OF_REACH)
        self._swing(self.joints(), _READY * _MIRROR[self._world.side], posture.joints)
        self.place(posture.joints)
        self.is_tucked, self.hand_yaw, self.hand_roll = False, yaw, roll

    def place(self, joints: np.ndarray) -> None:
        """Puts the arm there at once, at rest and with no error."""
        self.error = self.present_error = (0.0, 0.0, 0.0)
        self._shoulder[:] = self._true_shoulder
        self._positions[self._joints], self._speeds[:] = joints, 0
        self._servo = Servo(self._chain, self.joints())
        self.pull(self.joints(), np.zeros(len(joints)))
        mujoco.mj_forward(self._world.model, self._world.data)

    def begin(self, move: GuardedMove) -> None:
        """The move is in the base frame."""
        origin = self.torso_origin()
        in_torso = move if move.relative else replace(move, position=as_point(move.position - origin))
        self._servo.begin(in_torso, _orientation(self.hand_yaw, self.hand_roll), self.read())

    def guard(self) -> Ending | None:
        """One control period of the move that was begun."""
        self._servo.sense(self.state())
        return self._servo.step(self.read(), CONTROL_PERIOD)

    def rest(self) -> None:
        """One control period between moves."""
        self._servo.sense(self.state())
        self._servo.rest()

    def hold(self) -> None:
        """Stops pushing."""
        self._servo.sense(self.state())
        self._servo.hold()

    def grip(self, gap: float, strength: float = 1.0) -> None:
        self._world.model.actuator("grip").forcerange[:] = -strength * GRIP_TORQUE, strength * GRIP_TORQUE
        self._world.data.actuator("grip").ctrl[0] = gap / _GAP_PER_RADIAN if gap > 0 else _SQUEEZE

    def step(self) -> None:
        """One control period, in which the joint controller heads for the servo's target."""
        speeds = (self._servo.target - self._desired) / LEAD_SECONDS
        self.pull(self._desired + speeds * CONTROL_PERIOD, speeds)
        self.run_physics()

    def pull(self, desired: np.ndarray, speeds: np.ndarray) -> None:
        """Sets the springs for a control period, by the end of which their rest angles have come to `desired`."""
        self._desired, self._desired_speeds = desired, speeds
        self._springs[:] = desired + speeds * (DAMPING / STIFFNESS - CONTROL_PERIOD / 2)

    def run_physics(self) -> None:
        model, data = self._world.model, self._world.data
        if self.present_error != self.error:
            present = np.array(self.present_error)
            self.present_error = as_point(np.clip(self.error, present - _ERROR_STEP, present + _ERROR_STEP))
            self._shoulder[:] = self._true_shoulder + self.present_error
        if self.after_step is None:
            mujoco.mj_step(model, data, STEPS_PER_PERIOD)
            return
        for _ in range(STEPS_PER_PERIOD):
            mujoco.mj_step(model, data)
            self.after_step()

    def joints(self) -> np.ndarray:
        return self._positions[self._joints]

    def state(self) -> ArmState:
        return ArmState(self.joints(), self._speeds[self._dofs], self._desired, self._desired_speeds)

    def torso_origin(self) -> np.ndarray:
        """In the base frame, with which the torso's is aligned."""
        return np.add(TORSO_AT_REST, (0, 0, self._world.data.joint(TORSO).qpos[0]))

    def acceleration(self) -> list[float]:
        return self._sensors[2:5].tolist()

    def efforts(self) -> np.ndarray:
        """The motors' torques."""
        return self._world.data.qfrc_actuator[self._dofs]

    def outline(self) -> np.ndarray:
        """The shoulder, the elbow, the wrist and the tool frame, in the base frame."""
        return self._chain.origins(self.joints())[OUTLINE] + self.torso_origin()

    def read(self) -> HandReading:
        left, right, *acceleration, x, y, z = self._sensors.tolist()
        error = self.present_error
        return HandReading(
            (x - error[0], y - error[1], z - error[2]),
            max(0.0, float(self._positions[self._finger])) * _GAP_PER_RADIAN,
            _RESTING_COUNTS + _COUNTS_PER_NEWTON * max(left, right),
            (acceleration[0], acceleration[1], acceleration[2]),
        )

    def _swing(self, *waypoints: np.ndarray) -> None:
        """A swing through free space has no physics, but it fails if the room is in its way."""
        start = self.joints()
        try:
            for first, second in pairwise(waypoints):
                for joints in np.linspace(first, second, _SWING_STEPS + 1)[1:]:
                    self._positions[self._joints] = joints
                    if self._world.arm_touches_room():
                        raise RobotFault("the arm met something on its way to or from the tuck", Reason.OBSTRUCTED)
        finally:
            self._positions[self._joints] = start


def _orientation(yaw: float, roll: float) -> np.ndarray:
    return rotation(np.array([0.0, 0.0, yaw])) @ rotation(np.array([roll, 0.0, 0.0]))
