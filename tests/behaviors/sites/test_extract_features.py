from dataclasses import replace

import pytest
from py_trees.common import Status

from etude.behaviors.sites.context import PERCEPT, SITE, STANCE
from etude.behaviors.sites.learner import ExtractFeatures
from etude.behaviors.sites.view import CapturePointCloud
from etude.behaviors.sites.visit import BeginVisit
from etude.learning.locations.learner import NothingToTouch
from etude.perception.geometry import Pose2D


def test_registers_a_later_view_that_is_not_centred_to_the_taught_one(stage):
    stage.before()
    stage.tick_to_end(BeginVisit("light"))
    stage.robot.base = stage.robot.base.compose(Pose2D(0, -0.03, 0))
    stage[STANCE] = replace(stage[STANCE], parts=())
    stage.tick_to_end(CapturePointCloud())
    assert stage.tick_to_end(ExtractFeatures()) == Status.SUCCESS
    assert stage[PERCEPT].sideways == pytest.approx(0.03, abs=0.002)


def test_fails_if_the_learner_can_make_nothing_of_the_view(stage):
    def refuse(*_):
        raise NothingToTouch("bare")

    stage.before(ExtractFeatures).context.learner(stage[SITE]).extract = refuse
    assert stage.tick_to_end(ExtractFeatures()) == Status.FAILURE


def test_interruption_cancels_the_computation(stage):
    assert stage.before(ExtractFeatures).interrupt_computation(ExtractFeatures())
