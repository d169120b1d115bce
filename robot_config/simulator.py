"""Settings of the simulated PR2."""

from typing import Annotated, Self

from pydantic import Field, NonNegativeFloat, PositiveFloat, model_validator

from .files import Section

Side = Annotated[int, Field(ge=128, le=8192)]
FocalLength = Annotated[float, Field(ge=50, le=20_000)]


class Calibration(Section):
    """In pixels, as in `camera_info`."""

    width: Side
    height: Side
    fx: FocalLength
    fy: FocalLength
    cx: float
    cy: float
    distortion: tuple[float, float, float, float, float]

    @model_validator(mode="after")
    def _check_centre(self) -> Self:
        if not (0 < self.cx < self.width and 0 < self.cy < self.height):
            raise ValueError("cx and cy lie outside the picture; give the whole calibration")
        return self


class Errors(Section):
    """Standard deviations."""

    localisation: NonNegativeFloat
    localisation_degrees: NonNegativeFloat
    odometry: NonNegativeFloat
    odometry_degrees: NonNegativeFloat
    hand_eye: NonNegativeFloat
    arm: NonNegativeFloat
    hint: NonNegativeFloat
    disparity: NonNegativeFloat
    exposure: NonNegativeFloat
    effort: NonNegativeFloat
    pressure: NonNegativeFloat
    acceleration: NonNegativeFloat


class SimulatorConfig(Section):
    errors: Errors
    joint_friction: Annotated[tuple[Annotated[float, Field(ge=0, le=5)], ...], Field(min_length=7, max_length=7)]
    colour_camera: Calibration
    stereo_camera: Calibration
    stereo_baseline: PositiveFloat
    max_exposure: PositiveFloat
    holds_exposure: bool
    drive_speed: PositiveFloat
    turn_speed: PositiveFloat
    battery_hours: PositiveFloat
    charging_hours: PositiveFloat
