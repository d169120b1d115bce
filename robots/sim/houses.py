"""Rooms like anybody's home, generated from a seed. Nothing in them is arranged to suit a robot."""

import numpy as np

from ...perception.geometry import Point
from ...robot_config.room import AnyMechanism, Box, Cabinet, Finish, Room, Switch
from .rooms import beside, generate_room, in_gang

FAR_END = " far end"
"""Follows a switch's name in that of the second switch of its lamp."""

_HOLE = Finish(colour=(0.05, 0.05, 0.05))


def generate_house(seed: int) -> Room:
    """The mechanisms `toggle`, `rocker` and `drawer`, among others like them, in changing light."""
    room, rng = generate_room(seed), np.random.default_rng([seed, 9])
    mechanisms: dict[str, AnyMechanism] = {}
    lamps: dict[str, Point] = {}
    clutter = list(room.clutter)
    for name, mechanism in room.mechanisms.items():
        if isinstance(mechanism, Cabinet):
            columns = [(1, 0), (0, 1), (1, 1), (2, 1), (1, 2), (2, 0), (0, 2)][rng.integers(7)]
            handle = mechanism.handle.model_copy(update={"gloss": rng.uniform(0, 0.8)})
            mechanisms[name] = mechanism.model_copy(update={"columns": columns, "handle": handle})
            continue
        assert isinstance(mechanism, Switch)
        plate = _plate(name, mechanism, rng)
        clutter += _socket(mechanism, rng)
        if rng.random() < 0.25:
            place = plate[name].lamp
            assert not isinstance(place, str)
            lamps[f"{name} lamp"], plate[name] = place, plate[name].model_copy(update={"lamp": f"{name} lamp"})
            x, _, z = mechanism.position
            plate[name + FAR_END] = plate[name].model_copy(update={"position": (x, room.size[1] - 0.3, z)})
        mechanisms |= plate
    light = {"daylight": rng.uniform(0.05, 0.85), "cloud": rng.uniform(0.2, 0.4), "shadows": 0.3}
    return room.model_copy(update={"mechanisms": mechanisms, "lamps": lamps, "clutter": tuple(clutter), **light})


def _plate(name: str, switch: Switch, rng: np.random.Generator) -> dict[str, Switch]:
    """One to three switches, each either way up."""
    count, pitch = int(rng.integers(1, 4)), rng.uniform(0.036, 0.046)
    gloss = {"gloss": rng.uniform(0, 0.5)}
    shape: dict[str, object] = {
        "plate": switch.plate.model_copy(update=gloss),
        "lever": switch.lever.model_copy(update=gloss),
    }
    if switch.kind == "rocker":
        wide = rng.uniform(0.033, 0.055) if count == 1 else pitch - 0.003
        shape["lever_size"] = (wide if rng.random() < 0.5 else rng.uniform(0.017, 0.025), rng.uniform(0.05, 0.07))
    gang = in_gang(name, switch.model_copy(update=shape), count, pitch, rng)
    return {name: each.model_copy(update={"upside_down": bool(rng.random() < 0.5)}) for name, each in gang.items()}


def _socket(switch: Switch, rng: np.random.Generator) -> list[Box]:
    """In a plate just like the switch's."""
    left, up = rng.choice([-1, 1]) * rng.uniform(0.19, 0.3), rng.choice([0.0, rng.uniform(-0.2, 0.2)])

    def box(depth: float, aside: float, size: tuple[float, float], finish: Finish) -> Box:
        position = beside(switch, -depth / 2, left + aside, up)
        return Box(position=position, size=(depth, *size), heading=switch.heading, finish=finish)

    holes = [box(0.0052, aside, (0.004, 0.012), _HOLE) for aside in (-0.009, 0.009)]
    return [box(0.005, 0.0, switch.plate_size, switch.plate), *holes]
