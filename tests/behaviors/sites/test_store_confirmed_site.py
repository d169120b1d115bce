from operators import proposed
from py_trees.common import Status

from etude.behaviors.sites.context import SITE
from etude.behaviors.sites.operator import StoreConfirmedSite


def test_stores_the_site_on_the_blackboard(stage):
    assert proposed(stage).tick_to_end(StoreConfirmedSite()) == Status.SUCCESS
    assert stage.store.site("light") == stage[SITE]


def test_being_stopped_changes_nothing(stage):
    assert proposed(stage).changes_nothing_when_stopped(StoreConfirmedSite())
