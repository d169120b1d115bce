"""Settings that hold for any robot."""

from typing import Annotated

from pydantic import Field, PositiveFloat, PositiveInt

from .extensions import Extensible
from .files import Section

Speed = Annotated[float, Field(gt=0, le=0.5)]
Force = Annotated[float, Field(gt=0, le=80)]


class ArmConfig(Section):
    free_speed: Speed
    touch_speed: Speed
    max_force: Force
    contact_pressure: PositiveFloat
    open_gap: Annotated[float, Field(gt=0, le=0.088)]
    drawn_back: Annotated[float, Field(ge=0.3, le=0.6)]


class Budgets(Section):
    seed_trials: PositiveInt
    seed_misses: PositiveInt
    queries_per_visit: PositiveInt
    inverse_trials: PositiveInt
    undo_trials: PositiveInt
    check_trials: Annotated[int, Field(ge=2)]
    trials_per_site: PositiveInt
    visits_per_site: PositiveInt
    practice_hours: PositiveFloat
    approaches: PositiveInt
    captures: PositiveInt
    blocked_seconds: PositiveFloat
    repeated_failures: PositiveInt
    recoveries: PositiveInt
    attempts: PositiveInt
    run_stop_seconds: PositiveFloat
    charging_seconds: PositiveFloat


class RobotConfig(Extensible):
    extended_by = "robot"

    tick_period: Annotated[float, Field(ge=0.001, le=1)]
    base_radius: PositiveFloat
    approach_margin: PositiveFloat
    practice_distance: PositiveFloat
    low_battery: Annotated[float, Field(ge=0, lt=0.5)]
    laser_exposure: PositiveFloat
    laser_error: PositiveFloat
    map_error: PositiveFloat
    worst_map_error: PositiveFloat
    heading_error_degrees: PositiveFloat
    recordings_megabytes: PositiveFloat
    arm: ArmConfig
    budgets: Budgets
