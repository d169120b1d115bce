from dataclasses import replace

from py_trees.common import Status

from etude.behaviors.sites.context import PERCEPT, SIGHTING
from etude.behaviors.sites.learner import ExtractFeatures
from etude.behaviors.sites.view import CapturePointCloud, ReadState
from etude.behaviors.sites.visit import BeginVisit


def look(stage):
    for leaf in (CapturePointCloud(), ExtractFeatures(), ReadState()):
        assert stage.tick_to_end(leaf) == Status.SUCCESS
    return stage[SIGHTING].state


def test_brightness_alone_does_not_tell_but_a_step_in_it_does(stage):
    stage.before(CapturePointCloud)
    assert look(stage) is None
    stage.robot.light_on = True
    assert [look(stage), look(stage)] == ["on", "on"]
    assert stage.store.state("light") == "on"


def test_the_last_known_state_is_dropped_once_the_light_refutes_it(stage):
    assert look(stage.before()) == "on"
    stage.tick_to_end(BeginVisit("light"))
    stage.robot.light_on = False
    assert look(stage) != "on"


def test_a_look_that_contradicts_the_skill_makes_the_state_unknown(stage):
    stage.before()
    stage.tick_to_end(CapturePointCloud())
    stage.tick_to_end(ExtractFeatures())
    stage[PERCEPT] = replace(stage[PERCEPT], state="off")
    stage.tick_to_end(ReadState())
    assert stage[SIGHTING].state is None


def test_stopping_changes_nothing(stage):
    assert stage.before(ReadState).changes_nothing_when_stopped(ReadState())
