"""Whole trees in rooms like anybody's home, judged by the simulator's truth."""

import math

import pytest
from simulated import CONFIG

from etude.app.rigs.sim import SimRig
from etude.app.session import Session
from etude.perception.geometry import Pose2D
from etude.robot_config.room import Room
from etude.robots.sim.robot import SimRobot

WHITE = {"plate": {"colour": [0.9, 0.9, 0.9]}, "lever": {"colour": [0.9, 0.9, 0.9]}, "heading": 0}


def switch(y, lamp, kind="rocker", **keys):
    return {"kind": kind, "position": [4.0, y, 1.15], "lamp": lamp, "state": "off", **WHITE, **keys}


TWO_GANG = {"hall": switch(1.5, [3.0, 2.3, 2.3]), "porch": switch(1.536, [3.2, 0.6, 2.3])}


@pytest.fixture
def house(workspace):
    def enter(mechanisms, is_attended=True, seed=0, **keys):
        shell = {"size": [4, 4], "walls": {"colour": [0.8, 0.8, 0.7], "texture": 0.04}, "window": [1, 1.5, 2.3]}
        room = Room(**{**shell, "daylight": 0.2, "start": [1.5, 1.5, 0], "mechanisms": mechanisms, **keys})
        robot = SimRobot(room, CONFIG.simulator, seed)
        rig = SimRig(robot, seed, CONFIG.simulator.errors.hint, workspace, is_attended=is_attended)
        return Session(rig, workspace, CONFIG, "anchored"), robot.world

    return enter


def mislocalise(session, metres):
    """From now on the robot always arrives this far to the left of where it believes."""
    robot = session.rig.robot

    def place(believed):
        SimRobot.place(robot, believed)
        robot.world.base = believed.compose(Pose2D(0.0, metres, 0.0))

    robot.place = place


def presses(session, site, action):
    before = len(session.store.history(site).trials)
    outcome = session.do(site, action)
    assert outcome.succeeded, outcome.reason
    return len(session.store.history(site).trials) - before


def test_a_point_on_a_shared_plate_is_asked_about_and_only_that_switch_is_ever_worked(house):
    session, world = house(TWO_GANG)
    mislocalise(session, 0.036)
    assert session.teach("hall", "rocker", (4.0, 1.5, 1.15)).succeeded
    assert session.rig.asked_about == {"hall"}
    assert not any(trial.verdict.neighbour for trial in session.store.history("hall").trials)

    mislocalise(session, 0.072)
    world.flip("porch")
    assert presses(session, "hall", "on") == 1
    assert world.lit_lamps() == {"hall": True, "porch": True}
    assert presses(session, "hall", "on") == 0


def test_with_nobody_to_ask_an_unclear_hint_is_refused_untouched_and_shown(house, workspace):
    session, world = house(TWO_GANG, is_attended=False)
    outcome = session.teach("hall", "rocker", (4.0, 1.5, 1.15))
    assert "any of 2 levers" in outcome.reason and "nobody to ask" in outcome.reason
    assert (workspace.path / "question.jpg").stat().st_size > 1000
    assert not session.store.history("hall").trials and not any(world.lit_lamps().values())


def test_a_socket_is_no_switch(house):
    socket = {"position": [3.9975, 2.5, 1.15], "size": [0.005, 0.07, 0.114], "finish": WHITE["plate"]}
    session, _ = house(TWO_GANG, clutter=[socket])
    assert "no rocker's lever near the hint" in session.teach("socket", "rocker", (4.0, 2.5, 1.15)).reason


def test_an_upside_down_two_way_toggle_is_worked_under_cloud_whoever_used_its_other_end(house):
    ends = {"top": switch(1.5, "stairs", "toggle", upside_down=True), "bottom": switch(3.7, "stairs", "toggle")}
    session, world = house(ends, lamps={"stairs": [3.0, 2.0, 2.3]}, daylight=0.85, cloud=0.35, shadows=0.3)
    assert session.teach("top", "toggle").succeeded
    assert len(session.store.history("top").trials) <= 8
    for is_flipped, goal in [(True, "on"), (True, "off"), (True, "off"), (False, "on")]:
        if is_flipped:
            world.flip("bottom")
        was_as_asked = world.lit_lamps()["stairs"] == (goal == "on")
        assert presses(session, "top", goal) == (not was_as_asked)
        assert world.lit_lamps()["stairs"] == (goal == "on")


def test_the_taught_drawer_is_opened_by_a_robot_that_believes_itself_before_the_next(house):
    finishes = {"front": {"colour": [0.6, 0.6, 0.6]}, "handle": {"colour": [0.2, 0.2, 0.2]}}
    bank = {"kind": "drawer", "position": [3.45, 2.0, 0.8], "heading": 0, "lamp": [2.5, 2, 2.3], **finishes}
    session, world = house({"cutlery": {**bank, "front_size": [0.44, 0.22], "columns": [2, 1]}})
    assert session.teach("cutlery", "drawer").succeeded
    mislocalise(session, 0.4)
    assert presses(session, "cutlery", "open") == 1
    assert [name for name, state in world.states().items() if state != "close"] == ["cutlery"]


def test_where_a_switch_is_gone_the_bare_wall_is_not_pressed(house):
    session, _ = house({"hall": TWO_GANG["hall"]})
    assert session.teach("hall", "rocker").succeeded
    robot, trials = session.rig.robot, session.store.history("hall").trials
    far_away = robot.world.room.mechanisms["hall"].model_copy(update={"position": (4.0, 3.5, 1.15)})
    robot.refit(robot.world.room.model_copy(update={"mechanisms": {"hall": far_away}}))
    assert "finds no such lever" in session.do("hall", "on").reason
    assert session.store.history("hall").trials == trials


def test_the_hand_eye_error_is_measured_from_the_fingertips(house):
    session, world = house({"hall": TWO_GANG["hall"]}, seed=3)
    world.dead_lamps.add("hall")
    assert "the lamp is dead" in session.teach("hall", "rocker").reason
    true_error = session.rig.robot._hand_eye_error[1:3, 3]
    assert math.hypot(*true_error) > 0.008
    assert session.store.site("hall").hand_error == pytest.approx(true_error, abs=0.005)
