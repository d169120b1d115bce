"""The PR2 of example-robot-data as a MuJoCo model, with one arm that works."""

from functools import cache
from importlib.metadata import distribution
from typing import Any
from xml.etree import ElementTree

import mujoco

from ..anatomy import HEAD, HEAD_LINK, TORSO, arm_joints
from ..servo import DAMPING, STIFFNESS

BASE = "base"
GRIP_TORQUE = 5.0
TIME_STEP = 0.002

_FOLDER = str(distribution("example-robot-data").locate_file("cmeel.prefix/share/example-robot-data/robots"))
_DRAWN_LINKS = "upper_arm", "elbow", "forearm", "wrist", "gripper"
_COLOUR = [0.55, 0.55, 0.58, 1.0]
_MOST_EFFORT = (20.88, 20.82, 6.54, 9.9, 3.6, 10.0, 7.2)
"""N·m: what the controller manager's safety limits leave to each joint of an arm that moves slowly."""


def finger_joints(side: str) -> list[str]:
    return [f"{side}_gripper_{part}_joint" for part in ("l_finger", "r_finger", "l_finger_tip", "r_finger_tip")]


@cache
def description() -> str:
    """The URDF, as a PR2 has it in `robot_description`."""
    return ElementTree.tostring(ElementTree.parse(f"{_FOLDER}/pr2_description/urdf/pr2.urdf").getroot(), "unicode")


def pr2_spec(side: str) -> mujoco.MjSpec:
    """The base is a mocap body. Each joint of the arm has a spring of its name."""
    spec = mujoco.MjSpec.from_string(_for_mujoco(side))
    spec.option.timestep = TIME_STEP
    spec.option.integrator = mujoco.mjtIntegrator.mjINT_IMPLICITFAST
    spec.option.cone, spec.option.impratio = mujoco.mjtCone.mjCONE_ELLIPTIC, 10
    spec.body("base_footprint").mocap = True
    for body in spec.bodies[1:]:
        body.gravcomp = 1
    # A model that comes from a URDF would drop every shape that takes no part in the physics, the room's too.
    spec.compiler.discardvisual = False
    for geom in spec.geoms:
        if geom.parent.name == "base_link":
            geom.name = BASE
        elif not geom.parent.name.startswith(tuple(f"{side}_{link}" for link in _DRAWN_LINKS)):
            spec.delete(geom)
            continue
        geom.contype = int(geom.parent.name.startswith((f"{side}_gripper", f"{side}_wrist", f"{side}_forearm")))
        geom.conaffinity, geom.priority, geom.material, geom.rgba = 0, 1, "", _COLOUR
        geom.solref, geom.solimp, geom.friction = [0.01, 1], [0.9, 0.99, 0.001, 0.5, 2], [0.5, 0.005, 0.0001]
    sites = {
        "tool": f"{side}_gripper_tool_frame",
        "accelerometer": f"{side}_gripper_motor_accelerometer_link",
        "colour": "high_def_optical_frame",
        "stereo": "narrow_stereo_optical_frame",
        HEAD_LINK: HEAD_LINK,
    }
    for site, link in sites.items():
        spec.body(link).add_site(name=site)
    _add_drives(spec, side)
    _add_senses(spec, side)
    return spec


def _for_mujoco(side: str) -> str:
    robot = ElementTree.fromstring(description())
    for mesh in robot.iter("mesh"):
        mesh.set("filename", f"{_FOLDER}/pr2_description" + mesh.attrib["filename"].partition("pr2_description")[2])
    for joint in robot.findall("joint"):
        if joint.get("name") not in (*arm_joints(side), *finger_joints(side), *HEAD, TORSO):
            joint.set("type", "fixed")
        # The controller manager holds a joint within its soft limits.
        for soft in joint.findall("safety_controller[@soft_lower_limit]"):
            for limit in joint.findall("limit"):
                limit.attrib |= {end: soft.attrib[f"soft_{end}_limit"] for end in ("lower", "upper")}
    # One link's inertia is impossible as published, and MuJoCo would refuse it.
    robot.append(ElementTree.fromstring('<mujoco><compiler balanceinertia="true" strippath="false"/></mujoco>'))
    return ElementTree.tostring(robot, encoding="unicode")


def _add_drives(spec: mujoco.MjSpec, side: str) -> None:
    def spring(name: str, joint: str, stiffness: float, damping: float, effort: float) -> None:
        drive: dict[str, Any] = {"target": joint, "trntype": mujoco.mjtTrn.mjTRN_JOINT, "forcerange": [-effort, effort]}
        actuator = spec.add_actuator(name=name, biastype=mujoco.mjtBias.mjBIAS_AFFINE, **drive)
        actuator.gainprm[0] = stiffness
        actuator.biasprm[:3] = [0, -stiffness, -damping]

    for name, stiffness, damping, effort in zip(arm_joints(side), STIFFNESS, DAMPING, _MOST_EFFORT, strict=True):
        spec.joint(name).armature = 0.05
        spring(name, name, stiffness, damping, effort)
    fingers = finger_joints(side)
    for name in fingers:
        spec.joint(name).armature, spec.joint(name).damping[0] = 0.01, 0.5
    for linkage in spec.equalities:
        linkage.solref, linkage.solimp = [0.005, 1], [0.99, 0.999, 0.001, 0.5, 2]
    spring("grip", fingers[0], 100, 0, GRIP_TORQUE)
    # The head and torso are geared too high to be pushed about, so they stay where they are put.
    for name in (*HEAD, TORSO):
        spec.joint(name).damping[0] = 1e9


def _add_senses(spec: mujoco.MjSpec, side: str) -> None:
    site = mujoco.mjtObj.mjOBJ_SITE
    for finger in "lr":
        spec.body(f"{side}_gripper_{finger}_finger_tip_link").add_site(name=f"{finger}_pad", size=[0.06, 0, 0])
        spec.add_sensor(type=mujoco.mjtSensor.mjSENS_TOUCH, objtype=site, objname=f"{finger}_pad")
    spec.add_sensor(type=mujoco.mjtSensor.mjSENS_ACCELEROMETER, objtype=site, objname="accelerometer")
    frame = {"reftype": mujoco.mjtObj.mjOBJ_XBODY, "refname": "base_footprint"}
    spec.add_sensor(type=mujoco.mjtSensor.mjSENS_FRAMEPOS, objtype=site, objname="tool", **frame)
