"""Somebody has left the drawer further out than the robot may touch it. On the simulator's physics and cameras."""

import pytest

from etude.app.rigs.sim import SimRig
from etude.app.session import Session
from etude.robot_config.config import load_config
from etude.robots.sim.robot import SimRobot
from etude.robots.sim.rooms import generate_room


@pytest.mark.parametrize("metres", [0.26, 0.35])
def test_closing_is_refused_and_nothing_is_touched_or_learned(workspace, metres):
    config = load_config()
    robot = SimRobot(generate_room(1), config.simulator, 1)
    session = Session(SimRig(robot, 1, config.simulator.errors.hint, workspace), workspace, config, "anchored")
    assert session.teach("drawer", "drawer").succeeded
    trials, travel = session.store.history("drawer").trials, robot.world.data.joint("drawer").qpos
    robot.place(session.store.site("drawer").practice_poses[0])
    travel[0] = metres
    assert session.do("drawer", "close").reason.endswith("(obstructed)")
    assert session.store.history("drawer").trials == trials
    assert travel[0] == pytest.approx(metres, abs=0.001)
