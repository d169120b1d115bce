import pytest
from py_trees.common import Status

from etude.behaviors.common.guards import BatteryCharged
from etude.behaviors.sites.approach import SquareUp
from etude.robots.protocol import Battery


@pytest.mark.parametrize(
    ("battery", "status"),
    [
        (Battery(0.5, False), Status.SUCCESS),
        (Battery(0.1, False), Status.FAILURE),
        (Battery(1.0, True), Status.FAILURE),
    ],
)
def test_needs_charge_and_no_cable(stage, battery, status):
    stage.robot.power = battery
    assert stage.tick_to_end(BatteryCharged()) == status


def test_stopping_changes_nothing(stage):
    assert stage.before(SquareUp).changes_nothing_when_stopped(BatteryCharged())
