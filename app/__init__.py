"""The command line and the benchmarks: the only place that wires the parts together."""

from typing import TYPE_CHECKING

from ..robot_config.exports import lazy_exports

if TYPE_CHECKING:
    from .rigs import RigOptions as RigOptions
    from .session import Session as Session, open_session as open_session

__all__, __getattr__ = lazy_exports(__name__)
