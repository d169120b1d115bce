from dataclasses import replace

import pytest
from py_trees.common import Status

from etude.behaviors.sites.context import DECISION, SITE
from etude.behaviors.sites.learner import QuerySvm
from etude.learning.history import Purpose
from etude.learning.site import KeepOut


@pytest.mark.parametrize(("purpose", "action"), [(Purpose.SEED, "on"), (Purpose.INVERSE, "off")])
def test_proposes_a_point_inside_the_touch_volume(stage, purpose, action):
    assert stage.before(QuerySvm).tick_to_end(QuerySvm(purpose)) == Status.SUCCESS
    assert stage[DECISION].action == action
    assert stage[SITE].volume.allows(stage[DECISION].point)


def test_fails_if_keep_outs_leave_nothing_to_touch(stage):
    site = stage.before(QuerySvm)[SITE]
    stage[SITE] = replace(site, volume=replace(site.volume, keep_outs=(KeepOut((0, 0, 0), 0.3),)))
    assert stage.tick_to_end(leaf := QuerySvm(Purpose.SEED)) == Status.FAILURE
    assert "keep-outs" in leaf.feedback_message


def test_interruption_cancels_the_computation(stage):
    assert stage.before(QuerySvm).interrupt_computation(QuerySvm(Purpose.SEED))


def test_it_does_not_refit_the_learner(stage):
    learner = stage.before().context.learner(stage[SITE])
    fitted_on = learner.history
    assert stage.tick_to_end(QuerySvm(Purpose.SEED)) == Status.SUCCESS
    assert learner.history is fitted_on != stage.history()
