"""An item as a MuJoCo body, with its origin at its centre."""

from typing import Any

import mujoco

from .items import Item
from .mjcf import FALLEN, add_shape

ITEM = "item"

_SHOULDER, _NECK_RADIUS = 0.62, 0.013
_PLAY = 0.008
"""How far the contents can slide each way."""
_ROLLING = 0.04
"""Their friction, which is that of beads."""
_SPRING, _DAMPER = 1200.0, 400.0
"""Damping is high because the engine lets a soft contact creep, in proportion to their ratio."""
_FINGER_MASS = 1.0


def add_item(spec: mujoco.MjSpec, item: Item) -> None:
    """It is free to move, and holds its contents."""
    body = spec.worldbody.add_body(name=ITEM)
    shapes = _shapes(item)
    for shape, share in shapes:
        geom = add_shape(body, item.finish, mass=share * item.mass * (1 - item.contents), **shape)
        geom.contype, geom.priority, geom.condim, geom.friction = 1 | FALLEN, 2, 4, [0.9, 0.01, 0.0]
        geom.solref, geom.solimp = [-_SPRING, -_DAMPER], [_impedance(item)] * 2 + [0.001, 0.5, 2]
    body.add_freejoint(name=ITEM)
    if item.contents:
        _add_contents(body, item)


def _shapes(item: Item) -> list[tuple[dict[str, Any], float]]:
    """Each with its share of the shell's mass."""
    types, (depth, radius, top) = mujoco.mjtGeom, (side / 2 for side in item.size)
    if item.kind != "bottle":
        kind, size = {
            "box": (types.mjGEOM_BOX, [depth, radius, top]),
            "can": (types.mjGEOM_CYLINDER, [radius, top, 0]),
            "ball": (types.mjGEOM_SPHERE, [radius, 0, 0]),
        }[item.kind]
        return [({"kind": kind, "size": size}, 1.0)]
    shoulder = (2 * _SHOULDER - 1) * top
    return [
        ({"kind": types.mjGEOM_CYLINDER, "fromto": [0, 0, -top, 0, 0, shoulder], "size": [radius, 0, 0]}, 0.9),
        ({"kind": types.mjGEOM_SPHERE, "pos": [0, 0, shoulder], "size": [0.95 * radius, 0, 0]}, 0.05),
        ({"kind": types.mjGEOM_CYLINDER, "fromto": [0, 0, shoulder, 0, 0, top], "size": [_NECK_RADIUS, 0, 0]}, 0.05),
    ]


def _impedance(item: Item) -> float:
    """The engine's contacts give way in proportion to the masses. This makes them give way by the item's stiffness."""
    ratio = item.stiffness * (1 / item.mass + 1 / _FINGER_MASS) / _SPRING
    return ratio / (1 + ratio)


def _add_contents(shell: mujoco.MjsBody, item: Item) -> None:
    """One lump that slides between hard stops. The shell bears its weight, so that it rattles whichever way is up."""
    mass, shell.gravcomp = item.mass * item.contents, -item.contents / (1 - item.contents)
    lump = shell.add_body(mass=mass, inertia=[mass * 1e-4] * 3, ipos=[0, 0, 0], explicitinertial=True, gravcomp=1)
    for axis in ([1, 0, 0], [0, 1, 0], [0, 0, 1]):
        lump.add_joint(
            type=mujoco.mjtJoint.mjJNT_SLIDE,
            axis=axis,
            range=[-_PLAY, _PLAY],
            frictionloss=_ROLLING * 9.81 * mass,
            solref_limit=[0.004, 0.5],
        )
