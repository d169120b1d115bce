"""A light switch from hint to errand, through roslaunch alone, watched as other nodes would watch it."""

from contextlib import contextmanager

import pytest
import ros_graph
from ros_graph import Process, call, need_ros

from etude.robots.contract.waiting import eventually

need_ros()

import actionlib

from etude.learning.store.sites import SiteStore
from etude.learning.store.workspace import Workspace
from etude.robots.pr2.images import rgb_pixels
from etude.robots.pr2.link import Link
from etude.robots.pr2.messages import message, message_type
from etude.trees.snapshots.ros1 import DEFINITIONS

WORKSPACE = "my lab"
SOCKET = {"x": 7.0, "y": 1.76, "z": 1.02}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("launch")


@pytest.fixture(scope="module")
def simulator(folder):
    def command(config):
        return "roslaunch", "etude", "sim.launch", "speed:=100", f"config:={config}"

    with ros_graph.simulator(folder, command=command) as served:
        yield served


@pytest.fixture
def link(simulator):
    link = Link(liveness=20)
    with link.connections:
        yield link


@contextmanager
def launch(simulator, name, *arguments):
    common = f"workspace:={WORKSPACE}", "config:=config.yaml"
    with Process(
        "roslaunch", "etude", f"{name}.launch", *common, *arguments, cwd=simulator.config_file.parent
    ) as process:
        yield process


@pytest.fixture(scope="module")
def taught(simulator):
    """The markers that were shown when the operator confirmed the touch volume."""
    link = Link(liveness=20)
    with link.connections, launch(simulator, "teach", "site:=rocker", "skill:=rocker") as teach:
        question = link.latest("/etude/question", "std_msgs/String")
        markers = link.latest("/etude/markers", "visualization_msgs/MarkerArray")
        clicks = link.publisher("/clicked_point", "geometry_msgs/PointStamped")

        def when_asked(words):
            eventually(lambda: teach.poll() is not None or (question.message and words in question.message.data))
            assert teach.poll() is None, teach.output

        when_asked("Where is rocker?")
        call("/etude/yes")
        when_asked("0 marked so far")
        eventually(clicks.get_num_connections)
        clicks.publish(message("geometry_msgs/PointStamped", header={"frame_id": "/map"}, point=SOCKET))
        when_asked("1 marked so far")
        shown = eventually(
            lambda: [each for each in markers.message.markers if each.ns == "keep-outs"] and markers.message
        )
        call("/etude/yes")
        when_asked("Practise from")
        call("/etude/yes")
        teach.ends()
        assert "finished cleanly" in teach.output, teach.output
    return shown.markers


def test_teaching_shows_and_stores_what_the_operator_confirmed(taught, folder):
    keep_out = next(marker for marker in taught if marker.ns == "keep-outs")
    assert [getattr(keep_out.pose.position, axis) for axis in SOCKET] == pytest.approx(list(SOCKET.values()))
    assert [marker.ns for marker in taught].count("practice poses") == 4
    with Workspace(folder / WORKSPACE, write=False) as workspace:
        store = SiteStore(workspace)
        assert len(store.site("rocker").volume.keep_outs) == 1
        assert {trial.action for trial in store.history("rocker").trials if trial.verdict.success} == {"on", "off"}


def test_practice_converges(simulator, taught, folder):
    with launch(simulator, "practice") as practice:
        practice.ends()
    with Workspace(folder / WORKSPACE, write=False) as workspace:
        assert sorted(SiteStore(workspace).converged("rocker")) == ["off", "on"]


def test_another_node_asks_for_the_light_and_cancels(simulator, taught, link):
    for name, definition in DEFINITIONS.items():
        message_type(name, definition)
    tree, tip = (
        link.latest("/etude/log/tree", "py_trees_msgs/BehaviourTree"),
        link.latest("/etude/tip", "py_trees_msgs/Behaviour"),
    )
    text, overlay = (
        link.latest("/etude/ascii/snapshot", "std_msgs/String"),
        link.latest("/etude/overlay", "sensor_msgs/Image"),
    )
    with launch(simulator, "execute") as execute:
        execute.says("Taking requests on /etude/perform")
        client = actionlib.SimpleActionClient("/etude/perform", message_type("etude_msgs/PerformAction"))
        client.wait_for_server()

        def ask(site, action, cancel_at=None):
            nodes = []

            def hear(feedback):
                nodes.append(feedback.node)
                if feedback.node == cancel_at and nodes.count(cancel_at) == 1:
                    client.cancel_goal()

            client.send_goal(message("etude_msgs/PerformGoal", site=site, action=action), feedback_cb=hear)
            eventually(lambda: client.simple_state == actionlib.SimpleGoalState.DONE)
            return client.get_state(), client.get_result(), nodes

        status, result, _ = ask("rocket", "on")
        assert (status, result.reason) == (actionlib.GoalStatus.ABORTED, "unknown site 'rocket'; did you mean rocker?")

        first, second = sorted(("on", "off"), key=lambda action: action == simulator.truth()["states"]["rocker"])
        for action in (first, second):
            status, result, nodes = ask("rocker", action)
            assert (status, result.succeeded) == (actionlib.GoalStatus.SUCCEEDED, True)
            assert simulator.truth()["states"]["rocker"] == action
            assert nodes.index("Navigate to site") < nodes.index("Run behavior")

        status, result, nodes = ask("rocker", first, cancel_at="Detect success")
        assert (status, result.succeeded) == (actionlib.GoalStatus.PREEMPTED, False)
        assert nodes[-1] == "Let go and draw back"
        assert simulator.truth()["hand"][0] < 0.4

    (root,) = [node for node in tree.message.behaviours if not any(node.parent_id.uuid)]
    assert root.name == "Execute"
    assert tip.message.name in {node.name for node in tree.message.behaviours}
    assert "Query SVM" in text.message.data
    assert rgb_pixels(overlay.message).shape[1:] == (640, 3)
