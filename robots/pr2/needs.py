"""The topics, actions and services that the driver needs of a robot, and what to do about one that is missing."""

from typing import NamedTuple

from ...robot_config.pr2 import Pr2Config
from .cameras import POLL
from .feeling import AUDIO
from .handover import LIST, SWITCH
from .settings import RECONFIGURE

BRING_UP = "start the robot (`sudo robot start`) and let it calibrate"
NAVIGATION = "start navigation and localisation on your map, for example with pr2_2dnav and map_server"
GUARD = "on the robot, run `roslaunch etude guard.launch` with Étude's config"
CAMERAS = "start the camera's driver, or correct pr2.cameras; robot_config/profiles/kinect.yaml suits a Kinect"
NETWORK = "let the robot and this computer reach each other, as the finding says"


class Need(NamedTuple):
    name: str
    type: str
    remedy: str
    rate: float = 0.0
    """The fewest messages a second."""


def topics(config: Pr2Config) -> list[Need]:
    """Those that are published all the time."""
    names, microphone = config.names, config.microphone
    return [
        Need(names.joint_states, "sensor_msgs/JointState", BRING_UP, 8),
        Need(names.pressure, "pr2_msgs/PressureState", BRING_UP, 8),
        Need(names.accelerometer, "pr2_msgs/AccelerometerState", BRING_UP, 8),
        Need(names.base_scan, "sensor_msgs/LaserScan", BRING_UP, 5),
        Need(names.power, "pr2_msgs/PowerState", BRING_UP),
        Need(names.motors_halted, "std_msgs/Bool", BRING_UP),
        Need(names.map, "nav_msgs/OccupancyGrid", NAVIGATION),
        *([Need(microphone.topic, AUDIO, "start audio_capture with format:=wave")] if microphone else []),
    ]


def camera_topics(config: Pr2Config) -> list[Need]:
    """Those that may be silent until a camera is set up."""
    colour = [camera for camera in (config.cameras.colour, config.cameras.light) if camera]
    return [
        *(Need(camera.image, "sensor_msgs/Image", CAMERAS) for camera in colour if not camera.polled),
        *(Need(camera.info, "sensor_msgs/CameraInfo", CAMERAS) for camera in colour),
        Need(config.cameras.cloud.points, "sensor_msgs/PointCloud2", CAMERAS),
    ]


def actions(config: Pr2Config) -> list[Need]:
    names = config.names
    return [
        Need(names.move_base, "move_base_msgs/MoveBase", NAVIGATION),
        Need(names.head_trajectory, "pr2_controllers_msgs/JointTrajectory", BRING_UP),
        Need(names.torso, "pr2_controllers_msgs/SingleJointPosition", BRING_UP),
        Need(names.gripper, "pr2_controllers_msgs/Pr2GripperCommand", BRING_UP),
        Need(names.left_trajectory, "pr2_controllers_msgs/JointTrajectory", BRING_UP),
        Need(names.right_trajectory, "pr2_controllers_msgs/JointTrajectory", BRING_UP),
        Need(f"{names.guard}/move", "etude_msgs/GuardedMove", GUARD),
    ]


def services(config: Pr2Config) -> list[Need]:
    names, cameras = config.names, config.cameras
    colour = [camera for camera in (cameras.colour, cameras.light) if camera]
    drivers = [camera.driver for camera in colour] + [cameras.cloud.projector]
    return [
        Need(names.list_controllers, LIST, BRING_UP),
        Need(names.switch_controller, SWITCH, BRING_UP),
        *(Need(camera.image, POLL, CAMERAS) for camera in colour if camera.polled),
        *(Need(f"{node}/set_parameters", RECONFIGURE, CAMERAS) for node in drivers if node),
    ]
