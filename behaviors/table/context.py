"""What the leaves of the errand work with."""

from dataclasses import dataclass
from typing import TypeVar

from ...learning.attributes.study import Study
from ...robots.explorer import Attendant
from ..attributes.context import Exploration
from ..common.context import STOWS
from ..common.leaf import JobLeaf, Leaf
from ..common.node import Port
from ..sites.context import SiteContext
from .station import TableStation

T = TypeVar("T")

LIGHT = Port("light", str, "the site of the table's switch, once the robot is to turn it on")


@dataclass(kw_only=True)
class Errand(SiteContext, Exploration):
    """One context for the leaves of the site trees and of the attribute trees alike."""

    table: TableStation
    attendant: Attendant
    study: Study


class ErrandLeaf(Leaf[Errand]):
    needs = Errand


class ErrandJobLeaf(ErrandLeaf, JobLeaf[Errand, T]):
    uses = *STOWS, "untuck", "feel", "look_at", "scan", "colour_camera", "photograph"
