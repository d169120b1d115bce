"""What the leaves of the teach, practice and execution trees work with, and the ports between them."""

import gc
from concurrent.futures import Executor
from dataclasses import dataclass, field, replace
from typing import Any, Protocol, TypeVar

from ...learning.history import History, Sighting, Verdict, Visit
from ...learning.locations.learner import Decision, Learner, Percept
from ...learning.site import HINT_KEPT_OUT, Site
from ...learning.store.sites import SiteStore
from ...perception.geometry import Point
from ...perception.view import View
from ...robot_config.errors import BadInput
from ...robots.jobs import Handle
from ...robots.protocol import Operator
from ..common.context import RobotContext
from ..common.leaf import JobLeaf, Leaf
from ..common.node import Port, require_methods
from ..skills.hand import Hand, Stance
from ..skills.skill import Attempt, Skill

T = TypeVar("T")

_LEARNERS_KEPT = 3
"""A learner holds tens of megabytes, and can be refitted."""


class Pointer(Protocol):
    """Whoever gave a site's hint."""

    def means(self, site: Site, place: Point, question: str) -> Handle[Any]:
        """True if the site is the part at this place in the base frame. The question asks that in words."""
        ...


@dataclass
class SiteContext(RobotContext):
    store: SiteStore
    skills: dict[str, Skill[Any, Any, Any]]
    learner_type: type[Learner[Any]]
    executor: Executor
    """Runs long computations: on a thread beside a real robot, and inline in the simulator."""
    operator: Operator | None = None
    """Who confirms a new site. Without one, what the robot proposes stands."""
    pointer: Pointer | None = None
    """Who says which part an unclear hint meant. Without one, such a hint is refused."""
    _learners: dict[Site, Learner[Any]] = field(default_factory=dict)

    def learner(self, site: Site) -> Learner[Any]:
        """The site's learner, which knows what it was last retrained on."""
        if site not in self._learners:
            problem = self.store.problem(site, self.skills[site.skill].config, self.config.learning)
            self._learners[site] = self.learner_type(problem)
            if len(self._learners) > _LEARNERS_KEPT:
                del self._learners[next(iter(self._learners))]
                # A learner's caches refer back to it, so it would linger until Python next looked for cycles.
                gc.collect()
        return self._learners[site]

    def hand(self, site: Site, stance: Stance, sideways: float | None = None) -> Hand:
        """`sideways` is a registered view's word on where the mechanism lies, if the stance is not centred on it."""
        volume = site.volume.pinned(0.0 if stance.parts else sideways)
        return Hand(self.robot, stance, volume, self.config.robot.arm, self.skills[site.skill].config, site.hand_error)

    def check_skill(self, name: str) -> None:
        require_methods(self.robot, self.skills[name].uses, f"the skill {name!r}")

    def check_site(self, name: str) -> None:
        """Raises `BadInput` unless the site is known, and this robot can work it."""
        site = self.store.site(name)
        self.check_skill(site.skill)
        if site.is_hint_kept_out():
            raise BadInput(f"{name}: {HINT_KEPT_OUT}")


@dataclass(frozen=True)
class Hint:
    point: Point
    """On the map."""
    error: float

    def __str__(self) -> str:
        return "({:.3f}, {:.3f}, {:.3f}) on the map".format(*self.point)


@dataclass(frozen=True, eq=False)
class Capture:
    id: int
    view: View

    def __str__(self) -> str:
        camera = self.view.picture.camera
        return f"view {self.id}: {camera.width} × {camera.height} pixels, {len(self.view.cloud)} points"


@dataclass(frozen=True)
class Agenda:
    sites: tuple[str, ...]
    """The sites that are still to be practised, in order."""
    deadline: float
    earlier_visit: int
    """The last visit before this practice."""

    def without(self, site: str) -> "Agenda":
        return replace(self, sites=tuple(name for name in self.sites if name != site))

    def __str__(self) -> str:
        return ", ".join(self.sites) or "nothing"


AGENDA = Port("agenda", Agenda, "the sites still to practise, and by when")
HINT = Port("hint", Hint, "where the person pointed")
SITE = Port("site", Site, "the site being worked")
GOAL = Port("goal", str, "what a person has asked for")
ACTION = Port("action", str, "the action being taught, practised or performed")
VISIT = Port("visit", Visit, "the present visit")
STANCE = Port("stance", Stance, "where the site is, seen from the base")
CAPTURE = Port("capture", Capture, "the latest view")
PERCEPT = Port("percept", Percept, "what the learner made of that view")
SIGHTING = Port("sighting", Sighting, "the mechanism's state in that view")
DECISION = Port("decision", Decision, "where to act, and why")
ATTEMPT = Port("attempt", Attempt, "the trial whose motion has been made")
VERDICT = Port("verdict", Verdict, "whether it worked")


class SiteLeaf(Leaf[SiteContext]):
    needs = SiteContext

    def history(self) -> History:
        """What has happened at the site being worked."""
        return self.context.store.history(self.read(SITE).name)


class SiteJobLeaf(SiteLeaf, JobLeaf[SiteContext, T]):
    pass
