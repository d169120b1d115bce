"""The leaves and the skills."""

from typing import TYPE_CHECKING

from ..robot_config.exports import lazy_exports

if TYPE_CHECKING:
    from .common.context import RobotContext as RobotContext
    from .common.guards import DrawArmBack as DrawArmBack
    from .common.leaf import JobLeaf as JobLeaf, Leaf as Leaf
    from .common.node import Failure as Failure, Port as Port
    from .sites.context import SiteContext as SiteContext
    from .skills.hand import Hand as Hand
    from .skills.skill import Attempt as Attempt, Skill as Skill
    from .table.errand import GoToTable as GoToTable

__all__, __getattr__ = lazy_exports(__name__)
