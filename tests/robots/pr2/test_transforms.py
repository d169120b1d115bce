import math

import pytest
from ros_graph import need_ros

need_ros()

import rospy

from etude.perception.geometry import Pose2D
from etude.robots.pr2.messages import message
from etude.robots.pr2.transforms import Transforms

BASE, HEAD, HAND = Pose2D(1, 2, 0.5), Pose2D(0.1, 0, -1.0), Pose2D(0.7, 0.2, 0.3)


def tf(parent, child, pose, stamp=0):
    rotation = {"z": math.sin(pose.yaw / 2), "w": math.cos(pose.yaw / 2)}
    transform = {"translation": {"x": pose.x, "y": pose.y}, "rotation": rotation}
    header = {"frame_id": parent, "stamp": rospy.Time(stamp)}
    return message(
        "tf2_msgs/TFMessage", transforms=[{"header": header, "child_frame_id": child, "transform": transform}]
    )


@pytest.fixture
def transforms():
    transforms = Transforms()
    transforms.hear(tf("map", "/base", BASE, 3))
    transforms.hear(tf("/base", "head", HEAD, 5), static=True)
    transforms.hear(tf("base", "hand", HAND, 7))
    return transforms


@pytest.mark.parametrize(
    ("frame", "within", "pose", "stamp"),
    [
        ("hand", "map", BASE.compose(HAND), 3),
        ("map", "/hand", BASE.compose(HAND).inverse(), 3),
        ("hand", "head", HEAD.inverse().compose(HAND), 7),
        ("head", "base", HEAD, 0),
    ],
)
def test_a_pose_is_as_old_as_the_oldest_moving_edge_on_its_path(transforms, frame, within, pose, stamp):
    assert transforms.lookup(frame, within) == (pytest.approx(pose.matrix()), stamp)


def test_no_path_leads_to_an_unknown_frame_or_into_a_loop_of_others(transforms):
    transforms.hear(tf("hen", "egg", HAND))
    transforms.hear(tf("egg", "hen", HAND))
    assert transforms.lookup("foot", "map") is None
    assert transforms.lookup("egg", "map") is None


def test_the_last_transform_counts_even_if_the_clock_has_stepped_back(transforms):
    transforms.hear(tf("base", "hand", HEAD, 1))
    assert transforms.lookup("hand", "base") == (pytest.approx(HEAD.matrix()), 1)
