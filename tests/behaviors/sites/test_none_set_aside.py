from py_trees.common import Status

from etude.behaviors.sites.agenda import NoneSetAside


def test_fails_only_for_a_site_that_was_set_aside(stage):
    assert stage.before().tick_to_end(leaf := NoneSetAside(["light"])) == Status.SUCCESS
    stage.store.set_aside("light", "Square up: no wall")
    assert stage.tick_to_end(leaf) == Status.FAILURE
    assert leaf.feedback_message == "light: Square up: no wall"


def test_stopping_changes_nothing(stage):
    assert stage.before().changes_nothing_when_stopped(NoneSetAside(["light"]))
