"""The whole configuration: one shipped YAML file for each section, with the user's file laid over them."""

from functools import cache
from pathlib import Path
from typing import Any

from .attributes import AttributesConfig
from .faults import FaultsConfig
from .files import Section, overlay, read_yaml, validate
from .learning import LearningConfig
from .pr2 import Pr2Config
from .robot import RobotConfig
from .simulator import SimulatorConfig
from .skills import SkillsConfig

SHIPPED = Path(__file__).parent


class Config(Section):
    """Every setting. Lengths are in metres, times in seconds, and angles in radians unless a name says degrees."""

    robot: RobotConfig
    skills: SkillsConfig
    learning: LearningConfig
    attributes: AttributesConfig
    simulator: SimulatorConfig
    faults: FaultsConfig
    pr2: Pr2Config


@cache
def default_settings() -> dict[str, Any]:
    return {section: read_yaml(SHIPPED / f"{section}.yaml") for section in Config.model_fields}


def config_with(overrides: dict[str, Any], source: object) -> Config:
    """The defaults with the overrides laid over them. An error names their `source`."""
    return validate(Config, overlay(default_settings(), overrides), source)


def load_config(path: Path | None = None) -> Config:
    return config_with(read_yaml(path) if path else {}, path or "the default configuration")
