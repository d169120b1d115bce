from py_trees.common import Status

from etude.behaviors.sites.context import SITE
from etude.behaviors.sites.learner import IsSeeded, Retrain
from etude.trees.teach import teach_tree


def test_succeeds_after_teaching(stage):
    stage.run(teach_tree("light", "rocker"))
    stage[SITE] = stage.store.site("light")
    assert stage.tick_to_end(IsSeeded()) == Status.SUCCESS


def test_fails_naming_the_action_that_has_not_worked(stage):
    stage.before().tick_to_end(Retrain())
    assert stage.tick_to_end(leaf := IsSeeded()) == Status.FAILURE
    assert leaf.feedback_message == "not yet: off"


def test_interruption_cancels_the_computation(stage):
    assert stage.before().interrupt_computation(IsSeeded())
