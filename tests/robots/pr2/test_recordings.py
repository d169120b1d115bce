"""Real PR2s' bags, played over ROS into the driver's parts."""

from functools import cache
from types import SimpleNamespace
from xml.etree import ElementTree

import numpy as np
import pytest
from ros_graph import need_ros
from rosbags.rosbag1 import Reader
from scipy.spatial.transform import Rotation

from etude.robots.contract.waiting import eventually, finish

need_ros()

import genpy.dynamic

from etude.perception.camera import Region
from etude.robot_config.config import load_config
from etude.robots.anatomy import arm_joints
from etude.robots.guard import GuardedMove
from etude.robots.kinematics import Chain
from etude.robots.pr2.arms import Arms
from etude.robots.pr2.cameras import RosCamera
from etude.robots.pr2.images import stream_calibration
from etude.robots.pr2.messages import message_type
from etude.robots.pr2.senses import Senses
from etude.robots.pr2.supervisor import Limits, Request, Supervisor
from etude.robots.servo import ArmState

CONFIG = load_config()


@cache
def recorded(path, topic, type_name):
    with Reader(path) as bag:
        connections = [connection for connection in bag.connections if connection.topic.lstrip("/") == topic]
        assert {connection.digest for connection in connections} == {message_type(type_name)._md5sum}
        return [message_type(type_name)().deserialize(bytes(raw)) for _, _, raw in bag.messages(connections)]


def play(link, topic, messages, until):
    """Publishes the messages over and over."""
    publisher = link.publisher(topic, messages[0]._type)

    def once():
        for each in messages:
            publisher.publish(each)
            link.wait(0.003)

    return eventually(until, once)


def streaming_camera(link, image, info):
    """The camera bags hold no tf, so the camera stands at the origin."""

    async def pose_after(*_):
        return np.eye(4)

    senses = SimpleNamespace(present=lambda: 0.0, frames=SimpleNamespace(pose_after=pose_after))
    config = CONFIG.pr2.cameras.colour.model_copy(
        update={"polled": False, "driver": None, "image": image, "info": info}
    )
    return RosCamera(link, senses, config, "base_footprint", "colour")


@pytest.mark.parametrize(
    ("name", "size", "focal_length", "k1"),
    [
        ("prosilica", (2448, 2050), 2272.5, -0.348),
        ("narrow_stereo/left", (640, 480), 925.7, -0.455),
        ("kinect_head/rgb", (640, 480), 525.0, 0.0),
    ],
)
def test_calibration(shared_data, name, size, focal_length, k1):
    topic = f"{name}/camera_info"
    infos = recorded(shared_data / "pr2/pr1040_camera_info.bag", topic, "sensor_msgs/CameraInfo")
    lens = stream_calibration(infos[0])
    assert (lens.width, lens.height) == size
    assert (lens.fx, lens.distortion[0]) == pytest.approx((focal_length, k1), rel=1e-3)
    if name == "prosilica":
        assert (lens.cx, lens.cy) == pytest.approx((1204.5, 981.3), abs=0.1)


def test_a_bayer_image_gets_each_colour_from_its_own_pixels(link, shared_data):
    bag, (topic, info) = (
        shared_data / "pr2/test-button-light.bag",
        ("wide_stereo/left/image_raw", "wide_stereo/left/camera_info"),
    )
    image, camera = recorded(bag, topic, "sensor_msgs/Image")[0], streaming_camera(link, topic, info)
    connecting = link.start(camera.connect())
    play(
        link,
        info,
        recorded(bag, info, "sensor_msgs/CameraInfo")[:1],
        lambda: connecting.done() or hasattr(camera, "calibration"),
    )
    play(link, topic, [image], connecting.done)
    connecting.result()
    play(link, topic, [image], (taking := link.start(camera.photograph(Region(8, 8, 624, 464), 1, None))).done)
    picture, raw = finish(link, taking), np.frombuffer(image.data, np.uint8).reshape(480, 640)[8:-8, 8:-8]
    assert image.encoding == "bayer_bggr8"
    assert (picture.pixels[::2, ::2, 2] == raw[::2, ::2]).all()
    assert (picture.pixels[::2, 1::2, 1] == raw[::2, 1::2]).all()
    assert (picture.pixels[1::2, 1::2, 0] == raw[1::2, 1::2]).all()
    assert (picture.camera.cx, picture.exposure) == (pytest.approx(325.13 - 8, abs=0.01), None)


def forward_kinematics(urdf, frame, angles):
    """The frame in base_footprint, from the robot's description alone."""
    joints = {joint.find("child").get("link"): joint for joint in ElementTree.parse(urdf).getroot().findall("joint")}
    pose = np.eye(4)
    while frame != "base_footprint":
        joint, fixed, moved = joints[frame], np.eye(4), np.eye(4)
        xyz, rpy = (np.array(joint.find("origin").get(key, "0 0 0").split(), float) for key in ("xyz", "rpy"))
        fixed[:3, :3], fixed[:3, 3] = Rotation.from_euler("xyz", rpy).as_matrix(), xyz
        if joint.get("type") != "fixed":
            motion = np.array(joint.find("axis").get("xyz").split(), float) * angles[joint.get("name")]
            if joint.get("type") == "prismatic":
                moved[:3, 3] = motion
            else:
                moved[:3, :3] = Rotation.from_rotvec(motion).as_matrix()
        pose, frame = fixed @ moved @ pose, joint.find("parent").get("link")
    return pose


def test_transforms_joints_and_pressure(link, shared_data):
    bag, urdf = shared_data / "pr2/pr1012_sensors.bag", shared_data / "pr2/pr1012.urdf"
    names = CONFIG.pr2.names.model_copy(update={"pressure": "pressure/r_gripper_motor"})
    frames = CONFIG.pr2.frames.model_copy(update={"tool": "r_gripper_tool_frame"})
    config = CONFIG.pr2.model_copy(update={"side": "r", "names": names, "frames": frames})
    senses, cameras = Senses(link, config), ("high_def_optical_frame", "narrow_stereo_optical_frame")
    state, pressure = (
        recorded(bag, "joint_states", "sensor_msgs/JointState")[60],
        recorded(bag, names.pressure, "pr2_msgs/PressureState")[0],
    )
    transforms = recorded(bag, "tf", "tf2_msgs/TFMessage")[:200]
    play(
        link,
        "/tf",
        transforms,
        lambda: all(senses.frames.stamp(frame, frames.base) for frame in (*cameras, frames.tool)),
    )
    play(link, "joint_states", [state], lambda: senses.present() >= state.header.stamp.to_sec())
    play(link, names.pressure, [pressure], lambda: senses._pressure.message)

    angles = dict(zip(state.name, state.position, strict=True))
    for camera in cameras:
        assert senses.frames.pose(f"/{camera}", frames.base) == pytest.approx(
            forward_kinematics(urdf, camera, angles), abs=0.02
        )
    hand = senses.hand()
    assert hand.position == pytest.approx(forward_kinematics(urdf, frames.tool, angles)[:3, 3], abs=0.02)
    assert hand.gap == pytest.approx(0.086, abs=0.001)
    assert hand.pressure == 0
    assert not Arms(link, senses, config, CONFIG.robot.arm).is_tucked()


@pytest.mark.parametrize("side", "lr")
def test_this_robots_fingertips_read_zero_so_no_move_may_rely_on_them(shared_data, side):
    states = recorded(
        shared_data / "pr2/pr1012_sensors.bag", f"pressure/{side}_gripper_motor", "pr2_msgs/PressureState"
    )
    arm = Chain((shared_data / "pr2/pr1012.urdf").read_text(), "torso_lift_link", f"{side}_gripper_tool_frame")
    supervisor, heard = Supervisor(Limits(**CONFIG.pr2.guard.model_dump()), arm, lambda: 0.0), []
    move = GuardedMove((0.1, 0, 0), 0.001, 45, CONFIG.robot.arm.contact_pressure, relative=True)
    supervisor.begin(Request(move, (), heard.append))
    for state in states:
        supervisor.note_pressure(state.header.stamp.to_sec(), state.l_finger_tip + state.r_finger_tip)
        supervisor.step(state.header.stamp.to_sec(), ArmState(*np.zeros((4, 7))), [])
    assert heard == ["the fingertips report no pressure"]


def test_trajectories_name_the_joints_as_a_real_arm_controller_does(shared_data):
    with Reader(shared_data / "pr2/light_button_off3.bag") as bag:
        connection, _, raw = next(bag.messages())
    # The types are older than today's, so they are built from the bag's own text.
    name = connection.msgtype.replace("/msg/", "/")
    state = genpy.dynamic.generate_dynamic(name, connection.msgdef.data)[name]().deserialize(bytes(raw))
    assert state.joint_names == arm_joints("l")
