"""The room and its mechanisms as a MuJoCo model. Each is drawn in its own frame: x into the wall, y left, z up."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import mujoco

from ...robot_config.room import Box, Cabinet, CustomMechanism, Finish, Mounted, Room, Switch, Table

ROOM_HEIGHT = 2.6
CABINET_DEPTH = 0.55
FALLEN = 2
"""The collision bit of the floor, which only what falls off the table can reach."""

_BOX, _CAPSULE, _CYLINDER = mujoco.mjtGeom.mjGEOM_BOX, mujoco.mjtGeom.mjGEOM_CAPSULE, mujoco.mjtGeom.mjGEOM_CYLINDER
_FLOOR = Finish(colour=(0.35, 0.35, 0.37), texture=0.1)
_RECESS = Finish(colour=(0.12, 0.12, 0.11))
_SPOT_INSET = 0.09
_SCREW = Finish(colour=(0.4, 0.39, 0.36))
_HARD_STOP: dict[str, Any] = {"solref_limit": [0.004, 1], "solimp_limit": [0.99, 0.999, 0.001, 0.5, 2]}


@dataclass(frozen=True)
class Mechanism:
    """One joint of the room. Each of its two states is a span of the joint's travel, with a place of rest."""

    name: str
    spans: dict[str, tuple[float, float]]
    rests: dict[str, float]
    initial: str


def build_room(spec: mujoco.MjSpec, room: Room) -> list[Mechanism]:
    """Adds the room to `spec`. Each mechanism's joint bears its name."""
    spec.compiler.degree = False
    spec.nuser_geom = 3
    width, depth = room.size
    shell = spec.worldbody
    floor = add_shape(shell, _FLOOR, pos=[width / 2, depth / 2, -0.05], size=[width / 2, depth / 2, 0.05])
    floor.conaffinity = FALLEN
    for x in (-0.05, width + 0.05):
        add_shape(shell, room.walls, pos=[x, depth / 2, ROOM_HEIGHT / 2], size=[0.05, depth / 2, ROOM_HEIGHT / 2])
    for y in (-0.05, depth + 0.05):
        add_shape(shell, room.walls, pos=[width / 2, y, ROOM_HEIGHT / 2], size=[width / 2, 0.05, ROOM_HEIGHT / 2])
    for box in room.clutter:
        add_shape(_place(spec, box), box.finish, size=[side / 2 for side in box.size])
    mechanisms = []
    for name, item in room.mechanisms.items():
        if isinstance(item, CustomMechanism):
            mechanisms += item.build(_place(spec, item), name)
        else:
            mechanisms += _cabinet(spec, name, item) if isinstance(item, Cabinet) else [_switch(spec, name, item)]
    if room.table:
        _table(spec, room.table)
    return mechanisms


def _place(spec: mujoco.MjSpec, item: Box | Mounted) -> mujoco.MjsBody:
    half_turn = math.radians(item.heading) / 2
    return spec.worldbody.add_body(pos=item.position, quat=[math.cos(half_turn), 0, 0, math.sin(half_turn)])


def add_shape(
    body: mujoco.MjsBody, finish: Finish, kind: Any = _BOX, solid: bool = True, **geometry: Any
) -> mujoco.MjsGeom:
    # The room collides with the robot's hand only, never with itself.
    return body.add_geom(
        type=kind,
        rgba=[*finish.colour, 1],
        userdata=[finish.texture, finish.grain, finish.gloss],
        contype=0,
        conaffinity=int(solid),
        **geometry,
    )


def _table(spec: mujoco.MjSpec, table: Table) -> None:
    (depth, width), height = table.size, table.spot[2]
    body = _place(
        spec, Box(position=table.spot, size=(depth, width, height), heading=table.heading, finish=table.finish)
    )
    centre = depth / 2 - _SPOT_INSET
    top = add_shape(body, table.finish, pos=[centre, 0, -0.02], size=[depth / 2, width / 2, 0.02])
    # Its contacts are its own, so that a soft item does not sink into it, and a ball comes to rest on it.
    top.priority, top.condim, top.friction = 3, 6, [0.4, 0.005, 0.0015]
    top.solref, top.solimp = [0.006, 1], [0.95, 0.99, 0.001, 0.5, 2]
    add_shape(body, table.finish, pos=[centre, 0, -0.02 - height / 2], size=[0.05, 0.05, height / 2 - 0.02])


def _switch(spec: mujoco.MjSpec, name: str, switch: Switch) -> Mechanism:
    mount = _place(spec, switch).add_body(quat=[0, 1, 0, 0] if switch.upside_down else [1, 0, 0, 0])
    scale = switch.lever_scale
    add_shape(mount, switch.plate, pos=[-0.0025, 0, 0], size=[0.0025, *(side / 2 for side in switch.plate_size)])
    if switch.kind == "toggle":
        half_width, half_height = (side / 2 for side in switch.lever_size or (0.01 * scale, 0.007))
        lever = mount.add_body()
        add_shape(lever, switch.lever, pos=[-0.0105, 0, 0], size=[0.0105, half_width, half_height], mass=0.003)
        opening, screws, throw = (0.0006 + half_width, 0.009 + half_height), 0.030, 0.45
        inertia, spring, stiffness = {"armature": 5e-5, "damping": [0.002, 0, 0]}, (0.02, -0.01), 700
    else:
        half_width, half_height = (side / 2 for side in switch.lever_size or (0.033 * scale, 0.067 * scale))
        lever = mount.add_body(pos=[-0.004, 0, 0])
        add_shape(lever, switch.lever, size=[0.0045, half_width, half_height], mass=0.01)
        opening, screws, throw = (0.001 + half_width, 0.001 + half_height), 0.048, 0.08
        inertia, spring, stiffness = {"armature": 1e-4, "damping": [0.004, 0, 0]}, (0.016, -0.02), 2500
    add_shape(mount, _RECESS, pos=[-0.0027, 0, 0], size=[0.0025, *opening], solid=False)
    for z in (-screws, screws):
        add_shape(mount, _SCREW, _CYLINDER, solid=False, fromto=[-0.0058, 0, z, 0, 0, z], size=[0.0033, 0, 0])
    lever.add_joint(name=name, axis=[0, 1, 0], range=[-throw, throw], **inertia, **_HARD_STOP)
    # A stretched spring that passes over the pivot gives the lever two stable ends, with no logic in Python.
    tendon = spec.add_tendon(stiffness=[stiffness, 0, 0], springlength=[0, 0])
    for body, x, end in ((mount, spring[0], "anchor"), (lever, spring[1], "lever")):
        tendon.wrap_site(body.add_site(name=f"{name}/{end}", pos=[x, 0, 0]).name)
    return Mechanism(name, {"on": (0, math.inf), "off": (-math.inf, 0)}, {"on": throw, "off": -throw}, switch.state)


def _cabinet(spec: mujoco.MjSpec, name: str, cabinet: Cabinet) -> list[Mechanism]:
    mount = _place(spec, cabinet)
    width, height = cabinet.front_size
    columns = range(-cabinet.columns[1], cabinet.columns[0] + 1)
    rows = range(-cabinet.rows[1], cabinet.rows[0] + 1)
    right, left = (columns[0] - 0.5) * width, (columns[-1] + 0.5) * width
    floor, bottom, top = -cabinet.position[2], (rows[0] - 0.5) * height, (rows[-1] + 0.5) * height

    def board(finish: Finish, x: Sequence[float], y: Sequence[float], z: Sequence[float]) -> None:
        spans = (x, y, z)
        add_shape(mount, finish, pos=[sum(span) / 2 for span in spans], size=[abs(b - a) / 2 for a, b in spans])

    whole_depth = (0, CABINET_DEPTH)
    board(cabinet.front, whole_depth, (right - 0.02, left + 0.02), (top, top + 0.025))
    board(cabinet.front, whole_depth, (right, left), (floor, max(bottom, floor + 0.01)))
    board(cabinet.front, whole_depth, (right - 0.02, right), (floor, top))
    board(cabinet.front, whole_depth, (left, left + 0.02), (floor, top))
    board(_RECESS, (0.02, CABINET_DEPTH), (right, left), (bottom, top))
    drawers = []
    for column in columns:
        for row in rows:
            named = column == row == 0
            joint = name if named else f"{name}{column:+d}{row:+d}"
            _drawer(mount.add_body(pos=[0, column * width, row * height]), joint, cabinet)
            spans = {"open": (0.10, math.inf), "close": (-math.inf, 0.03)}
            drawers.append(Mechanism(joint, spans, {"open": 0.17, "close": 0.0}, cabinet.state if named else "close"))
    return drawers


def _drawer(body: mujoco.MjsBody, name: str, cabinet: Cabinet) -> None:
    body.add_joint(
        name=name,
        type=mujoco.mjtJoint.mjJNT_SLIDE,
        axis=[-1, 0, 0],
        range=[0, 0.35],
        frictionloss=6,
        damping=[15, 0, 0],
        solref_friction=[0.004, 1],
        solimp_friction=[0.99, 0.999, 0.001, 0.5, 2],
        **_HARD_STOP,
    )
    half_width, half_height = (side / 2 - 0.002 for side in cabinet.front_size)
    add_shape(body, cabinet.front, pos=[0.009, 0, 0], size=[0.009, half_width, half_height], mass=1.0)
    add_shape(body, cabinet.front, pos=[0.218, 0, 0.02 - half_height], size=[0.2, half_width - 0.02, 0.005], mass=1.1)
    for y in (0.02 - half_width, half_width - 0.02):
        add_shape(body, cabinet.front, pos=[0.218, y, -0.005], size=[0.2, 0.005, half_height - 0.025], mass=0.2)
    end, radius = cabinet.handle_length / 2, cabinet.handle_thickness / 2
    if cabinet.handle_shape == "round":
        add_shape(
            body, cabinet.handle, _CAPSULE, fromto=[-0.035, -end, 0, -0.035, end, 0], size=[radius, 0, 0], mass=0.05
        )
    else:
        add_shape(body, cabinet.handle, pos=[-0.035, 0, 0], size=[radius, end, radius], mass=0.05)
    for y in (0.006 - end, end - 0.006):
        add_shape(body, cabinet.handle, _CAPSULE, fromto=[-0.035, y, 0, 0, y, 0], size=[0.004, 0, 0], mass=0.01)
