import pytest
from py_trees.common import Status

from etude.behaviors.table.errand import TakeChargeOfLight


def with_switch(table, taught, light):
    """The `taught` stage's store holds a rocker named light."""
    table.context.store = taught.store
    table.table.site = table.table.site.model_copy(update={"light": light})
    return table


def test_notes_the_debt_and_being_stopped_does_not_clear_it(table, taught):
    leaf = TakeChargeOfLight()
    assert with_switch(table, taught, "light").run(leaf).succeeded
    leaf.stop(Status.INVALID)
    assert table.context.has_switched_light


@pytest.mark.parametrize(("light", "why"), [(None, "names no switch"), ("hall", "taught as hall")])
def test_fails_without_a_switch_that_it_knows(table, taught, light, why):
    assert why in with_switch(table, taught, light).run(TakeChargeOfLight()).reason
    assert not table.context.has_switched_light
