"""Wires a robot, a workspace and a learner together, and runs a site's three trees on them."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from py_trees.behaviour import Behaviour
from py_trees.common import Status
from py_trees.visitors import VisitorBase

from ..behaviors.common.leaf import Leaf
from ..behaviors.sites.context import SiteContext
from ..behaviors.sites.survey import HINT_KEPT_OUT, check_height
from ..behaviors.skills import load_skills
from ..learning.locations.registry import DEFAULT_LEARNER, learner_type
from ..learning.site import KeepOut
from ..learning.store.sites import SiteStore
from ..learning.store.workspace import Workspace
from ..perception.geometry import Point
from ..robot_config.config import Config, load_config
from ..robot_config.errors import BadInput, unknown_name
from ..trees.execution import execution_tree
from ..trees.practice import practice_tree
from ..trees.runner import Outcome, run_tree
from ..trees.teach import teach_tree
from .display.pictures import DecisionPictures
from .rigs import Rig, RigOptions, check_rig, open_rig
from .runs.pruning import PICTURES, prune
from .runs.running import needs_new_run, run
from .workflows.curation import check_name, old_site_kept
from .workflows.learners import learner_name

Runner = Callable[[Behaviour, object, Callable[[], None]], Outcome]


class Session:
    """Each method checks its arguments before the robot moves, and raises `BadInput` if they cannot work."""

    def __init__(self, rig: Rig, workspace: Workspace, config: Config, learner: str, runner: Runner = run_tree) -> None:
        self.rig, self.workspace, self.store = rig, workspace, SiteStore(workspace)
        skills = load_skills(config.skills)
        self.context = SiteContext(
            rig.robot, self.store, config, skills, learner_type(learner), rig.executor, rig.operator
        )
        self._runner, self._budgets = runner, config.robot.budgets

    def teach(self, site: str, skill: str, point: Point | None = None, keep_outs: Sequence[KeepOut] = ()) -> Outcome:
        """Teaches a new site, or goes on with one whose teaching was cut short."""
        check_name(site)
        if skill not in self.context.skills:
            raise unknown_name("skill", skill, self.context.skills)
        if site in self.store.names():
            if self.store.site(site).skill != skill or point or keep_outs:
                raise BadInput(
                    f"the site {self.store.site(site)} already has its skill and hint; add --again to teach it anew"
                )
        elif point := point or self.rig.ask_for_hint(site):
            check_height(point[2], BadInput)
            if not self.rig.robot.floor_map().has_floor_near(point[:2]):
                raise BadInput(f"--point {point[0]:g} {point[1]:g} is not within reach of any free floor on the map")
            self._check_keep_outs(point, keep_outs, skill)
        return self.run(teach_tree(site, skill, self._budgets, point, keep_outs, supervised=bool(self.rig.operator)))

    def reteach(self, site: str, skill: str, point: Point | None = None, keep_outs: Sequence[KeepOut] = ()) -> Outcome:
        """Teaches a site anew. What it had learned goes only once that has worked."""
        if self.store.site(site).volume.keep_outs and not (keep_outs or self.rig.operator):
            raise BadInput(f"the site {site} has keep-outs; give them again with --keep-out, or remove the site first")
        with old_site_kept(self.store, site) as discard_old:
            if (outcome := self.teach(site, skill, point, keep_outs)).succeeded:
                discard_old()
        return outcome

    def practise(self, sites: Sequence[str] = ()) -> Outcome:
        """Practises the given sites, or all."""
        names = [self.store.site(name).name for name in dict.fromkeys(sites or self.store.names())]
        if not names:
            raise BadInput(f"the workspace {self.workspace.path} has no site yet; start with `etude teach`")
        return self.run(practice_tree(names, self._budgets))

    def do(self, site: str, action: str) -> Outcome:
        if action not in (actions := self.context.skills[self.store.site(site).skill].actions):
            raise unknown_name("action", action, actions)
        return self.run(execution_tree(site, action, self._budgets))

    def run(self, root: Behaviour, context: SiteContext | None = None) -> Outcome:
        """Ticks any tree to its end, with Étude's leaves in it set up on this session."""
        wait = partial(self.rig.robot.wait, self.context.config.robot.tick_period)
        return self._runner(root, context or self.context, wait)

    def _check_keep_outs(self, point: Point, keep_outs: Sequence[KeepOut], skill: str) -> None:
        doubt, hand = self.context.config.robot.worst_map_error, self.context.skills[skill].config.hand_radius
        for keep_out in keep_outs:
            beside = max(math.dist(point[:2], keep_out.centre[:2]) - doubt, 0.0)
            if math.hypot(beside, point[2] - keep_out.centre[2]) <= keep_out.radius + hand:
                raise BadInput(HINT_KEPT_OUT)


class _Checkpoints(VisitorBase):
    def __init__(self, rig: Rig) -> None:
        super().__init__()
        self._rig = rig

    def run(self, behaviour: Behaviour) -> None:
        if isinstance(behaviour, Leaf) and behaviour.announces and behaviour.status == Status.SUCCESS:
            self._rig.checkpoint()


@contextmanager
def open_session(
    path: Path, config_file: Path | None, robot: RigOptions, learner: str | None, visitors: Sequence[VisitorBase] = ()
) -> Iterator[Session]:
    """A command's session. The workspace keeps to the learner it was last given, until it is given another."""
    config = load_config(config_file)
    check_rig(robot)
    learner_type(learner or DEFAULT_LEARNER)
    with Workspace(path, write=True) as workspace, open_rig(robot, workspace, config) as rig:
        chosen = learner or learner_name(workspace)

        def runner(root: Behaviour, context: object, wait: Callable[[], None]) -> Outcome:
            if needs_new_run(workspace):
                prune(path, config.robot.recordings_megabytes)
            workspace.remember("robot", robot.name)
            workspace.remember("learner", chosen)
            watchers = [DecisionPictures(path / PICTURES), _Checkpoints(rig), *rig.watchers(root), *visitors]
            return run(root, context, wait, workspace, watchers)

        yield Session(rig, workspace, config, chosen, runner)
