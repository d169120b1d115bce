"""What the leaves of the errand work with."""

from dataclasses import dataclass

from ..attributes.context import Exploration
from ..sites.context import SiteContext
from .station import TableStation


@dataclass(kw_only=True)
class Errand(SiteContext, Exploration):
    """It serves the leaves of the site trees and of the attribute trees alike."""

    table: TableStation
    has_switched_light: bool = False
    """Kept here and not on the blackboard, since it must outlast a run-stop."""
