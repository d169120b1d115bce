"""The table at which the PR2 explores objects, what a simulated one holds, and how the robot handles them."""

from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    PositiveFloat,
    PositiveInt,
    TypeAdapter,
    model_validator,
)

from .errors import BadInput
from .files import Section
from .names import known_names
from .robot import Force, Speed

Step = Annotated[float, Field(gt=0, le=0.2)]
_Side = Annotated[float, Field(ge=0.02, le=0.3)]
_Share = Annotated[float, Field(ge=0, le=1)]


class TableSite(Section):
    spot: tuple[float, float, Annotated[float, Field(ge=0.6, le=1.0)]]
    """On the map: the point of the table's top where objects are put, about 9 cm in from its edge."""
    heading: float
    """The direction in which one looks to face that edge, in degrees."""
    light: str | None = None
    """The site whose `on` lights the table."""


def _as_filed(name: str) -> str:
    try:
        return known_names("name", [name], [])[0]
    except BadInput as error:
        raise ValueError(str(error)) from error


_Name = Annotated[str, Field(coerce_numbers_to_str=True), AfterValidator(_as_filed)]


class TableObject(Section):
    """One of the user's own objects, on a simulated table."""

    shape: Literal["box", "can", "bottle", "ball"]
    size: tuple[_Side, _Side, _Side]
    """Its depth, width and height."""
    mass: Annotated[float, Field(ge=0.01, le=2)]
    """With its contents, in kilograms."""
    stiffness: Annotated[float, Field(ge=500, le=1e6)] = 100_000
    """N/m, under a fingertip."""
    colour: tuple[_Share, _Share, _Share]
    contents: Annotated[float, Field(ge=0, le=0.9)] = 0.0
    """The share of the mass that lies loose inside."""
    words: tuple[_Name, ...] = ()
    """The user's own words that fit it."""

    @model_validator(mode="after")
    def _check_roundness(self) -> Self:
        depth, width, height = self.size
        if self.shape != "box" and depth != width:
            raise ValueError(f"a {self.shape} is round, so its size's depth and width must be equal")
        if self.shape == "ball" and height != width:
            raise ValueError("a ball is as tall as it is wide")
        return self


_COUNT = TypeAdapter(Annotated[int, Field(ge=2, le=1000)])
_LISTING = TypeAdapter(Annotated[dict[_Name, TableObject], Field(min_length=2, max_length=1000)])


def _count_or_listing(objects: Any) -> Any:
    """Left to itself, a union would blame a faulty listing for not being a number."""
    if not isinstance(objects, dict | list):
        return _COUNT.validate_python(objects)
    if len(listing := _LISTING.validate_python(objects)) < len(objects):
        raise ValueError("two objects have names that differ only in case or spacing")
    return listing


TableObjects = Annotated[int | dict[str, TableObject], BeforeValidator(_count_or_listing)]
"""How many objects are generated from the seed, or the user's own by name."""


class HandlingConfig(Section):
    stance: tuple[Annotated[float, Field(ge=0.6, le=0.9)], Annotated[float, Field(ge=-0.3, le=0.3)]]
    """Where the spot is, ahead of the base and to its left."""
    torso: Annotated[float, Field(ge=0, le=0.31)]
    reach: Step
    """An object further than this from the spot counts as lost, so the hand never goes after it."""
    stray: Step
    """An object further than this from the spot is carried back."""
    dark_level: Annotated[float, Field(ge=0, lt=1)]
    """The table is too dark if an automatic exposure leaves its picture below this share of white."""
    open_gap: Annotated[float, Field(gt=0, le=0.088)]
    lift: Step
    hold_seconds: Annotated[float, Field(gt=0, le=30)]
    shake: Step
    shake_speed: Speed
    shakes: Annotated[int, Field(ge=1, le=20)]
    drop: Annotated[float, Field(gt=0, le=0.05)]
    push: Step
    push_force: Force
    press_force: Force
    recoveries: PositiveInt
    """How often the robot tries again to get an object back where an action needs it, before it calls it lost."""
    assumed_attempts: PositiveFloat
    """How many measured attempts the repertoire's own seconds and success rates are worth."""
