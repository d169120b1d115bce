"""A workspace's settings: the defaults, with every override that it has been given laid over them."""

import json
from collections.abc import Sequence
from functools import reduce
from pathlib import Path
from typing import Any, NamedTuple

from ...learning.store.workspace import Workspace
from ...robot_config.config import Config, config_with, default_settings, load_config
from ...robot_config.errors import unknown_name
from ...robot_config.extensions import Kind, extension_names
from ...robot_config.files import overlay, read_yaml
from ..display.output import progress

_OVERRIDES = "settings"
_EXTENDED_BY: dict[str, Kind] = {"skills": "skill", "learning": "learner", "robot": "robot"}


class ConfigFile(NamedTuple):
    """What `--config` gave. It is read only once, since a pipe would be empty the second time."""

    path: Path | None
    changes: dict[str, Any]


def read_config_file(path: Path | None) -> ConfigFile:
    return ConfigFile(path, read_yaml(path) if path else {})


def settings_of(workspace: Workspace, config_file: ConfigFile | None = None) -> tuple[Config, dict[str, Any]]:
    """The settings with the file laid over them, and all the overrides that they hold. Nothing is stored."""
    path, changes = config_file or read_config_file(None)
    source = path or f"the settings of {workspace.path}, which `etude config --reset` forgets"
    usable = overlay(_without_absent_extensions(overrides_of(workspace)), changes)
    return config_with(usable, source), overlay(overrides_of(workspace), changes)


def settings_at(path: Path, config_file: Path | None) -> Config:
    """The settings that a command would run with in this workspace, which need not exist yet."""
    if not Workspace.exists(path):
        return load_config(config_file)
    with Workspace(path, write=False) as workspace:
        return settings_of(workspace, read_config_file(config_file))[0]


def overrides_of(workspace: Workspace) -> dict[str, Any]:
    return workspace.recall(_OVERRIDES) or {}


def apply_settings(workspace: Workspace, config_file: ConfigFile) -> Config:
    """The same settings. A writer keeps the file's overrides for later commands."""
    config, overrides = settings_of(workspace, config_file)
    _change(workspace, overrides)
    return config


def forget_settings(workspace: Workspace, keys: Sequence[str]) -> None:
    """Takes the dotted keys, and all below them, back to their defaults."""
    overrides = flattened(overrides_of(workspace))
    for key in keys:
        if not (below := [each for each in overrides if f"{each}.".startswith(f"{key}.")]):
            raise unknown_name("override", key, overrides)
        overrides = {each: value for each, value in overrides.items() if each not in below}
    kept: dict[str, Any] = {}
    for key, value in overrides.items():
        kept = overlay(kept, reduce(lambda inner, part: {part: inner}, reversed(key.split(".")), value))
    _change(workspace, kept)


def flattened(settings: dict[str, Any], prefix: str = "") -> dict[str, Any]:
    """Each value under its dotted key."""
    flat = {}
    for key, value in settings.items():
        flat |= flattened(value, f"{prefix}{key}.") if isinstance(value, dict) else {f"{prefix}{key}": value}
    return flat


def _without_absent_extensions(overrides: dict[str, Any]) -> dict[str, Any]:
    """The settings of a package that has been uninstalled wait for its return, and do not hold up the rest."""
    for section, kind in _EXTENDED_BY.items():
        known = {*default_settings()[section], *extension_names(kind)}
        overrides[section] = {key: value for key, value in (overrides.get(section) or {}).items() if key in known}
    return overrides


def _change(workspace: Workspace, overrides: dict[str, Any]) -> None:
    if overrides == overrides_of(workspace):
        return
    old, new = (flattened(overlay(default_settings(), each)) for each in (overrides_of(workspace), overrides))
    if workspace.is_writer:
        workspace.remember(_OVERRIDES, overrides)
    when = "from now on" if workspace.is_writer else "for this command only"
    for key in old | new:
        if old.get(key) != new.get(key):
            was, now = (json.dumps(each[key]) if key in each else "its default" for each in (old, new))
            progress.print(f"{key} is {now} {when}; it was {was}", soft_wrap=True)


def check_before_creating(path: Path, config_file: ConfigFile) -> None:
    """A file that cannot be used must not leave a new, empty workspace behind."""
    if not Workspace.exists(path):
        config_with(config_file.changes, config_file.path)
