"""Exploring objects over ROS, from the command line."""

import json

import numpy as np
import pytest
from ros_graph import call, need_ros

need_ros()

from etude.app.bench.attributes_robot import Workbench
from etude.behaviors.table.explorer import SENSORS
from etude.learning.attributes.belief import Answer
from etude.learning.attributes.lessons import Feedback, Lesson
from etude.learning.store.lessons import LessonStore
from etude.learning.store.workspace import Workspace
from etude.robot_config.config import load_config
from etude.robot_config.pr2 import Microphone
from etude.robot_config.table import TableSite
from etude.robots.contract.waiting import eventually, finish, idle
from etude.robots.people.attendant import OperatorAttendant
from etude.robots.pr2 import graph
from etude.robots.pr2.messages import message
from etude.robots.pr2.operator import RosOperator
from etude.robots.pr2.rehearsal import RehearsalAttendant
from etude.robots.sim.items import generate_items

ITEMS = generate_items(0, 40)


def test_an_identification_over_ros_agrees_with_what_was_learned_in_process(simulator, tmp_path):
    name, bench = "can-2", Workbench(load_config(), 0)
    with Workspace(tmp_path, write=True) as workspace:
        for other in bench.attendant.objects[8:32]:
            attempts = bench.survey(other, ["look", "grasp", "lift", "shake"])
            recordings = tuple(attempt.recording for attempt in attempts if attempt.recording)
            LessonStore(workspace, SENSORS).add(Lesson(other, recordings, Feedback(bench.labels[other])))
    command = "identify", name, "heavy", "soft", "empty", "--robot", "pr2", "--workspace", tmp_path, "--json"
    with simulator.etude(*command) as process:
        assert process.ends() == 0, process.output
        result = json.loads(process.output.splitlines()[-1])
    assert result["likeliest"] == {"heavy": True, "soft": True, "empty": False}
    assert result["likeliest"].items() <= ITEMS[name].labels().items()
    assert "shake" in [step["action"] for step in result["steps"]]
    assert abs(simulator.truth()["object"][2] - 0.75 - ITEMS[name].size[2] / 2) < 0.003


@pytest.mark.parametrize("said", [True, False])
def test_the_simulated_person_judges_answers(simulator, said):
    with simulator.connect() as robot:
        feedback = finish(robot, RehearsalAttendant(robot.link, None).judge(Answer("box-1", {"box": said}, 1, 0)))
    assert feedback == Feedback({"box": True})


def test_a_microphone_is_heard_while_the_hand_feels(simulator):
    audio = graph.publisher("audio", "audio_common_msgs/AudioData")
    stereo = np.tile([16384, -1], 400).astype("<i2").tobytes()
    with simulator.connect(microphone=Microphone(topic="audio", rate=8000, channels=2)) as robot:
        eventually(audio.get_num_connections)
        with robot.feel() as trace:
            audio.publish(message("audio_common_msgs/AudioData", data=stereo))
            idle(robot, 1.0)
    assert (trace.audio, trace.audio_rate) == ([0.5] * 400, 8000)
    assert len(trace.touches[0].efforts) == 7


def test_the_operator_teaches_a_word_on_a_topic(simulator):
    with simulator.connect() as robot:
        operator = RosOperator(robot.link, robot.senses.frames, simulator.config.pr2, print)
        remarks = graph.publisher("~remark", "std_msgs/String")
        eventually(remarks.get_num_connections)
        remarks.publish(message("std_msgs/String", data="fragile and not soft"))
        idle(robot, 1.0)
        job = OperatorAttendant(operator, TableSite(spot=(1, 1, 0.75), heading=0)).judge(
            Answer("mug", {"red": True}, 1, 0)
        )
        assert not job.done()
        call("/etude_test/no")
        assert finish(robot, job) == Feedback({"red": False, "fragile": True, "soft": False})
