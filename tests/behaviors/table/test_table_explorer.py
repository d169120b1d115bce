"""The exploratory actions in real physics, checked against the simulator's truth."""

import numpy as np
import pytest

from etude.robot_config.room import Finish


def felt(table, action, modality, **changes):
    return table.given(**changes).explore(action).recording.features[modality]


def test_each_action_moves_the_object_as_its_name_says_and_costs_its_time(table):
    table.given()
    for action, rise in [("look", 0), ("grasp", 0), ("lift", 0.1), ("hold", 0.1), ("shake", 0.1), ("lower", 0.02)]:
        start, attempt = table.robot.now(), table.explore(action)
        assert attempt.succeeded
        assert attempt.seconds == table.robot.now() - start > 0.5
        assert table.rise() == pytest.approx(rise, abs=0.012)
    assert table.explore("drop").succeeded
    assert abs(table.rise()) < 0.002
    before = table.world.item_pose()[1]
    assert table.explore("push").succeeded
    assert 0.01 < table.world.item_pose()[1] - before < 0.05
    assert table.explore("press").succeeded


def test_a_full_can_looks_like_an_empty_one_but_rattles(table):
    full = {"contents": 0.6, "mass": 0.4}
    for modality, tolerance in (("colour", 0.03), ("size", 0.8)):
        assert felt(table, "look", modality, **full) == pytest.approx(felt(table, "look", modality), abs=tolerance)
    assert felt(table, "shake", "vibration", **full)[-1] > felt(table, "shake", "vibration", mass=0.4)[-1] + 10


def test_weight_shows_in_the_efforts_as_statics_says(table):
    shoulder = [felt(table, "hold", "effort", mass=mass)[1] for mass in (0.1, 0.7)]
    assert shoulder[0] - shoulder[1] == pytest.approx(0.6 * 9.81 * 0.6, rel=0.3)


def test_a_soft_object_gives_way_between_the_fingers(table):
    assert felt(table, "grasp", "gap", stiffness=3000)[-1] > 3 > 1 > felt(table, "grasp", "gap")[-1]


def test_colour_and_shape_show_in_a_look(table):
    assert felt(table, "look", "colour").argmax() == 0
    assert felt(table, "look", "colour", finish=Finish(colour=(0.1, 0.8, 0.1))).argmax() == 4
    assert felt(table, "look", "curvature")[0] > 0.7 > 0.3 > felt(table, "look", "curvature", kind="box")[0]
    assert felt(table, "look", "size")[:2] == pytest.approx([11, 5.6], abs=0.8)


@pytest.mark.parametrize(("action", "changes"), [("grasp", {"size": (0.1, 0.1, 0.1)}), ("lift", {"mass": 9.0})])
def test_an_action_that_fails_records_nothing_and_leaves_the_object_standing(table, action, changes):
    attempt = table.given(**changes).explore(action)
    assert (attempt.succeeded, attempt.recording, table.hand.raised) == (False, None, None)
    assert abs(table.rise()) < 0.003


def test_an_object_that_has_strayed_is_found_and_carried_back(table):
    table.given().explore("look", "press")
    place = table.world.item_pose()[:2].copy()
    table.world.item_pose()[0] += 0.08
    table.prepare("reset")
    assert table.explorer.loss() is None
    assert np.linalg.norm(table.world.item_pose()[:2] - place) < 0.025


@pytest.mark.parametrize(
    ("change", "loss"), [([0.3, 0, 0, 0, 0, 0, 0], "not within reach"), ([0, 0, -0.027, 0, 1, 0, 0], "fallen over")]
)
def test_a_lost_object_is_not_reached_for_until_it_is_presented_again(table, change, loss):
    table.given().explore("look", "push")
    table.world.item_pose()[:] += change
    hand = table.robot.hand().position
    assert not table.explore("grasp").succeeded
    assert loss in table.explorer.loss()
    assert table.robot.hand().position == hand
    assert table.given().explore("grasp").succeeded
    assert table.explorer.loss() is None


def test_the_grasp_learns_the_cameras_error(table):
    table.robot._hand_eye_error[1, 3] = 0.012
    for _ in range(5):
        table.given(size=(0.05, 0.05, 0.11)).explore("drop", "reset")
    table.given(kind="ball", size=(0.066,) * 3)
    place = table.world.item_pose()[:2].copy()
    assert table.explore("grasp").succeeded
    assert abs(table.world.item_pose()[0] - place[0]) < 0.005
