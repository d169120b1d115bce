"""The PR2's joints and their limits, which the driver and the simulator must agree on."""

HEAD = ["head_pan_joint", "head_tilt_joint"]
HEAD_SPEED = 1.0
TORSO = "torso_lift_joint"
TORSO_SPEED, TORSO_RANGE = 0.013, (0.0115, 0.31)
_PARTS = ("shoulder_pan", "shoulder_lift", "upper_arm_roll", "elbow_flex", "forearm_roll", "wrist_flex", "wrist_roll")


def arm_joints(side: str) -> list[str]:
    return [f"{side}_{part}_joint" for part in _PARTS]
