from py_trees.common import Status

from etude.behaviors.common.recovery import Wait


def test_takes_its_time_on_the_robots_clock_and_moves_nothing(stage):
    assert stage.tick_to_end(Wait("Wait", 30)) == Status.SUCCESS
    assert (stage.robot.now(), stage.robot.commands) == (30, [])


def test_starts_over_after_an_interruption(stage):
    (leaf := Wait("Wait", 30)).setup(context=stage.context)
    leaf.tick_once()
    stage.robot.wait(20)
    leaf.stop(Status.INVALID)
    stage.tick_to_end(leaf)
    assert stage.robot.now() == 50
