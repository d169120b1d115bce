import os
import subprocess
import sys

import pytest
from ros_graph import ROOT, need_ros

need_ros()

from etude.robots.pr2.messages import message, message_type, service_type
from etude.trees.snapshots.ros1 import DEFINITIONS

EMPTY_RESULT, EMPTY_FEEDBACK = "1eb06eeff08fa7ea874431638cb52332", "aae20e09065c3809e8a8e87c4c8953fd"
# The sums of the upstream definitions. ROS refuses to connect two ends whose sums differ.
ACTIONS = {
    "pr2_controllers_msgs/Pr2GripperCommand": (
        "aa581f648a35ed681db2ec0bf7a82bea",
        "143702cb2df0f163c5283cedc5efc6b6",
        "653dff30c045f5e6ff3feb3409f4558d",
    ),
    "pr2_controllers_msgs/SingleJointPosition": (
        "4b0d3d091471663e17749c1d0db90f61",
        EMPTY_RESULT,
        "3503b7cf8972f90d245850a5d8796cfa",
    ),
    "pr2_controllers_msgs/JointTrajectory": ("a99e83ef6185f9fdd7693efe99623a86", EMPTY_RESULT, EMPTY_FEEDBACK),
    "move_base_msgs/MoveBase": ("660d6895a1b9a16dce51fbdd9a64a56b", EMPTY_RESULT, "7d1870ff6e0decea702b943b5af0b42e"),
}
SERVICES = {
    "pr2_mechanism_msgs/SwitchController": "5e857dedf71d6f337975e15a1e7cfdd8",
    "pr2_mechanism_msgs/ListControllers": "39c8d39516aed5c7d76284ac06c220e5",
    "pr2_mechanism_msgs/LoadController": "647e5c54b8d6468952d8d31f1efe96c0",
    "pr2_mechanism_msgs/UnloadController": "647e5c54b8d6468952d8d31f1efe96c0",
    "polled_camera/GetPolledImage": "1f3fb0d09d6e1c72d4a7eeb9822d9030",
    "dynamic_reconfigure/Reconfigure": "bb125d226a21982a4a98760418dc2672",
}
MESSAGES = {
    "audio_common_msgs/AudioData": "f43a8e1b362b75baa741461b46adc7e0",
    "pr2_controllers_msgs/JointTrajectoryControllerState": "10817c60c2486ef6b33e97dcd87f4474",
    "pr2_msgs/PressureState": "756fb3b75fa8884524fd0789a78eb04b",
    "pr2_msgs/AccelerometerState": "26492e97ed8c13252c4a85592d3e93fd",
    "pr2_msgs/PowerState": "e6fa46a387cad0b7a80959a21587a6c9",
    "geometry_msgs/Twist": "9f195f881246fdfa2798d1d3eebca84a",
    "std_msgs/Bool": "8b94c1b53db61fb6aed406028ad6332a",
    "sensor_msgs/PointCloud2": "1158d486dd51d683ce2f1be655c3c181",
    "sensor_msgs/Image": "060021388200f6f0f447d0fcd9c64743",
    "sensor_msgs/CameraInfo": "c9a58c1b0b154e0e6da7578cb991d214",
    "sensor_msgs/JointState": "3066dcd76a6cfaef579bd0f34173e9fd",
}


@pytest.mark.parametrize("name", ACTIONS)
def test_an_action_has_the_robots_md5_sums(name):
    assert (
        tuple(message_type(f"{name}Action{part}")._md5sum for part in ("Goal", "Result", "Feedback")) == ACTIONS[name]
    )


def test_services_and_messages_have_the_robots_md5_sums():
    assert {name: service_type(name)._md5sum for name in SERVICES} == SERVICES
    assert {name: message_type(name)._md5sum for name in MESSAGES} == MESSAGES


def test_the_tree_has_the_md5_sums_that_rqt_py_trees_expects():
    assert [message_type(name, text)._md5sum for name, text in DEFINITIONS.items()] == [
        "fec2a93b6f5367ee8112c9c0b41ff310",
        "9424ebed2de13e891d81fc5875b727fc",
        "3e45966d310b941f92c522db8baac203",
    ]


def test_a_built_type_holds_the_installed_standard_types():
    goal = message("pr2_controllers_msgs/JointTrajectoryGoal", trajectory={"header": {"seq": 2}})
    assert type(goal.trajectory) is message_type("trajectory_msgs/JointTrajectory")
    assert goal.trajectory.header.seq == 2


def test_an_installed_package_is_preferred(tmp_path):
    (tmp_path / "pr2_msgs").mkdir()
    (tmp_path / "pr2_msgs" / "msg.py").write_text("PowerState = 'installed'")
    code = "from etude.robots.pr2.messages import message_type; print(message_type('pr2_msgs/PowerState'))"
    printed = subprocess.check_output([sys.executable, "-c", code], env=os.environ | {"PYTHONPATH": str(tmp_path)})
    assert printed == b"installed\n"


def test_the_action_file_for_other_nodes_matches_the_server():
    parts = (ROOT / "etude_msgs" / "action" / "Perform.action").read_text().split("---\n")
    for name, text in zip(("Goal", "Result", "Feedback"), parts, strict=True):
        assert message_type(f"etude_test/File{name}", text)._md5sum == message_type(f"etude_msgs/Perform{name}")._md5sum
