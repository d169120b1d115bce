"""The PR2 of example-robot-data as a MuJoCo model, with its left arm under Cartesian impedance."""

from importlib.metadata import distribution
from typing import Any
from xml.etree import ElementTree

import mujoco
import numpy as np

from ..anatomy import HEAD, TORSO, arm_joints

ARM = arm_joints("l")
FINGERS = [f"l_gripper_{part}_joint" for part in ("l_finger", "r_finger", "l_finger_tip", "r_finger_tip")]
STIFFNESS = 800.0
"""N/m: the stock gain of the PR2's Cartesian controller."""
GRIP_TORQUE = 5.0
TIME_STEP = 0.002

_DESCRIPTION = "cmeel.prefix/share/example-robot-data/robots/pr2_description"
_SITES = {
    "tool": "l_gripper_tool_frame",
    "accelerometer": "l_gripper_motor_accelerometer_link",
    "colour": "high_def_optical_frame",
    "stereo": "narrow_stereo_optical_frame",
}


def pr2_spec() -> mujoco.MjSpec:
    """The base is a mocap body, and so is `goal`, towards which the arm's spring pulls the tool frame."""
    spec = mujoco.MjSpec.from_string(_urdf())
    spec.option.timestep = TIME_STEP
    spec.option.integrator = mujoco.mjtIntegrator.mjINT_IMPLICITFAST
    spec.option.cone, spec.option.impratio = mujoco.mjtCone.mjCONE_ELLIPTIC, 10
    spec.body("base_footprint").mocap = True
    for body in spec.bodies[1:]:
        body.gravcomp = 1
    for geom in spec.geoms:
        geom.contype = int(geom.parent.name.startswith(("l_gripper", "l_wrist", "l_forearm")))
        geom.conaffinity, geom.priority = 0, 1
        geom.solref, geom.solimp, geom.friction = [0.01, 1], [0.9, 0.99, 0.001, 0.5, 2], [0.5, 0.005, 0.0001]
    for site, link in _SITES.items():
        spec.body(link).add_site(name=site)
    spec.worldbody.add_body(name="goal", mocap=True).add_site(name="goal")
    _add_drives(spec)
    _add_senses(spec)
    return spec


def _urdf() -> str:
    folder = str(distribution("example-robot-data").locate_file(_DESCRIPTION))
    robot = ElementTree.parse(f"{folder}/urdf/pr2.urdf").getroot()
    for mesh in robot.iter("mesh"):
        mesh.set("filename", folder + mesh.attrib["filename"].partition("pr2_description")[2])
    for joint in robot.findall("joint"):
        if joint.get("name") not in (*ARM, *FINGERS, *HEAD, TORSO):
            joint.set("type", "fixed")
    # One link's inertia is impossible as published, and MuJoCo would refuse it.
    robot.append(ElementTree.fromstring('<mujoco><compiler balanceinertia="true" strippath="false"/></mujoco>'))
    return ElementTree.tostring(robot, encoding="unicode")


def _add_drives(spec: mujoco.MjSpec) -> None:
    def spring(stiffness: float, damping: float = 0.0, **transmission: Any) -> None:
        actuator = spec.add_actuator(biastype=mujoco.mjtBias.mjBIAS_AFFINE, **transmission)
        actuator.gainprm[0] = stiffness
        actuator.biasprm[:3] = [0, -stiffness, -damping]

    for name, damping in zip(ARM, (10, 10, 2, 3, 1, 1, 1), strict=True):
        spec.joint(name).armature, spec.joint(name).damping[0] = 0.05, damping
    # Weak springs keep the elbow out, as the real controller's posture term does.
    for name in ARM[:4]:
        spring(0.5, name=name, target=name, trntype=mujoco.mjtTrn.mjTRN_JOINT)
    # Six actuators on the tool make the engine apply the Jacobian transpose at every step.
    for axis, gear in enumerate(np.eye(6)):
        gains = (STIFFNESS, 40.0) if axis < 3 else (30.0, 0.5)
        spring(*gains, target="tool", refsite="goal", trntype=mujoco.mjtTrn.mjTRN_SITE, gear=gear)
    for name in FINGERS:
        spec.joint(name).armature, spec.joint(name).damping[0] = 0.01, 0.5
    for linkage in spec.equalities:
        linkage.solref, linkage.solimp = [0.005, 1], [0.99, 0.999, 0.001, 0.5, 2]
    spring(
        100, name="grip", target=FINGERS[0], trntype=mujoco.mjtTrn.mjTRN_JOINT, forcerange=[-GRIP_TORQUE, GRIP_TORQUE]
    )
    # The head and torso are geared too high to be pushed about, so they stay where they are put.
    for name in (*HEAD, TORSO):
        spec.joint(name).damping[0] = 1e9


def _add_senses(spec: mujoco.MjSpec) -> None:
    site = mujoco.mjtObj.mjOBJ_SITE
    for side in "lr":
        spec.body(f"l_gripper_{side}_finger_tip_link").add_site(name=f"{side}_pad", size=[0.06, 0, 0])
        spec.add_sensor(type=mujoco.mjtSensor.mjSENS_TOUCH, objtype=site, objname=f"{side}_pad")
    spec.add_sensor(type=mujoco.mjtSensor.mjSENS_ACCELEROMETER, objtype=site, objname="accelerometer")
    frame = {"reftype": mujoco.mjtObj.mjOBJ_XBODY, "refname": "base_footprint"}
    spec.add_sensor(type=mujoco.mjtSensor.mjSENS_FRAMEPOS, objtype=site, objname="tool", **frame)
