"""Lets a folder export its public names without importing them until they are used.

`etude --help` and `status` stay quick that way, and the guard and the bridge run on ROS's own, barer Pythons.
"""

import ast
import sys
from collections.abc import Callable
from importlib import import_module
from inspect import getsource
from typing import Any


def lazy_exports(package: str) -> tuple[list[str], Callable[[str], Any]]:
    """`__all__` and `__getattr__` for the names that the package imports under `if TYPE_CHECKING`."""
    block = next(each for each in ast.parse(getsource(sys.modules[package])).body if isinstance(each, ast.If))
    imports = [each for each in block.body if isinstance(each, ast.ImportFrom)]
    homes = {alias.name: f".{each.module}" for each in imports for alias in each.names}

    def load(name: str) -> Any:
        if name not in homes:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return getattr(import_module(homes[name], package), name)

    return list(homes), load
