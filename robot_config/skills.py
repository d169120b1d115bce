"""Settings of the skills."""

from typing import Annotated

from pydantic import Field, PositiveFloat

from .extensions import Extensible
from .files import Section
from .robot import Force, Speed


class ActionConfig(Section):
    first_guess: float | None = None
    """How far above the taught point to try first, for whoever knows better than the robot's search."""
    expected_size: tuple[PositiveFloat, PositiveFloat]
    """A rough guess at half the width and height of where it works."""


class SkillConfig(Section):
    actions: Annotated[dict[str, ActionConfig], Field(min_length=2, max_length=2)]
    touch_radius: Annotated[float, Field(ge=0.03, le=0.5)]
    stance: tuple[Annotated[float, Field(ge=0.6, le=1.0)], Annotated[float, Field(ge=-0.3, le=0.5)]]
    """Where the mechanism is while the robot works: ahead of the base, and towards the working arm's side."""
    torso: Annotated[float, Field(ge=0.0115, le=0.31)] | None = None
    """Without it, the torso suits the mechanism's height, and the robot stands nearer to one that is high or low."""
    shoulder_offset: Annotated[float, Field(ge=0, le=0.4)] = 0.05
    """How far above the mechanism that torso puts the shoulders, or failing that, how far below."""
    hand_roll_degrees: float
    clearance: Annotated[float, Field(gt=0, le=0.4)]
    """How far in front of the mounting surface the hand can move freely."""
    hand_radius: Annotated[float, Field(ge=0.03, le=0.2)] = 0.07
    """How far the fingertips stay from a keep-out. The default allows for an open gripper."""
    one_motion: bool = False
    """Whether both actions make the same motion, so that they cannot work at the same place."""


class SwitchConfig(SkillConfig):
    light_ratio: Annotated[float, Field(gt=1)]
    lamp_seconds: Annotated[float, Field(gt=0, le=600)]
    exposures: Annotated[tuple[PositiveFloat, ...], Field(min_length=1)]


class ToggleConfig(SwitchConfig):
    slide: PositiveFloat
    slide_speed: Speed
    slide_force: Force
    spike: PositiveFloat


class RockerConfig(SwitchConfig):
    press_pressure: PositiveFloat


class DrawerConfig(SkillConfig):
    travel: PositiveFloat
    pull: PositiveFloat
    speed: Speed
    push_force: Force
    empty_gap: PositiveFloat


class SkillsConfig(Extensible):
    extended_by = "skill"

    toggle: ToggleConfig
    rocker: RockerConfig
    drawer: DrawerConfig
