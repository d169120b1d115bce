"""The YAML defaults and their typed schema."""

from typing import TYPE_CHECKING

from .exports import lazy_exports

if TYPE_CHECKING:
    from .config import Config as Config, load_config as load_config
    from .errors import BadInput as BadInput
    from .files import Section as Section

__all__, __getattr__ = lazy_exports(__name__)
