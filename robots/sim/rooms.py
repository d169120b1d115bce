"""Rooms generated from a seed, and the changes that the benchmark's scenes make to them."""

import colorsys
import math

import numpy as np

from ...perception.geometry import Point, Pose2D, as_point, transform
from ...robot_config.room import AnyMechanism, Box, Cabinet, Finish, Mounted, Room, Switch
from .mjcf import CABINET_DEPTH

GANG_PITCH = 0.046
"""The standard distance between switches that share a plate."""


def generate_room(seed: int) -> Room:
    """A toggle and a rocker on opposite walls, and a cabinet on a third, named `toggle`, `rocker` and `drawer`."""
    rng = np.random.default_rng([seed, 2])
    width, depth = rng.uniform(7.0, 8.0), rng.uniform(5.0, 6.0)
    places = {
        "toggle": ((0.0, rng.uniform(1.4, 2.2), rng.uniform(1.05, 1.3)), 180.0),
        "rocker": ((width, rng.uniform(1.4, 2.2), rng.uniform(1.05, 1.3)), 0.0),
        "drawer": ((width / 2 + rng.uniform(-0.3, 0.3), depth - CABINET_DEPTH, rng.uniform(0.7, 0.9)), 90.0),
    }
    mechanisms: dict[str, AnyMechanism] = {
        kind: _mechanism(rng, kind, position, heading) for kind, (position, heading) in places.items()
    }
    table = Box(position=(width / 2, 0.5, 0.37), size=(rng.uniform(1, 2), 0.8, 0.74), finish=_paint(rng, 0.2, 0.6, 0.1))
    hangings = [_hanging(rng, mechanisms[kind], rng.uniform(0.2, 0.35)) for kind in ("toggle", "rocker") * 2]
    return Room(
        size=(width, depth),
        walls=_paint(rng, 0.55, 0.9, rng.uniform(0.01, 0.08), saturation=0.35),
        window=(width / 2 + rng.uniform(-1, 1), rng.uniform(0.5, 3.0), rng.uniform(1.8, 2.5)),
        daylight=rng.uniform(0.05, 0.35),
        start=(width / 2, depth / 2 - 0.3, rng.uniform(-180, 180)),
        mechanisms=mechanisms,
        clutter=(table, *hangings),
    )


def with_adjacent_switches(room: Room, rng: np.random.Generator) -> Room:
    """Each switch becomes one of three on a plate, each with a lamp of its own along the wall."""
    mechanisms = dict(room.mechanisms)
    for name, switch in room.mechanisms.items():
        if isinstance(switch, Switch):
            mechanisms |= in_gang(name, switch, 3, GANG_PITCH, rng)
    return room.model_copy(update={"mechanisms": mechanisms})


def in_gang(name: str, switch: Switch, count: int, pitch: float, rng: np.random.Generator) -> dict[str, Switch]:
    """The switch as any one of so many on a plate."""
    own_place, lamps, gang = int(rng.integers(count)), rng.permutation([-0.9, 0.0, 0.9]), {}
    assert not isinstance(switch.lamp, str)
    for place in range(count):
        changes = {
            "position": beside(switch, 0, (place - own_place) * pitch, 0),
            "lamp": (*beside(switch, -rng.uniform(0.8, 1.2), lamps[place], 0)[:2], switch.lamp[2]),
            "state": str(rng.choice(["on", "off"])),
            "lever_scale": 1.0,
        }
        gang[name if place == own_place else f"{name}{place - own_place:+d}"] = switch.model_copy(update=changes)
    return gang


def relit(room: Room, brightness: float) -> Room:
    """Every lamp and the window move to the other side."""
    mechanisms = {}
    for name, mechanism in room.mechanisms.items():
        x, y, z = transform(np.linalg.inv(_frame(mechanism)), room.lamp_of(name)[1])
        mechanisms[name] = mechanism.model_copy(update={"lamp": beside(mechanism, x, -y, z)})
    window = (room.size[0] - room.window[0], max(0.1, 3.6 - room.window[1]), room.window[2])
    return room.model_copy(update={"mechanisms": mechanisms, "window": window, "brightness": brightness})


def moved(room: Room, rng: np.random.Generator, distance: float = 0.08) -> Room:
    """Each switch moves along its wall in any direction, and the cabinet sideways. Something appears beside each."""
    mechanisms, clutter = {}, list(room.clutter)
    for name, mechanism in room.mechanisms.items():
        assert isinstance(mechanism, Switch | Cabinet), "generated rooms hold no other mechanism"
        angle = rng.uniform(0, math.tau) if isinstance(mechanism, Switch) else rng.choice([0, math.pi])
        position = beside(mechanism, 0, distance * math.cos(angle), distance * math.sin(angle))
        mechanisms[name] = mechanism = mechanism.model_copy(update={"position": position})
        gap = mechanism.plate_size[0] / 2 if isinstance(mechanism, Switch) else mechanism.handle_length / 2
        note = beside(mechanism, -0.002, rng.choice([-1, 1]) * (gap + 0.06), rng.uniform(-0.03, 0.03))
        finish = _paint(rng, 0.3, 0.95, 0.2)
        clutter.append(Box(position=note, size=(0.002, 0.07, 0.09), heading=mechanism.heading, finish=finish))
    return room.model_copy(update={"mechanisms": mechanisms, "clutter": tuple(clutter)})


def replaced(room: Room, rng: np.random.Generator) -> Room:
    """Each mechanism is swapped for one of its kind in another colour and shape."""
    mechanisms = {}
    for name, old in room.mechanisms.items():
        if isinstance(old, Switch):
            pale = sum(old.plate.colour) > 1.5
            plate = _paint(rng, 0.08, 0.35, 0.02) if pale else _paint(rng, 0.75, 0.95, 0.02)
            changes = {
                "plate": plate,
                "lever": _paint(rng, 0.1, 0.9, 0.0),
                "plate_size": (old.plate_size[0] * rng.uniform(1.25, 1.5), old.plate_size[1] * rng.uniform(0.85, 0.9)),
                "lever_scale": old.lever_scale * rng.choice([0.85, 1.2]),
            }
        else:
            assert isinstance(old, Cabinet), "generated rooms hold no other mechanism"
            changes = {
                "front": _paint(rng, 0.2, 0.9, 0.03),
                "handle": _paint(rng, 0.05, 0.25, 0.0) if sum(old.handle.colour) > 1.2 else _paint(rng, 0.7, 0.9, 0.0),
                "handle_shape": "square" if old.handle_shape == "round" else "round",
                "handle_length": old.handle_length * rng.choice([0.75, 1.4]),
            }
        mechanisms[name] = old.model_copy(update=changes)
    return room.model_copy(update={"mechanisms": mechanisms})


def _mechanism(rng: np.random.Generator, kind: str, position: Point, heading: float) -> Switch | Cabinet:
    mount = Pose2D(position[0], position[1], math.radians(heading))
    lamp = mount.compose(Pose2D(-rng.uniform(0.8, 1.3), rng.choice([-1, 1]) * rng.uniform(0.3, 0.9), 0))
    place = {"position": position, "heading": heading, "lamp": (lamp.x, lamp.y, rng.uniform(2.1, 2.4))}
    if kind == "toggle" or kind == "rocker":
        plate = _paint(rng, 0.75, 0.95, 0.01, saturation=0.15) if rng.random() < 0.75 else _paint(rng, 0.15, 0.5, 0.03)
        return Switch(
            **place,
            kind=kind,
            plate_size=(rng.uniform(0.068, 0.088), rng.uniform(0.112, 0.13)),
            plate=plate,
            lever=plate if rng.random() < 0.5 else _paint(rng, 0.75, 0.95, 0.0, saturation=0.15),
            lever_scale=rng.uniform(0.9, 1.1),
            state="on" if rng.random() < 0.5 else "off",
        )
    wood = Finish(colour=as_point(np.array([1, 0.62, 0.3]) * rng.uniform(0.3, 0.8)), texture=0.12, grain=15)
    return Cabinet(
        **place,
        kind="drawer",
        front_size=(rng.uniform(0.4, 0.55), rng.uniform(0.18, 0.26)),
        columns=(1, 0) if rng.random() < 0.5 else (0, 1),
        front=wood if rng.random() < 0.5 else _paint(rng, 0.3, 0.9, 0.02),
        handle=_paint(rng, 0.6, 0.9, 0.0, saturation=0.1) if rng.random() < 0.6 else _paint(rng, 0.05, 0.3, 0.0),
        handle_shape="round" if rng.random() < 0.6 else "square",
        handle_length=rng.uniform(0.096, 0.16),
        handle_thickness=rng.uniform(0.01, 0.014),
    )


def _hanging(rng: np.random.Generator, mechanism: Mounted, distance: float) -> Box:
    """A poster, a sign or a thermostat on the same wall."""
    angle = rng.uniform(0, math.tau)
    size = (rng.uniform(0.002, 0.025), rng.uniform(0.06, 0.15), rng.uniform(0.06, 0.15))
    position = beside(mechanism, -size[0] / 2, distance * math.cos(angle), distance * math.sin(angle))
    return Box(
        position=position, size=size, heading=mechanism.heading, finish=_paint(rng, 0.2, 0.95, rng.uniform(0, 0.3))
    )


def _paint(
    rng: np.random.Generator, darkest: float, lightest: float, texture: float, saturation: float = 0.7
) -> Finish:
    colour = colorsys.hsv_to_rgb(rng.random(), rng.uniform(0, saturation), rng.uniform(darkest, lightest))
    return Finish(colour=colour, texture=texture)


def _frame(mechanism: Mounted) -> np.ndarray:
    x, y, z = mechanism.position
    return Pose2D(x, y, math.radians(mechanism.heading)).matrix(z)


def beside(mechanism: Mounted, into: float, left: float, up: float) -> Point:
    return as_point(transform(_frame(mechanism), (into, left, up)))
