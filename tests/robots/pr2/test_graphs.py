"""Labs' ROS graphs: other publishers, wrong topics, clocks, static frames, namespaces and names."""

import socket
import time

import pytest
import ros_graph
from ros_graph import ETUDE, Process, need_ros

from etude.robots.contract.waiting import eventually, finish

need_ros()

import rosgraph
import rospy

from etude.robot_config.config import load_config
from etude.robot_config.errors import BadInput
from etude.robots.anatomy import TORSO
from etude.robots.pr2 import master
from etude.robots.pr2.actions import Action
from etude.robots.pr2.joints import Joints, needed_joints
from etude.robots.pr2.messages import message
from etude.robots.pr2.robot import connect
from etude.robots.pr2.senses import Frames, Senses

CONFIG = load_config()


def connected(link, topic, type_name, latch=False):
    publisher = link.publisher(topic, type_name, latch)
    eventually(publisher.get_num_connections)
    return publisher


@pytest.fixture
def no_c1(monkeypatch):
    """The name c1 is unknown, without any name server being asked."""
    lookup = socket.getaddrinfo

    def getaddrinfo(host, *arguments, **options):
        if host == "c1":
            raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")
        return lookup(host, *arguments, **options)

    monkeypatch.setattr(socket, "getaddrinfo", getaddrinfo)


def test_joints_are_gathered_from_every_message_and_strangers_are_ignored(link):
    joints, (*most, gripper) = Joints(link, "split_joints", "l"), needed_joints("l")
    publisher = connected(link, "split_joints", "sensor_msgs/JointState")

    def publish(names, seconds):
        header = {"stamp": rospy.Time(seconds)}
        publisher.publish(message("sensor_msgs/JointState", header=header, name=names, position=[0.25] * len(names)))

    publish(most, 50)
    eventually(lambda: joints.trouble() == f"split_joints does not hold {gripper}")
    publish(["pan_tilt_unit"], 999)
    publish([gripper], 51)
    eventually(lambda: joints.trouble() is None)
    assert (joints.positions([TORSO, gripper]).tolist(), joints.stamp) == ([0.25, 0.25], 50)


def test_a_battery_that_reports_every_10_s_is_not_silent(link, monkeypatch):
    link.liveness, clock = CONFIG.pr2.liveness_seconds, [1000.0]
    monkeypatch.setattr(rospy, "get_time", lambda: clock[0])
    monkeypatch.setattr(time, "monotonic", lambda: clock[0])
    power = Senses(link, CONFIG.pr2)._power
    power.hear(message("pr2_msgs/PowerState"))
    clock[0] += 11
    assert power.is_live()
    clock[0] += 50
    assert not power.is_live()


def test_a_deadline_holds_when_the_clock_steps_back(link, monkeypatch):
    clock, wall = [1000.0], time.monotonic()
    monkeypatch.setattr(rospy, "get_time", lambda: clock[0])
    monkeypatch.setattr(time, "monotonic", lambda: wall + link.now() - start)
    link.liveness, start = 5, link.now()
    waiting = link.start(link.until(lambda: False, "too late"))
    for clock[0] in (1003.0, 400.0, 401.0):
        assert not waiting.done()
    clock[0] = 403.0
    assert waiting.done()
    assert link.now() - start == pytest.approx(6)


def test_a_frame_that_only_static_transforms_lead_to_is_always_fresh(link):
    frames = Frames(link)
    mount = {"header": {"frame_id": "mast"}, "child_frame_id": "webcam"}
    mount["transform"] = {"translation": {"z": 1.5}, "rotation": {"w": 1.0}}
    connected(link, "/tf_static", "tf2_msgs/TFMessage").publish(message("tf2_msgs/TFMessage", transforms=[mount]))
    assert finish(link, link.start(frames.pose_after(1e9, "webcam", "mast")))[2, 3] == 1.5


@pytest.mark.parametrize(
    ("camera", "key", "topic", "advice"),
    [
        (
            "cloud",
            "points",
            "kinect/depth/image",
            "is sensor_msgs/Image, not sensor_msgs/PointCloud2; use /kinect/depth/points",
        ),
        (
            "colour",
            "image",
            "kinect/rgb/image_raw/compressed",
            "CompressedImage, not sensor_msgs/Image; use /kinect/rgb/image_raw",
        ),
    ],
)
def test_a_topic_of_the_wrong_type_is_named_with_the_one_to_use(link, camera, key, topic, advice):
    link.publisher("kinect/depth/image", "sensor_msgs/Image")
    link.publisher("kinect/depth/points", "sensor_msgs/PointCloud2")
    link.publisher("kinect/rgb/image_raw", "sensor_msgs/Image")
    link.publisher("kinect/rgb/image_raw/compressed", "sensor_msgs/CompressedImage")
    cameras = CONFIG.pr2.cameras
    cameras = cameras.model_copy(update={"colour": cameras.colour.model_copy(update={"polled": False})})
    cameras = cameras.model_copy(update={camera: getattr(cameras, camera).model_copy(update={key: topic})})
    pr2 = CONFIG.pr2.model_copy(update={"cameras": cameras})
    with pytest.raises(BadInput, match=f"{advice}$"), connect(pr2, CONFIG.robot.arm, pytest.fail):
        pass


def test_a_master_whose_name_is_unknown_here_is_named(no_c1, monkeypatch):
    monkeypatch.setenv("ROS_MASTER_URI", "http://c1:11311")
    with pytest.raises(BadInput, match="cannot resolve the name c1; add it to /etc/hosts"):
        master.require_master()


def test_a_robot_whose_nodes_go_by_an_unknown_name_is_named(link, no_c1):
    loop = rosgraph.Master("/realtime_loop")
    loop.registerPublisher("/far/joint_states", "sensor_msgs/JointState", "http://c1:4000/")
    pr2 = CONFIG.pr2.model_copy(
        update={"names": CONFIG.pr2.names.model_copy(update={"joint_states": "far/joint_states"})}
    )
    try:
        with pytest.raises(BadInput, match=r"/realtime_loop .* cannot resolve the name c1"), connect(pr2, None, None):
            pass
    finally:
        loop.unregisterPublisher("/far/joint_states", "http://c1:4000/")


def test_a_server_that_is_heard_but_cannot_reach_us_points_to_ros_ip(link, monkeypatch):
    statuses = link.publisher("deaf/status", "actionlib_msgs/GoalStatusArray")
    link.publisher("deaf/result", "etude_msgs/GuardedMoveActionResult")
    action = Action(link, "deaf", "etude_msgs/GuardedMove")
    eventually(lambda: statuses.publish(message("actionlib_msgs/GoalStatusArray")) or action.is_heard())
    monkeypatch.delenv("ROS_IP")
    monkeypatch.delenv("ROS_HOSTNAME")
    assert "is heard, but does not reach this computer as" in action.trouble()
    assert "ROS_IP is not set" in action.trouble()


def test_a_simulator_in_a_namespace_is_told_from_a_real_pr2():
    with ros_graph.joined(), pytest.MonkeyPatch.context() as patch:
        patch.setenv("ROS_NAMESPACE", "/lab")
        with Process(ETUDE, "sim", "serve", "--no-guard") as simulator:
            simulator.says("is up")
            assert master.is_simulated("joint_states")
            patch.setenv("ROS_NAMESPACE", "/")
            assert master.is_simulated("/lab/joint_states")
            assert not master.is_simulated("joint_states")
            with Process(ETUDE, "sim", "serve") as second:
                assert second.ends() == 2
                assert "already has a robot (/lab/etude_sim)" in second.output
