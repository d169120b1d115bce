"""The driver against `etude sim serve`: the real robot's quirks, and what goes wrong on a network."""

import json
import math
import signal
import subprocess
import sys
import time

import pytest
from ros_graph import LEANING, Process, call, need_ros

from etude.behaviors.common.context import RobotContext
from etude.robots.contract.waiting import eventually, finish, idle

need_ros()

import rospy

from etude.perception.geometry import Pose2D
from etude.robot_config.errors import BadInput
from etude.robots.anatomy import HEAD, TORSO
from etude.robots.guard import Ending, GuardedMove
from etude.robots.jobs import Reason, RobotFault, Routine
from etude.robots.pr2.actions import Action
from etude.robots.pr2.cameras import POLL
from etude.robots.pr2.link import in_background
from etude.robots.pr2.messages import message, service_type

DRIVERS = ("prosilica_driver", "camera_synchronizer_node")
PRESS = f"""
import sys
from pathlib import Path
from etude.robots.contract.waiting import finish
from etude.perception.geometry import Pose2D
from etude.robot_config.config import load_config
from etude.robots.anatomy import HEAD, TORSO
from etude.robots.guard import GuardedMove
from etude.robots.pr2.robot import connect

config = load_config(Path(sys.argv[1]))
with connect(config.pr2, config.robot.arm, print) as robot:
    finish(robot, robot.photograph(exposure=0.01))
    finish(robot, robot.drive(Pose2D(6.2, 2.6, 0.0)))
    finish(robot, robot.untuck((0.7, 0.2, 1.1), 0.0, 0.0))
    for step, speed, pressure in {LEANING}:
        finish(robot, robot.move(GuardedMove((step, 0, 0), speed, 45, pressure, relative=True)))
    pressing = robot.move(GuardedMove((0.1, 0, 0), 1e-6, 45, relative=True))
    print("pressing", flush=True)
    finish(robot, pressing)
"""


@pytest.fixture
def robot(simulator):
    with simulator.connect() as robot:
        yield robot
        finish(robot, Routine(RobotContext(robot, simulator.config).stow()))


def test_the_latched_picture_of_an_earlier_request_is_not_taken_for_the_new_one(robot):
    """ros/ros_comm#536 and #1901."""
    finish(robot, robot.photograph(exposure=0.05))
    for exposure, is_dark in [(0.0001, True), (0.05, False)] * 2:
        assert (finish(robot, robot.photograph(exposure=exposure)).pixels.mean() < 5) == is_dark


def test_a_polled_picture_stays_latched_and_has_no_calibration(robot):
    stamp = call("request_image", POLL, response_namespace="/late").stamp
    info = robot.link.latest("/late/camera_info", "sensor_msgs/CameraInfo")
    assert eventually(lambda: info.message).header.stamp == stamp
    assert not any(info.message.K)


def test_the_cloud_is_silent_until_the_projector_is_switched_on_for_it(simulator, robot):
    clouds = robot.link.latest(simulator.config.pr2.cameras.cloud.points, "sensor_msgs/PointCloud2")
    idle(robot, 1.5)
    assert clouds.message is None
    assert finish(robot, robot.scan()).points.shape == (480, 640, 3)
    scanning = simulator.settings("camera_synchronizer_node")
    assert finish(robot, robot.photograph(exposure=0.0001)).pixels.max() < 100, "the projector's pattern shows"
    assert simulator.settings("camera_synchronizer_node") == scanning, "each change reopens the stereo cameras"


def test_the_head_looks_as_near_as_it_can_at_a_point_beyond_its_tilt(robot):
    finish(robot, robot.look_at((0.5, 0.5, 4.0)))
    assert robot.senses.joints(HEAD) == pytest.approx((0.75, -0.371), abs=0.2)


def test_it_never_drives_with_the_network_cable_in(simulator, robot):
    start = simulator.truth()["base"]
    call("/etude_sim/network_cable", "std_srvs/SetBool", data=True)
    eventually(robot.senses.has_network_cable)
    for driving in (robot.drive(Pose2D(2.0, 2.5, 0.0)), robot.shift(Pose2D(0.1, 0.0, 0.0))):
        with pytest.raises(RobotFault, match="plugged in to the network"):
            finish(robot, driving)
    call("/etude_sim/network_cable", "std_srvs/SetBool", data=False)
    assert simulator.truth()["base"] == start


def test_closing_on_a_handle_ends_aborted_and_is_no_fault(simulator, robot):
    finish(robot, robot.move_torso(0.25))
    finish(robot, robot.drive(Pose2D(3.5, 3.65, math.pi / 2)))
    x, y, _ = Pose2D(*simulator.truth()["base"]).inverse().compose(Pose2D(3.5, 4.45, 0))
    finish(robot, robot.untuck((x - 0.2, y, 0.8), 0.0, math.pi / 2))
    finish(robot, robot.grip(0.06))
    assert finish(robot, robot.move(GuardedMove((0.25, 0, 0), 0.05, 45, 300, relative=True))) == Ending.CONTACT
    finish(robot, robot.move(GuardedMove((-0.012, 0, 0), 0.1, 45, relative=True)))
    gripper = Action(robot.link, simulator.config.pr2.names.gripper, "pr2_controllers_msgs/Pr2GripperCommand")
    reply = robot.link.finish(gripper.attempt(60, command={"position": 0.0, "max_effort": 50}))
    assert (reply.succeeded, reply.result.stalled) == (False, True)
    finish(robot, robot.grip(0.0))
    assert robot.hand().gap == pytest.approx(0.012, abs=0.004)


def test_a_drive_is_cancelled_by_the_run_stop_and_not_taken_up_on_release(simulator, robot):
    statuses = robot.link.latest("move_base/status", "actionlib_msgs/GoalStatusArray", newest_only=False)
    start = simulator.truth()["base"]
    run_stop = rospy.ServiceProxy("/etude_sim/run_stop", service_type("std_srvs/SetBool"), persistent=True)
    run_stop(False)
    # The stopped simulator wakes to the goal and the run-stop together, so it cannot finish the drive first.
    simulator.process.send_signal(signal.SIGSTOP)
    drive, pressing = robot.drive(Pose2D(1.0, 2.5, 3.0)), in_background(lambda: run_stop(True))
    time.sleep(0.3)
    simulator.process.send_signal(signal.SIGCONT)
    pressing.result()
    with pytest.raises(RobotFault, match="run-stop"):
        finish(robot, drive)
    eventually(
        lambda: statuses.message and any(status.status == status.PREEMPTED for status in statuses.message.status_list)
    )
    simulator.set_run_stop(False)
    eventually(lambda: not robot.is_run_stopped())
    assert simulator.truth()["base"] == start


def test_the_guard_refuses_a_goal_beyond_its_limits(robot):
    finish(robot, robot.untuck((0.5, 0.3, 1.0), 0.0, 0.0))
    with pytest.raises(RobotFault, match="outside the configured reach") as fault:
        finish(robot, robot.move(GuardedMove((2.0, 0.3, 1.0), 0.1, 45)))
    assert fault.value.reason == Reason.OUT_OF_REACH
    assert robot.hand().position == pytest.approx((0.5, 0.3, 1.0), abs=0.02)


def test_what_was_changed_is_restored(simulator):
    simulator.settings("prosilica_driver", gain=7, exposure=0.03)
    before = [simulator.settings(node) for node in DRIVERS]
    with simulator.connect() as robot:
        finish(robot, robot.scan())
        finish(robot, robot.photograph())
        finish(robot, robot.untuck((0.5, 0.3, 1.0), 0.0, 0.0))
        assert all(simulator.settings(node) != old for node, old in zip(DRIVERS, before, strict=True))
        assert simulator.truth()["compliant"]
    assert [simulator.settings(node) for node in DRIVERS] == before
    assert not simulator.truth()["compliant"]
    with simulator.connect() as robot:
        finish(robot, robot.tuck())


@pytest.mark.parametrize("fate", [signal.SIGKILL, signal.SIGSTOP], ids=["killed", "cut off"])
def test_the_arm_stops_pushing_when_etude_is_lost_mid_press(simulator, fate):
    before = [simulator.settings(node) for node in DRIVERS]
    with Process(sys.executable, "-c", PRESS, simulator.config_file) as client:
        client.says("pressing")
        with pytest.raises(BadInput, match="already driving"), simulator.connect():
            pass
        pushing = simulator.truth()["force"]
        assert pushing > 7
        client.send_signal(fate)
        eventually(lambda: simulator.truth()["force"] < pushing / 3)
        client.kill()
    # The next run finds the arm out and the camera changed, and puts both right.
    with simulator.connect() as robot:
        finish(robot, Routine(RobotContext(robot, simulator.config).stow()))
        assert robot.is_tucked()
    assert [simulator.settings(node) for node in DRIVERS] == before


def test_a_guard_with_other_limits_is_refused(simulator):
    limits = simulator.config.pr2.guard.model_copy(update={"max_force": 50})
    with pytest.raises(BadInput, match="other limits"), simulator.connect(guard=limits):
        pass


def test_doctor_passes_a_good_robot_and_leaves_it_as_it_was(simulator):
    before = simulator.truth(), [simulator.settings(node) for node in DRIVERS]
    with simulator.etude("doctor", "--json") as doctor:
        assert doctor.ends() == 0, doctor.output
        checked = {check["name"] for check in json.loads(doctor.output)["checks"]}
    assert checked > {"move_base", "request_image", "frame map", "clock", "fingertips", "picture", "cloud"}
    assert (simulator.truth(), [simulator.settings(node) for node in DRIVERS]) == before


def test_doctor_moves_only_on_a_yes_and_a_stranger_on_joint_states_does_no_harm(simulator, link):
    with simulator.connect() as robot:
        finish(robot, robot.drive(Pose2D(4.5, 2.5, 0.0)))
    before = simulator.truth()
    with simulator.etude("doctor", "--move") as doctor:
        assert doctor.ends() == 2
        assert "nothing has moved" in doctor.output
    assert simulator.truth() == before
    stranger = link.publisher("joint_states", "sensor_msgs/JointState")
    with simulator.etude("doctor", "--move", "--json", stdin=subprocess.PIPE) as doctor:
        doctor.stdin.write(b"y\n")
        doctor.stdin.flush()
        while doctor.poll() is None:
            stranger.publish(message("sensor_msgs/JointState", name=["pan_tilt_unit"], position=[0.0]))
            time.sleep(0.02)
        assert doctor.returncode == 0, doctor.output
        checks = json.loads(doctor.output[doctor.output.index("{") :])["checks"]
    assert [check["name"] for check in checks if " off" in check["detail"]] == [
        "head",
        "torso",
        "guarded move",
        "gripper",
        "tuck",
    ]


def test_doctor_names_each_fault_and_its_remedy(simulator):
    from etude.robots.pr2.doctor import examine

    pr2 = simulator.config.pr2
    names = {"move_base": "nav", "power": "base_scan", "list_controllers": "etude_sim/truth", "joint_states": "old"}
    changes = {"names": pr2.names.model_copy(update=names), "frames": pr2.frames.model_copy(update={"map": "world"})}
    old = rospy.Publisher("old", type(message("sensor_msgs/JointState")), queue_size=1, latch=True)
    old.publish(header=message("std_msgs/Header", stamp=rospy.Time(1)), name=[TORSO])
    colour = pr2.cameras.colour.model_copy(update={"image": "prosilica/request_image"})
    changes |= {"cameras": pr2.cameras.model_copy(update={"colour": colour}), "liveness_seconds": 3}
    findings = examine(simulator.config.model_copy(update={"pr2": pr2.model_copy(update=changes)}))
    old.unregister()
    faults = {finding.name: f"{finding.detail}; {finding.remedy}" for finding in findings if not finding.ok}
    assert "no server; start navigation" in faults["nav"]
    assert "is sensor_msgs/LaserScan, not pr2_msgs/PowerState" in faults["base_scan"]
    assert "is not the known pr2_mechanism_msgs/ListControllers" in faults["etude_sim/truth"]
    assert "tf does not lead" in faults["frame world"]
    assert "Hz, under" in faults["old"]
    assert "chrony" in faults["clock"]
    assert "no server, though there is /request_image" in faults["prosilica/request_image"]
    assert "guard.launch" in faults["guard"]


def test_a_second_simulator_does_not_join_a_graph_that_has_a_robot(simulator):
    with simulator.etude("sim", "serve") as second:
        assert second.ends() == 2
        assert "already has a robot" in second.output


def teach(simulator, workspace, *arguments, **options):
    command = ("teach", "rocker", "--skill", "rocker", "--robot", "pr2", "--workspace", workspace)
    return simulator.etude(*command, *arguments, **options)


def test_stepping_moves_only_on_a_yes_and_takes_a_no_as_ctrl_c(simulator, tmp_path):
    with teach(simulator, tmp_path, "--step", stdin=subprocess.PIPE) as etude:
        etude.says("Turn the head")
        before = simulator.truth()
        for answer, then in ((b"maybe\n", "Please answer"), (b"y\n", "Move the torso"), (b"y\ny\n", "Shift the base")):
            etude.stdin.write(answer)
            etude.stdin.flush()
            etude.says(then)
        assert call("/etude/no").success
        assert etude.ends() == 130
    assert simulator.truth()["base"] == before["base"]


@pytest.mark.parametrize("presses", [1, 2])
def test_ctrl_c_lets_go_and_draws_back_and_a_second_stops_the_arm_where_it_is(simulator, tmp_path, presses):
    """Stepping holds the run at known places, so that each Ctrl-C lands where it is meant to."""
    with teach(simulator, tmp_path, "--step", stdin=subprocess.PIPE) as etude:

        def allow_until(condition):
            def answer_one():
                asked = etude.output.count("[y/n")
                etude.stdin.write(b"y\n")
                etude.stdin.flush()
                eventually(lambda: etude.poll() is not None or etude.output.count("[y/n") > asked)

            eventually(condition, answer_one)

        etude.says("[y/n")
        allow_until(lambda: simulator.truth()["hand"][0] > 0.55)
        reached, asked = simulator.truth()["hand"], etude.output.count("[y/n")
        etude.send_signal(signal.SIGINT)
        etude.says("[y/n", asked + 1)
        assert "Set the gripper to 6 cm" in etude.output.splitlines()[-1]
        if presses == 1:
            allow_until(lambda: etude.poll() is not None)
        else:
            etude.send_signal(signal.SIGINT)
        assert etude.ends() == 130
        assert "Traceback" not in etude.output
    truth = simulator.truth()
    assert not truth["compliant"]
    if presses == 1:
        assert truth["hand"][0] < 0.4
    else:
        assert truth["hand"] == pytest.approx(reached, abs=0.01)
