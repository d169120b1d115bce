from py_trees.common import Status

from etude.behaviors.attributes.object import ObjectAtHand


def test_succeeds_while_nothing_is_lost(stage):
    assert stage.run(ObjectAtHand()).status == Status.SUCCESS


def test_fails_with_what_became_of_it_and_being_stopped_changes_nothing(stage):
    stage.robot.loss = lambda: "has fallen over"
    stage.run(ObjectAtHand()).stop(Status.INVALID)
    leaf = stage.run(ObjectAtHand())
    assert (leaf.status, leaf.feedback_message) == (Status.FAILURE, "it has fallen over")
