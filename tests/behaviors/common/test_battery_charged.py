import pytest
from py_trees.common import Status

from etude.behaviors.common.guards import STOWING, BatteryCharged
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


@pytest.mark.parametrize(
    ("charge", "tucked", "stowing", "status"),
    [
        (0.15, False, False, Status.SUCCESS),
        (0.15, True, True, Status.SUCCESS),
        (0.15, True, False, Status.FAILURE),
        (0.09, False, False, Status.FAILURE),
    ],
)
def test_as_a_guard_it_lets_the_work_in_hand_end_unless_half_the_reserve_is_gone(
    stage, charge, tucked, stowing, status
):
    stage.robot.power, stage.robot.tucked, stage[STOWING] = Battery(charge, False), tucked, stowing
    assert stage.tick_to_end(BatteryCharged(patient=True)) == status
