"""A robot with no physics and no errors, in front of a rocker on a flat wall, and a stage for ticking leaves on it."""

import math
from concurrent.futures import Future
from functools import lru_cache

import cv2
import numpy as np
from py_trees.blackboard import Blackboard
from py_trees.common import Status

from etude.behaviors.common.leaf import InlineExecutor
from etude.behaviors.sites.approach import SquareUp
from etude.behaviors.sites.context import SiteContext
from etude.behaviors.sites.hint import FindLaserSpot
from etude.behaviors.sites.learner import ExtractFeatures, QuerySvm, Retrain
from etude.behaviors.sites.part import FindPart
from etude.behaviors.sites.survey import ProposeSite, StoreSite
from etude.behaviors.sites.trial import DetectSuccess, RecordTrial, RunBehavior
from etude.behaviors.sites.view import CapturePointCloud, ReadState
from etude.behaviors.sites.visit import BeginVisit
from etude.behaviors.skills import load_skills
from etude.learning.history import Purpose
from etude.learning.locations.registry import learner_type
from etude.learning.store.sites import SiteStore
from etude.perception.camera import Camera
from etude.perception.geometry import Pose2D, transform
from etude.perception.occupancy import OccupancyMap
from etude.perception.view import Picture, Scan
from etude.robot_config.config import config_with, load_config
from etude.robot_config.files import overlay
from etude.robots.guard import Ending, HandReading
from etude.robots.jobs import Handle, RobotFault
from etude.robots.protocol import Battery
from etude.trees.runner import run_tree
from etude.trees.teach import teach_tree

SWITCH = np.array([4.0, 2.0, 1.2])
CAMERA = Camera(480, 400, 600.0, 600.0, 240.0, 200.0)
_GUESSES = {"skills": {"rocker": {"actions": {"on": {"first_guess": 0.025}, "off": {"first_guess": -0.025}}}}}
CONFIG = config_with(overlay(load_config().model_dump(), _GUESSES), "the stage")
"""The first trial then turns the light on, whichever leaf is under test."""
MOTIONS = {"drive", "shift", "look_at", "move_torso", "tuck", "untuck", "move", "grip"}


@lru_cache(32)
def _relief(camera_on_map, is_on):
    """The wall with the plate on it, and the rocker on that, pressed in at the top when on."""
    pose = np.frombuffer(camera_on_map).reshape(4, 4)
    v, u = np.mgrid[: CAMERA.height : 3, : CAMERA.width : 3]
    rays = np.dstack([(u - CAMERA.cx) / CAMERA.fx, (v - CAMERA.cy) / CAMERA.fy, np.ones(u.shape)])
    on_map, eye = rays @ pose[:3, :3].T, pose[:3, 3] - SWITCH
    _, y, z = np.moveaxis(eye + on_map * ((-0.007 - eye[0]) / on_map[..., :1]), 2, 0)
    heights = 0.005 * ((abs(y) < 0.035) & (abs(z) < 0.057))
    heights += (0.0035 + (-0.08 if is_on else 0.08) * z) * ((abs(y) < 0.017) & (abs(z) < 0.034))
    points = (rays * ((-heights - eye[0]) / on_map[..., 0])[..., None]).astype(np.float32)
    return points.repeat(3, axis=0).repeat(3, axis=1)


class Command(Handle):
    """Takes effect at the robot's next wait."""

    def __init__(self, robot, name, effect):
        self.robot, self.name, self.effect, self.finished, self.fault = robot, name, effect, False, None
        robot.commands.append(name)
        robot.pending.append(self)

    def finish(self):
        self.finished, self.fault = True, self.robot.faults.get(self.name)
        self.value = None if self.fault else self.effect()

    def done(self):
        return self.finished

    def result(self):
        if self.fault:
            raise RobotFault(*self.fault) if isinstance(self.fault, tuple) else RobotFault(self.fault)
        return self.value

    def cancel(self):
        if self in self.robot.pending:
            self.robot.pending.remove(self)
            self.robot.cancelled.append(self.name)


class ScriptedRobot:
    def __init__(self):
        self.commands, self.pending, self.cancelled, self.faults, self.presses = [], [], [], {}, []
        self.clock, self.base, self.target = 0.0, Pose2D(2.9, 1.9, 0.0), (1.1, 0.1, 1.2)
        self.tool, self.tucked, self.gap = np.zeros(3), True, 0.0
        self.light_on, self.laser, self.jammed, self.wall = False, True, False, True
        self.is_turned_over, self.lamp_radiance = False, 40
        self.power, self.run_stopped = Battery(1.0, False), False
        self.before_wait = lambda: None

    def now(self):
        return self.clock

    def wait(self, seconds):
        self.before_wait()
        self.clock += seconds
        while self.pending:
            self.pending.pop().finish()

    def floor_map(self):
        return OccupancyMap(np.ones((80, 80), bool), 0.05, Pose2D(0, 0, 0))

    def charging_pose(self):
        return Pose2D(1.0, 1.0, 0.0)

    def base_pose(self):
        return self.base

    def colour_camera(self):
        pose = np.eye(4)
        pose[:3, 3] = eye = np.array([0.05, 0.0, 1.4])
        ahead = (self.target - eye) / np.linalg.norm(self.target - eye)
        right = np.cross(ahead, (0, 0, 1)) / math.hypot(*ahead[:2])
        pose[:3, :3] = np.column_stack([right, np.cross(ahead, right), ahead])
        return CAMERA, pose

    def hand(self):
        return HandReading(tuple(self.tool), self.gap, 0.0, (0.0, 0.0, 9.8))

    def is_tucked(self):
        return self.tucked

    def battery(self):
        return self.power

    def is_run_stopped(self):
        return self.run_stopped

    def drive(self, goal):
        assert self.tucked
        return self._set("drive", base=goal)

    def shift(self, step):
        assert self.tucked
        return self._set("shift", base=self.base.compose(step), laser=False)

    def look_at(self, point):
        return self._set("look_at", target=point)

    def move_torso(self, height):
        return self._set("move_torso")

    def tuck(self):
        return self._set("tuck", tucked=True)

    def untuck(self, position, yaw, roll):
        return self._set("untuck", tucked=False, tool=np.array(position))

    def grip(self, gap):
        return self._set("grip", gap=gap)

    def move(self, move):
        def effect():
            self.tool = np.add(move.position, self.tool if move.relative else 0)
            depth, y, z = transform(self.base.matrix(), self.tool) - SWITCH + (0.019, 0, 0)
            if depth < 0:
                return Ending.TRAVEL
            self.tool[0] -= depth
            self.presses.append((y, z))
            if abs(y) < 0.022 and 0.004 < abs(z) < 0.045 and not self.jammed:
                self.light_on = bool(z > 0)
            return Ending.CONTACT

        return Command(self, "move", effect)

    def photograph(self, region=None, binning=1, exposure=None):
        def effect():
            picture = Picture(None, CAMERA.crop(region or CAMERA.frame, min(binning, 8)), self.colour_camera()[1])
            albedo = np.full((picture.camera.height, picture.camera.width, 3), 0.5, np.float32)

            def paint(half_width, half_height, colour):
                corners = SWITCH + np.array([(0, 1, 1), (0, 1, -1), (0, -1, -1), (0, -1, 1)]) * (
                    0,
                    half_width,
                    half_height,
                )
                pixels = picture.project(transform(self.base.inverse().matrix(), corners))
                cv2.fillConvexPoly(albedo, np.round(pixels).astype(np.int32), colour)

            paint(0.035, 0.057, (0.9, 0.9, 0.9))
            paint(0.017, 0.034, (0.2, 0.2, 0.2))
            if self.laser:
                paint(0.004, 0.004, (0.2, 12.0, 0.2))
            seconds = exposure or 0.02
            pixels = cv2.convertScaleAbs(
                albedo, alpha=255 * seconds * (self.lamp_radiance if self.light_on != self.is_turned_over else 12)
            )
            return Picture(pixels, picture.camera, picture.pose, seconds)

        return Command(self, "photograph", effect)

    def scan(self):
        def effect():
            pose = self.colour_camera()[1]
            points = _relief((self.base.matrix() @ pose).tobytes(), self.light_on)
            return Scan(points if self.wall else np.full_like(points, np.nan), pose)

        return Command(self, "scan", effect)

    def _set(self, name, **changes):
        return Command(self, name, lambda: vars(self).update(changes))


class Stage:
    """`stage[PORT]` reads and writes the blackboard, and `before(Leaf)` runs the leaves that would precede that one."""

    def __init__(self, workspace, learner="anchored"):
        self.robot, self.store, config = ScriptedRobot(), SiteStore(workspace), CONFIG
        skills, self.budgets = load_skills(config.skills), config.robot.budgets
        self.context = SiteContext(self.robot, config, self.store, skills, learner_type(learner), InlineExecutor())
        self._steps = [
            FindLaserSpot(),
            ProposeSite("light", "rocker"),
            StoreSite(),
            BeginVisit("light", "on"),
            FindPart(),
            SquareUp(),
            Retrain(),
            CapturePointCloud(),
            ExtractFeatures(),
            ReadState(),
            Retrain(),
            QuerySvm(Purpose.SEED),
            RunBehavior(),
            DetectSuccess(),
            RecordTrial(),
        ]

    def __getitem__(self, port):
        return Blackboard.get(f"/etude/{port.key}")

    def __setitem__(self, port, value):
        Blackboard.set(f"/etude/{port.key}", value)

    def before(self, leaf_type=()):
        while self._steps and not isinstance(self._steps[0], leaf_type):
            step = self._steps.pop(0)
            assert self.tick_to_end(step) == Status.SUCCESS, step.feedback_message
        self.robot.commands.clear()
        return self

    def set_budgets(self, **changes):
        config, self.budgets = self.context.config, self.budgets.model_copy(update=changes)
        self.context.config = config.model_copy(
            update={"robot": config.robot.model_copy(update={"budgets": self.budgets})}
        )

    def teach(self):
        assert self.run(teach_tree("light", "rocker")).succeeded
        self.robot.commands.clear()
        self.robot.presses.clear()
        return self

    def look(self):
        for leaf in (CapturePointCloud(), Retrain(), ExtractFeatures(), ReadState(), Retrain()):
            assert self.tick_to_end(leaf) == Status.SUCCESS

    def miss(self, times):
        """Jams the switch, and tries `on` so many times in a new visit."""
        self.robot.jammed = True
        self.try_on(times)

    def try_on(self, times):
        for leaf in (BeginVisit("light", "on"), SquareUp()):
            self.tick_to_end(leaf)
        for _ in range(times):
            self.look()
            for leaf in (QuerySvm(Purpose.PERFORM), RunBehavior(), DetectSuccess(), RecordTrial()):
                assert self.tick_to_end(leaf) == Status.SUCCESS

    def tick_to_end(self, leaf):
        leaf.setup(context=self.context)
        for _ in range(100_000):
            leaf.tick_once()
            if leaf.status != Status.RUNNING:
                return leaf.status
            self.robot.wait(1.0)
        raise AssertionError(f"{leaf.name} never ended")

    def interrupt(self, leaf, during):
        """Stops the leaf once it has started the named command. Returns the commands that were cancelled."""
        leaf.setup(context=self.context)
        leaf.tick_once()
        while during not in [command.name for command in self.robot.pending]:
            assert leaf.status == Status.RUNNING
            self.robot.wait(1.0)
            leaf.tick_once()
        leaf.stop(Status.INVALID)
        leaf.stop(Status.INVALID)
        return self.robot.cancelled

    def interrupt_computation(self, leaf):
        """Stops the leaf while its computation waits for the executor. Returns whether that was cancelled."""
        futures = []

        class Busy:
            def submit(self, *_):
                futures.append(Future())
                return futures[-1]

        self.context.executor = Busy()
        leaf.setup(context=self.context)
        leaf.tick_once()
        assert leaf.status == Status.RUNNING
        leaf.stop(Status.INVALID)
        return futures[0].cancelled()

    def changes_nothing_when_stopped(self, leaf):
        """For a leaf that answers within its tick: py_trees stops those too, both before and after they have run."""
        leaf.setup(context=self.context)
        leaf.stop(Status.INVALID)
        leaf.tick_once()
        after = list(self.robot.commands), dict(Blackboard.storage), self.history()
        leaf.stop(Status.INVALID)
        return after == (self.robot.commands, Blackboard.storage, self.history())

    def history(self):
        return self.store.history("light")

    def run(self, root):
        return run_tree(root, self.context, lambda: self.robot.wait(1.0))
