from dataclasses import replace

import pytest
from py_trees.common import Status
from scripted import SWITCH

from etude.behaviors.sites.context import ATTEMPT, DECISION, SITE
from etude.behaviors.sites.trial import RunBehavior
from etude.learning.site import KeepOut


def test_presses_the_chosen_point_once(stage):
    assert stage.before(RunBehavior).tick_to_end(RunBehavior()) == Status.SUCCESS
    _, y, z = stage[DECISION].point
    assert stage.robot.presses == [pytest.approx((y, z + stage[SITE].height - SWITCH[2]), abs=0.003)]
    assert stage[ATTEMPT].trial == stage.history().trials[-1]


@pytest.mark.parametrize("point", [(0, 0.16, 0), (0, 0, -0.1), None])
def test_refuses_a_point_outside_the_volume_or_in_a_keep_out_without_moving(stage, point):
    site = stage.before(RunBehavior)[SITE]
    stage[SITE] = replace(site, volume=replace(site.volume, keep_outs=(KeepOut((0, 0, -0.1), 0.02),)))
    stage[DECISION] = replace(stage[DECISION], point=point)
    assert stage.tick_to_end(RunBehavior()) == Status.FAILURE
    assert stage.robot.commands == []


def test_a_fault_leaves_no_label(stage):
    stage.before(RunBehavior).robot.faults["move"] = "controller died"
    assert stage.tick_to_end(RunBehavior()) == Status.FAILURE
    assert stage.history().labels("on") == []


def test_interruption_cancels_the_move_and_leaves_the_intent_on_record(stage):
    assert "move" in stage.before(RunBehavior).interrupt(RunBehavior(), "move")
    assert stage.robot.pending == []
    assert [trial.verdict for trial in stage.history().trials] == [None]
    assert stage.store.state("light") is None
