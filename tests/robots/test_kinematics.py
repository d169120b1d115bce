import math

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st
from scipy.spatial.transform import Rotation
from simulated import LAB

from etude.robots.anatomy import arm_joints
from etude.robots.kinematics import Chain, quaternion_rotation, rotation, turn_between
from etude.robots.sim.pr2_model import description
from etude.robots.sim.world import World

ARM = Chain(description(), "torso_lift_link", "r_gripper_tool_frame")
ANGLES = st.tuples(*[st.floats(-2, 2)] * 7).map(np.array)
TURNS = st.tuples(*[st.floats(-1.8, 1.8)] * 3).map(np.array)


@pytest.fixture(scope="module")
def world():
    return World(LAB, "r")


@settings(deadline=None)
@given(joints=ANGLES)
def test_the_tip_is_where_mujoco_puts_it(world, joints):
    for name, angle in zip(ARM.names, joints, strict=True):
        world.data.joint(name).qpos[0] = angle
    tool, placed = world.base.inverse().matrix() @ world.frame("tool"), ARM.place(joints)
    assert placed.position == pytest.approx(tool[:3, 3] - (-0.05, 0, 0.790675), abs=1e-6)
    assert placed.orientation == pytest.approx(tool[:3, :3], abs=1e-6)


@given(ANGLES)
def test_the_jacobian_agrees_with_finite_differences(joints):
    here = ARM.place(joints)
    for column, nudge in zip(here.jacobian.T, 1e-6 * np.eye(7), strict=True):
        there = ARM.place(joints + nudge)
        turn = Rotation.from_matrix(there.orientation @ here.orientation.T).as_rotvec()
        assert np.concatenate([there.position - here.position, turn]) / 1e-6 == pytest.approx(column, abs=1e-4)


def test_a_real_robots_description_gives_the_joints_in_order_with_their_soft_limits(shared_data):
    arm = Chain((shared_data / "pr2/pr1012.urdf").read_text(), "torso_lift_link", "r_gripper_tool_frame")
    assert arm.names == arm_joints("r")
    assert arm.low == pytest.approx([-2.135, -0.354, -3.75, -2.121, -math.inf, -2.0, -math.inf], abs=1e-3)
    assert arm.high == pytest.approx([0.565, 1.296, 0.65, -0.15, math.inf, -0.1, math.inf], abs=1e-3)


@pytest.mark.parametrize(
    ("text", "cause"),
    [("", "not XML"), (description(), "does not lead from torso_lift_link to paw")],
    ids=["empty", "no such link"],
)
def test_a_description_without_the_chain_is_refused_by_name(text, cause):
    with pytest.raises(ValueError, match=cause):
        Chain(text, "torso_lift_link", "paw")


@given(TURNS, TURNS)
def test_rotations_agree_with_scipys(start, turn):
    assert rotation(turn) == pytest.approx(Rotation.from_rotvec(turn).as_matrix())
    assert quaternion_rotation(Rotation.from_rotvec(turn).as_quat()) == pytest.approx(rotation(turn))
    assert turn_between(rotation(start), rotation(turn) @ rotation(start)) == pytest.approx(turn, abs=1e-6)


def test_a_half_turn_has_an_axis():
    assert np.abs(turn_between(np.eye(3), np.diag([-1.0, 1.0, -1.0]))) == pytest.approx([0, math.pi, 0])
