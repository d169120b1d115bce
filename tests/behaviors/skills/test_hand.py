from dataclasses import replace

import pytest
from simulated import CONFIG, Bench

from etude.behaviors.common.context import RobotContext
from etude.learning.site import KeepOut, TouchVolume
from etude.robots.jobs import RobotFault, Routine


@pytest.fixture
def bench():
    return Bench("rocker")


@pytest.mark.parametrize("believed_depth", [-0.02, 0.0, 0.02])
def test_a_reach_ends_on_the_wall_though_the_cloud_has_its_depth_wrong(bench, believed_depth):
    assert bench.run(bench.hand.reach((believed_depth, -0.08, 0.05)))
    assert bench.hand.fingertip() == pytest.approx((0, -0.08, 0.05), abs=0.008)


@pytest.mark.parametrize(("keep_outs", "end"), [((), 0.127), ((KeepOut((0, -0.08, 0.1), 0.02),), 0.04)])
def test_a_stroke_stops_at_the_edge_of_the_volume_or_of_a_keep_out(bench, keep_outs, end):
    hand = replace(bench.hand, volume=TouchVolume((0, 0, 0), 0.15, keep_outs))
    bench.run(hand.reach((0, -0.08, 0)))
    bench.run(hand.stroke((0, 0, 0.3), 0.1))
    assert end - 0.015 < hand.fingertip()[2] < end + 0.002


def test_a_point_beyond_the_arm_is_a_fault_and_no_miss(bench):
    with pytest.raises(RobotFault):
        bench.run(bench.hand.reach((0, -1.0, 0)))


def test_drawing_back_lets_go_of_a_handle_instead_of_pulling_it():
    bench = Bench("drawer")
    steps = Routine(bench.skill.perform(bench.hand, "open", (-0.04, 0, 0)))
    while bench.world.data.joint("drawer").qpos[0] < 0.01:
        assert not steps.done()
        bench.robot.wait(0.05)
    steps.cancel()
    bench.run(RobotContext(bench.robot, CONFIG).stow())
    assert bench.robot.is_tucked()
    assert bench.world.state("drawer") == "close"
