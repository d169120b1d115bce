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


def test_the_levers_positions_mean_nothing_until_it_has_moved(stage):
    assert look(stage.before(CapturePointCloud)) is None


def test_the_state_is_the_levers_whatever_the_light_and_the_last_known_state(stage):
    assert look(stage.before()) == "on"
    stage.robot.is_turned_over = True
    assert look(stage) == "on"
    stage.tick_to_end(BeginVisit("light"))
    stage.robot.light_on = False
    assert look(stage) == stage.store.state("light") == "off"


def test_a_look_that_contradicts_the_skill_makes_the_state_unknown(stage):
    stage.before()
    stage.tick_to_end(CapturePointCloud())
    stage.tick_to_end(ExtractFeatures())
    stage[PERCEPT] = replace(stage[PERCEPT], state="off")
    stage.tick_to_end(ReadState())
    assert stage[SIGHTING].state is None


def test_stopping_changes_nothing(stage):
    assert stage.before(ReadState).changes_nothing_when_stopped(ReadState())
