"""A simulated room. The floor runs from the map's origin to `size`; angles are in degrees."""

import math
from abc import abstractmethod
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, SerializeAsAny, model_validator

from .errors import BadInput, unknown_name
from .extensions import load_extension
from .files import Section, read_yaml, validate
from .table import TableObjects, TableSite

BUILT_IN_ROOM = Path(__file__).parent / "rooms" / "lab.yaml"
_STANDING_ROOM = 0.5

Fraction = Annotated[float, Field(ge=0, le=1)]
Length = Annotated[float, Field(gt=0, le=100)]
Colour = tuple[Fraction, Fraction, Fraction]
Coordinate = Annotated[float, Field(ge=-100, le=100)]
Position = tuple[Coordinate, Coordinate, Annotated[float, Field(ge=0, le=5)]]
PlateSide = Annotated[float, Field(ge=0.02, le=0.5)]
FrontSide = Annotated[float, Field(ge=0.08, le=2)]
LeverSide = Annotated[float, Field(ge=0.004, le=0.1)]
Name = Annotated[str, Field(pattern=r"^\w[\w .+-]*$")]


class Finish(Section):
    colour: Colour
    texture: Fraction = 0.0
    """How strongly the surface is mottled."""
    grain: Annotated[float, Field(ge=1)] = 1.0
    """How far the mottling is drawn out sideways, as in wood."""
    gloss: Fraction = 0.0
    """How bright its highlights are."""


class Mounted(Section):
    position: Position
    """The centre of the switch on its wall, or of the named drawer's front when shut."""
    heading: float
    """The direction in which one looks to face it."""
    lamp: Position | Name
    """One of the room's `lamps`, which the mechanism works, or the place of a lamp of its own.

    Its own lamp is worked by a mechanism that has the state `on`, and always shines on any other.
    """


class Switch(Mounted):
    kind: Literal["toggle", "rocker"]
    plate_size: tuple[PlateSide, PlateSide] = (0.070, 0.114)
    plate: Finish
    lever: Finish
    lever_scale: Annotated[float, Field(ge=0.7, le=1.4)] = 1.0
    lever_size: tuple[LeverSide, LeverSide] | None = None
    """The lever's width and height, in place of the usual ones."""
    upside_down: bool = False
    """Whether down is `on`."""
    state: Literal["on", "off"] = "on"


class Cabinet(Mounted):
    kind: Literal["drawer"]
    front_size: tuple[FrontSide, FrontSide]
    columns: tuple[Annotated[int, Field(ge=0, le=3)], Annotated[int, Field(ge=0, le=3)]] = (1, 0)
    """How many columns of drawers stand to the left of the named one, and to its right."""
    rows: tuple[Annotated[int, Field(ge=0, le=3)], Annotated[int, Field(ge=0, le=3)]] = (1, 1)
    """How many rows lie above it, and below."""
    front: Finish
    handle: Finish
    handle_shape: Literal["round", "square"] = "round"
    handle_length: Annotated[float, Field(ge=0.03, le=1)] = 0.128
    handle_thickness: Annotated[float, Field(ge=0.006, le=0.03)] = 0.012
    state: Literal["open", "close"] = "close"


class CustomMechanism(Mounted):
    """A mechanism from another package, whose entry point is named `kind`. Its fields are its keys in a room."""

    kind: str

    @abstractmethod
    def build(self, mount: Any, name: str) -> list[Any]:
        """Adds shapes and joints to `mount`, a `mujoco.MjsBody`, and returns a `Mechanism` for each joint."""


_KINDS = {"toggle": Switch, "rocker": Switch, "drawer": Cabinet}


def _by_kind(entry: Any) -> Any:
    if isinstance(entry, Mounted):
        return entry
    if not (isinstance(entry, dict) and isinstance(kind := entry.get("kind"), str)):
        raise ValueError(f"it needs a `kind`, such as {', '.join(_KINDS)}")
    try:
        model = _KINDS.get(kind) or load_extension("mechanism", kind, CustomMechanism, _KINDS)
    except BadInput as error:
        raise ValueError(str(error)) from error
    return model.model_validate(entry)


AnyMechanism = Annotated[SerializeAsAny[Switch | Cabinet | CustomMechanism], BeforeValidator(_by_kind)]


class Box(Section):
    """Furniture, or something that hangs on a wall."""

    position: Position
    size: tuple[Length, Length, Length]
    """Its depth along the heading, width and height."""
    heading: float = 0.0
    finish: Finish


class Table(TableSite):
    """Where objects are explored, one at a time."""

    size: tuple[Annotated[float, Field(ge=0.3, le=3)], Annotated[float, Field(ge=0.3, le=3)]] = (0.5, 0.8)
    """Its depth along the heading, and its width."""
    finish: Finish
    objects: TableObjects = 40
    """How many are generated from the seed, or the user's own by name."""


def _printable(path: Path) -> Path:
    if not str(path).isprintable():
        raise ValueError("a file's name must be printable")
    return path


class Room(Section):
    size: tuple[Length, Length]
    walls: Finish
    window: Position
    """Where daylight comes from."""
    daylight: Annotated[float, Field(gt=0, lt=1)]
    """The share of a switch's light that is left when its lamp is off."""
    brightness: Annotated[float, Field(gt=0, le=100)] = 1.0
    cloud: Annotated[float, Field(ge=0, le=0.9)] = 0.0
    """The share of the daylight that broken cloud takes away, about half of the time."""
    shadows: Annotated[float, Field(ge=0, le=0.9)] = 0.0
    """The share of the light that somebody's shadow takes away, for 8 s of each minute."""
    lamp_seconds: Annotated[float, Field(ge=0, le=600)] = 0.0
    """How long a lamp takes to come on."""
    start: tuple[float, float, float]
    """The robot's x, y and heading. It also charges there."""
    lamps: Annotated[dict[Name, Position], Field(max_length=100)] = Field(default_factory=dict)
    """Mechanisms that name one lamp are wired two-way: each of them turns it over."""
    mechanisms: Annotated[dict[Name, AnyMechanism], Field(max_length=100)]
    clutter: Annotated[tuple[Box, ...], Field(max_length=1000)] = ()
    table: Table | None = None
    map: Annotated[Path, AfterValidator(_printable)] | None = None
    """A map_server YAML file to drive on. Without one, the map is drawn from the room."""

    def lamp_of(self, mechanism: str) -> tuple[str, Position]:
        """The name and the place of a mechanism's lamp. A lamp of its own bears its name."""
        lamp = self.mechanisms[mechanism].lamp
        return (lamp, self.lamps[lamp]) if isinstance(lamp, str) else (mechanism, lamp)

    @model_validator(mode="after")
    def _check_lamps(self) -> Self:
        for name, mechanism in self.mechanisms.items():
            if isinstance(mechanism.lamp, str) and mechanism.lamp not in self.lamps:
                raise ValueError(f"mechanisms.{name}.lamp: {unknown_name('lamp', mechanism.lamp, self.lamps)}")
            if not isinstance(mechanism.lamp, str) and name in self.lamps:
                raise ValueError(f"lamps.{name} has the name of the mechanism {name}'s own lamp")
        if unwired := self.lamps.keys() - {mechanism.lamp for mechanism in self.mechanisms.values()}:
            raise ValueError(f"lamps.{min(unwired)} is the lamp of no mechanism")
        return self

    @model_validator(mode="after")
    def _check_inside(self) -> Self:
        places = {"start": self.start, "window": self.window} | ({"table.spot": self.table.spot} if self.table else {})
        for name, mechanism in self.mechanisms.items():
            places[f"mechanisms.{name}.position"] = mechanism.position
            places[f"mechanisms.{name}.lamp"] = self.lamp_of(name)[1]
        for name, (x, y, _) in places.items():
            if not self._holds(x, y):
                raise ValueError(f"{name} lies outside the room, which is {self.size[0]} by {self.size[1]} m")
        for name, mechanism in self.mechanisms.items():
            (x, y, _), heading = mechanism.position, math.radians(mechanism.heading)
            if not self._holds(x - _STANDING_ROOM * math.cos(heading), y - _STANDING_ROOM * math.sin(heading)):
                raise ValueError(
                    f"mechanisms.{name} faces a wall: its heading, {mechanism.heading:g}, is the direction in which "
                    f"one looks to face it, and whoever did would stand outside the room"
                )
        return self

    def _holds(self, x: float, y: float) -> bool:
        return 0 <= x <= self.size[0] and 0 <= y <= self.size[1]


def load_room(path: Path = BUILT_IN_ROOM) -> Room:
    room = validate(Room, read_yaml(path), path)
    return room.model_copy(update={"map": (path.parent / room.map).resolve()}) if room.map else room
