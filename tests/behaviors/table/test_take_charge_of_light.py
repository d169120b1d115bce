import pytest

from etude.behaviors.table.errand import LightLeftAlone, TakeChargeOfLight
from etude.trees.control.base import sequence


def with_switch(table, taught, light):
    """The `taught` stage's store holds a rocker named light."""
    table.context.store = taught.store
    table.table.site = table.table.site.model_copy(update={"light": light})
    return table


def test_notes_the_debt(table, taught):
    outcome = with_switch(table, taught, "light").run(sequence("Both", TakeChargeOfLight(), LightLeftAlone()))
    assert outcome.reason == "Light left alone?: the robot turned it on"


@pytest.mark.parametrize(("light", "why"), [(None, "names no switch"), ("hall", "taught as hall")])
def test_fails_without_a_switch_that_it_knows(table, taught, light, why):
    assert why in with_switch(table, taught, light).run(TakeChargeOfLight()).reason
