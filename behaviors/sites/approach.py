"""Leaves that move the base. Each stows the arm first."""

from ...robots.jobs import Job, Routine
from ..common.context import DRIVES
from ..skills.hand import Stance
from .context import SITE, STANCE, VISIT, SiteJobLeaf
from .locating import SQUARES_UP, square_up


class NavigateToPracticePose(SiteJobLeaf[None]):
    """Leaves the site, so that the next arrival samples the robot's real errors."""

    title = "Navigate to practice pose"
    reads = (SITE, VISIT)
    uses = DRIVES

    def start(self) -> Job[None]:
        return Routine(self.context.drive_to(self.read(SITE).practice_poses[self.read(VISIT).practice_pose or 0]))


class NavigateToSite(SiteJobLeaf[None]):
    """Drives to the site's base pose, a little short of where the robot works."""

    title = "Navigate to site"
    reads = (SITE,)
    uses = DRIVES

    def start(self) -> Job[None]:
        return Routine(self.context.drive_to(self.read(SITE).base_pose))


class SquareUp(SiteJobLeaf[Stance]):
    """Faces the mounting surface at working distance, before the part that was taught. It fails if unsure of that."""

    title = "Square up"
    reads = (SITE,)
    writes = (STANCE,)
    uses = SQUARES_UP

    def start(self) -> Job[Stance]:
        return Routine(square_up(self.context, self.read(SITE)))
