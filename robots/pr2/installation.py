"""Says what to install where ROS is missing. It can be imported without ROS."""

from importlib import import_module
from pathlib import Path

from ...robot_config.errors import BadInput
from . import UPSTREAM_ROS

_PACKAGES = Path(__file__).with_name("debian-packages.txt")
_MODULES = (
    "rospy actionlib tf2_msgs.msg rosmaster dynamic_reconfigure.srv move_base_msgs.msg nav_msgs.msg polled_camera.srv "
    "sensor_msgs.msg std_srvs.srv trajectory_msgs.msg visualization_msgs.msg"
)


def require_ros() -> None:
    try:
        for module in _MODULES.split():
            import_module(module)
    except ImportError as error:
        packages = _PACKAGES.read_text(encoding="utf-8").split()
        if UPSTREAM_ROS:
            distribution = UPSTREAM_ROS[0].parents[2].name
            packages = [f"ros-{distribution}-{name.removeprefix('python3-')}" for name in packages]
        command = f"sudo apt install --no-install-recommends {' '.join(packages)}"
        raise BadInput(f"a PR2 needs ROS 1 ({error}). Run: {command}") from error
