"""The simulated PR2's actions, and its base controller."""

from collections.abc import Callable, Sequence
from functools import partial

from ....perception.geometry import Pose2D
from ....robot_config.pr2 import Pr2Config
from ...anatomy import HEAD, TORSO, arm_joints
from ...jobs import Handle, RobotFault, next_poll
from ...protocol import Pause
from ...sim.hardware import SimHardware
from ..conversions import floor_pose, matrix
from ..messages import Message, message
from .desk import Aborted, Desk, Mailbox

_GRIPPER_TOLERANCE, _STALL_SECONDS = 0.01, 0.1
_TORSO_TOLERANCE = 0.01


class Controllers:
    def __init__(self, hardware: SimHardware, desk: Desk, config: Pr2Config) -> None:
        self._hardware, self._config, names = hardware, config, config.names
        self._lifting: Handle[None] | None = None
        desk.offer_action(names.move_base, "move_base_msgs/MoveBase", self._navigate)
        desk.offer_action(names.torso, "pr2_controllers_msgs/SingleJointPosition", self._move_torso)
        desk.offer_action(names.gripper, "pr2_controllers_msgs/Pr2GripperCommand", self._grip)
        for name, joints, follow in (
            (names.head_trajectory, HEAD, hardware.turn_head),
            (names.left_trajectory, arm_joints("l"), partial(hardware.follow, "l")),
            (names.right_trajectory, arm_joints("r"), partial(hardware.follow, "r")),
        ):
            desk.offer_action(name, "pr2_controllers_msgs/JointTrajectory", partial(_follow, joints, follow))
        self._twists = Mailbox(names.base_command, "geometry_msgs/Twist")

    def take_velocity(self) -> None:
        if self._hardware.is_rolling():
            self._twists.wait_for()
        if twist := self._twists.take():
            self._hardware.command_velocity(Pose2D(twist.linear.x, twist.linear.y, twist.angular.z))

    async def _navigate(self, goal: Message) -> None:
        pose = goal.target_pose.pose
        await self._hardware.navigate(floor_pose(matrix(pose.position, pose.orientation)))

    async def _move_torso(self, goal: Message) -> None:
        """It succeeds within a centimetre of the goal, and the torso goes on moving."""
        if self._lifting:
            self._lifting.cancel()
        self._lifting = lifting = self._hardware.lift_torso(goal.position)
        try:
            while abs(self._hardware.joints()[TORSO] - goal.position) >= _TORSO_TOLERANCE:
                await next_poll()
        except GeneratorExit:
            lifting.cancel()
            raise

    async def _grip(self, goal: Message) -> Message:
        """It succeeds within a centimetre of the goal, and ends ABORTED when it stalls on something."""
        hardware, target = self._hardware, goal.command.position
        # As on the real robot, a negative effort is no limit.
        strength = 1.0 if goal.command.max_effort < 0 else goal.command.max_effort / self._config.grip_effort
        result = partial(message, "pr2_controllers_msgs/Pr2GripperCommandResult")
        hardware.command_gripper(target, strength)
        try:
            while True:
                before = hardware.hand().gap
                await Pause(hardware, _STALL_SECONDS)
                gap = hardware.hand().gap
                if abs(gap - target) < _GRIPPER_TOLERANCE:
                    return result(position=gap, reached_goal=True)
                if abs(gap - before) < 1e-4:
                    raise Aborted(result(position=gap, stalled=True))
        except GeneratorExit:
            hardware.command_gripper(hardware.hand().gap)
            raise
        finally:
            hardware.command_gripper(None)


async def _follow(joints: Sequence[str], follow: Callable[[list[float], float], Handle[None]], goal: Message) -> None:
    trajectory, elapsed = goal.trajectory, 0.0
    if sorted(trajectory.joint_names) != sorted(joints):
        raise RobotFault("the joints do not match the controller's")
    for point in trajectory.points:
        positions = [point.positions[trajectory.joint_names.index(name)] for name in joints]
        await follow(positions, point.time_from_start.to_sec() - elapsed)
        elapsed = point.time_from_start.to_sec()
