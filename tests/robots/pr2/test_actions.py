"""The ways in which actionlib and services are known to let a client down."""

import re
import time
from threading import Event

import pytest
from ros_graph import need_ros

from etude.robots.contract.waiting import eventually, finish

need_ros()

import rospy

from etude.robots.jobs import Reason, RobotFault
from etude.robots.pr2.actions import Action
from etude.robots.pr2.messages import message, service_type

TYPE = "etude_msgs/GuardedMove"
ACTIVE, PREEMPTED, SUCCEEDED, REJECTED, RECALLED = 1, 2, 3, 5, 8


class Server:
    """An action's five topics, on which a test says what it likes, when it likes."""

    def __init__(self, link, name):
        self._link, self._statuses = link, []
        self._goal = link.latest(f"{name}/goal", f"{TYPE}ActionGoal")
        self.cancel = link.latest(f"{name}/cancel", "actionlib_msgs/GoalID")
        self._status = link.publisher(f"{name}/status", "actionlib_msgs/GoalStatusArray")
        self._result = link.publisher(f"{name}/result", f"{TYPE}ActionResult")
        self.action = Action(link, name, TYPE)
        eventually(lambda: self.speak() or self.action.is_alive())

    def speak(self):
        self._status.publish(message("actionlib_msgs/GoalStatusArray", status_list=self._statuses))

    def take_goal(self, seconds=60):
        handle = self._link.start(self.action.achieve(seconds))
        self.goal_id = eventually(lambda: self._goal.message).goal_id
        return handle

    def say(self, status, text=""):
        self._statuses = [] if status is None else [{"goal_id": self.goal_id, "status": status, "text": text}]
        for _ in range(10):
            self.speak()
            self._link.wait(0.03)

    def send_result(self):
        self._result.publish(message(f"{TYPE}ActionResult", status=self._statuses[0], result={"ending": "contact"}))


@pytest.fixture
def server(link, request):
    return Server(link, re.sub(r"\W", "_", request.node.name))


def test_a_goal_is_not_over_until_its_late_result_has_come(link, server):
    """ros/actionlib#116 and #176."""
    handle = server.take_goal()
    server.say(ACTIVE)
    server.say(SUCCEEDED)
    assert not handle.done()
    server.send_result()
    assert finish(link, handle).ending == "contact"


def test_a_goal_may_be_polled_and_cancelled_before_it_is_acknowledged(server):
    """py_trees_ros#228."""
    handle = server.take_goal()
    server.say(None)
    assert not handle.done()
    handle.cancel()
    assert eventually(lambda: server.cancel.message).id == server.goal_id.id


def test_a_rejected_goal_ends_with_the_servers_reason(link, server):
    """py_trees_ros#234."""
    handle = server.take_goal()
    server.say(REJECTED, "not today")
    server.send_result()
    with pytest.raises(RobotFault, match="not today"):
        finish(link, handle)


@pytest.mark.parametrize("status", [PREEMPTED, RECALLED], ids=["preempted", "recalled"])
def test_a_goal_that_somebody_else_cancelled_says_so(link, server, status):
    handle = server.take_goal()
    server.say(status)
    server.send_result()
    with pytest.raises(RobotFault) as fault:
        finish(link, handle)
    assert fault.value.reason == Reason.CANCELLED


def test_a_goal_that_a_restarted_server_has_forgotten_is_a_fault(link, server):
    handle = server.take_goal()
    server.say(ACTIVE)
    server.say(None)
    with pytest.raises(RobotFault, match="LOST"):
        finish(link, handle)


def test_a_goal_that_outlasts_its_deadline_is_cancelled(link, server):
    link.liveness = 0.1
    handle = server.take_goal(seconds=0.2)
    server.say(ACTIVE)
    with pytest.raises(RobotFault, match="took too long"):
        finish(link, handle)
    assert eventually(lambda: server.cancel.message).id == server.goal_id.id


def test_a_server_that_falls_silent_with_its_sockets_open_is_dead(link, server):
    handle = server.take_goal()
    server.say(ACTIVE)
    with pytest.MonkeyPatch.context() as patch, pytest.raises(RobotFault, match="died"):
        monotonic = time.monotonic
        patch.setattr(time, "monotonic", lambda: monotonic() + link.liveness)
        finish(link, handle)


def test_a_service_that_hangs_holds_up_no_tick(link):
    """py_trees#420."""
    called, released = Event(), Event()
    service = rospy.Service(
        "hanging", service_type("std_srvs/Trigger"), lambda _: called.set() or (released.wait(), "")
    )
    link.liveness = 0.2
    handle = link.start(link.call("hanging", "std_srvs/Trigger"))
    eventually(called.is_set)
    with pytest.raises(RobotFault, match="did not answer in time"):
        finish(link, handle)
    released.set()
    service.shutdown()


def test_a_missing_service_is_a_fault(link):
    with pytest.raises(RobotFault, match="absent failed"):
        link.finish(link.call("absent", "std_srvs/Trigger"))
