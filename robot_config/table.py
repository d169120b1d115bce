"""The table at which the PR2 explores objects, and how it handles them."""

from typing import Annotated

from pydantic import Field, PositiveFloat, PositiveInt

from .files import Section
from .robot import Force, Speed

Step = Annotated[float, Field(gt=0, le=0.2)]


class TableSite(Section):
    spot: tuple[float, float, Annotated[float, Field(ge=0.6, le=1.0)]]
    """On the map: the point of the table's top where objects are put, about 9 cm in from its edge."""
    heading: float
    """The direction in which one looks to face that edge, in degrees."""
    light: str | None = None
    """The site whose `on` lights the table."""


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
