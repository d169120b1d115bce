"""Wires a robot, a workspace and a learner together, and runs trees on them."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from pathlib import Path

from py_trees.behaviour import Behaviour
from py_trees.behaviours import Success
from py_trees.common import Status
from py_trees.visitors import VisitorBase

from ..behaviors.common.guards import needs_charge
from ..behaviors.common.leaf import Leaf
from ..behaviors.common.node import WiredNode
from ..behaviors.sites.context import SiteContext
from ..behaviors.skills import load_skills
from ..behaviors.table.context import Errand
from ..behaviors.table.explorer import SENSORS, TIMINGS, TableExplorer, pr2_repertoire
from ..behaviors.table.station import TableStation
from ..learning.attributes.belief import Answer
from ..learning.attributes.planners import planner_named
from ..learning.attributes.search import SearchAnswer
from ..learning.attributes.study import Study
from ..learning.attributes.timings import tallied
from ..learning.locations.registry import DEFAULT_LEARNER, learner_type
from ..learning.site import KeepOut
from ..learning.store.lessons import LessonStore
from ..learning.store.sites import SiteStore
from ..learning.store.workspace import Workspace
from ..perception.geometry import Point
from ..robot_config.config import Config
from ..robot_config.errors import BadInput
from ..trees.execution import execution_tree
from ..trees.guards import guarded
from ..trees.practice import practice_tree
from ..trees.runner import Outcome, check_tree, run_tree
from ..trees.teach import teach_tree
from .display.pictures import DecisionPictures
from .rigs import Rig, RigOptions, check_rig, open_rig
from .runs.log import RunLog
from .runs.pruning import PICTURES
from .workflows.curation import old_site_kept
from .workflows.learners import learner_name
from .workflows.settings import apply_settings, check_before_creating, read_config_file, settings_of

Runner = Callable[[Behaviour, object, Callable[[], None]], Outcome]

only_drawing = ContextVar("only_drawing", default=False)
"""Set while a user's file is run just for the trees that it defines."""


class Session:
    """Each method raises `BadInput`, before the robot moves, if what it is asked cannot work."""

    def __init__(
        self,
        rig: Rig,
        workspace: Workspace,
        config: Config,
        learner: str,
        runner: Runner = run_tree,
        stepping: bool = False,
    ) -> None:
        """While `stepping`, the robot waits for the operator before each motion."""
        self._stepping = stepping
        self.rig, self.workspace, self.store, self._runner = rig, workspace, SiteStore(workspace), runner
        skills = load_skills(config.skills)
        self.context = SiteContext(
            rig.robot, config, self.store, skills, learner_type(learner), rig.executor, rig.operator, rig.pointer
        )
        self.answers: list[Answer | SearchAnswer] = []
        """To the questions of every `identify_tree` and `which_tree` so far."""

    def teach(self, site: str, skill: str, point: Point | None = None, keep_outs: Sequence[KeepOut] = ()) -> Outcome:
        """Teaches a new site, or goes on with one whose teaching was cut short."""
        check_tree(teach_tree(site, skill, point, keep_outs), self.context)
        if point is None and site not in self.store.names():
            # A person who holds the laser should not see the robot drive off to charge.
            if needs_charge(self.context) and not (outcome := self.run(guarded("Charge", Success("Go on")))).succeeded:
                return outcome
            point = self.rig.ask_for_hint(site)
        return self.run(teach_tree(site, skill, point, keep_outs))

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
        if not (names := list(dict.fromkeys(sites or self.store.names()))):
            raise BadInput(f"the workspace {self.workspace.path} has no site yet; start with `etude teach`")
        return self.run(practice_tree(names))

    def do(self, site: str, action: str) -> Outcome:
        return self.run(execution_tree(site, action))

    def run(self, root: Behaviour, context: SiteContext | None = None) -> Outcome:
        """Ticks any tree to its end, with Étude's nodes in it set up on this session."""
        needs = [node.needs for node in root.iterate() if isinstance(node, WiredNode)]
        if context is None and any(issubclass(Errand, each) and not issubclass(SiteContext, each) for each in needs):
            with self.errand() as errand:
                return self.run(root, errand)
        check_tree(root, context or self.context)
        wait = partial(self.rig.robot.wait, self.context.config.robot.tick_period)
        return self._runner(root, context or self.context, wait)

    @contextmanager
    def errand(self, planner: str = "calibrated", seed: int = 0) -> Iterator[Errand]:
        """The context of a tree that works at the table. Its plans start from what the actions have cost so far."""
        sites, attendant = self.context, self.rig.attendant()
        config = sites.config.attributes.at_table()
        tally = self.workspace.recall(TIMINGS) or {}
        store = LessonStore(self.workspace, SENSORS)
        study = Study(store, planner_named(planner, config), pr2_repertoire(tally, config.handling), config, seed)
        table = TableStation(sites, attendant.table)
        errand = Errand(
            **vars(sites),
            table=table,
            attendant=attendant,
            study=study,
            explorer=TableExplorer(table, attendant, sites.executor, store.lessons()),
            agent=study.agent(),
            keep=store.add,
        )
        try:
            yield errand
        finally:
            self.answers += errand.answers
            # An action that waits for the operator before each motion is not worth timing.
            if not self._stepping:
                steps = (step.attempt for inquiry in errand.reported for step in inquiry.steps)
                self.workspace.remember(TIMINGS, tallied(tally, steps))


class _Checkpoints(VisitorBase):
    def __init__(self, rig: Rig) -> None:
        super().__init__()
        self._rig = rig

    def run(self, behaviour: Behaviour) -> None:
        if isinstance(behaviour, Leaf) and behaviour.announces and behaviour.status == Status.SUCCESS:
            self._rig.checkpoint()


@contextmanager
def open_session(
    path: Path | str,
    config_file: Path | str | None = None,
    robot: RigOptions | str = "sim",
    learner: str | None = None,
    visitors: Sequence[VisitorBase] = (),
    quiet: bool = False,
) -> Iterator[Session]:
    """Opens the workspace, and connects to the robot. The workspace keeps the settings and the learner it is given."""
    if only_drawing.get():
        raise BadInput('drawing this file would move the robot; put its session under `if __name__ == "__main__":`')
    path, given = Path(path), read_config_file(Path(config_file) if config_file else None)
    options = RigOptions(robot) if isinstance(robot, str) else robot
    check_before_creating(path, given)
    check_rig(options)
    learner_type(learner or DEFAULT_LEARNER)
    with (
        Workspace(path, write=True) as workspace,
        open_rig(options, workspace, settings_of(workspace, given)[0]) as rig,
    ):
        # Settings that the robot has refused are not kept.
        config, chosen = apply_settings(workspace, given), learner or learner_name(workspace)
        log = RunLog(path, config, getattr(rig, "seed", None), options.name, chosen, quiet)

        def runner(root: Behaviour, context: object, wait: Callable[[], None]) -> Outcome:
            workspace.remember("robot", options.name)
            workspace.remember("learner", chosen)
            watchers = [DecisionPictures(path / PICTURES), _Checkpoints(rig), *rig.watchers(root), *visitors]
            return log.run(root, context, wait, watchers)

        yield Session(rig, workspace, config, chosen, runner, options.step)
