"""The simulated PR2 at the built-in room's table, and a stage for ticking the errand's leaves and trees there."""

from dataclasses import replace
from functools import partial

from py_trees.common import Status

from etude.app.rigs.sim import SimRig
from etude.app.session import Session
from etude.robot_config.config import load_config
from etude.robot_config.room import Finish, load_room
from etude.robots.contract.waiting import finish
from etude.robots.jobs import Routine
from etude.robots.sim.items import Item
from etude.robots.sim.robot import SimRobot
from etude.trees.runner import run_tree

CONFIG = load_config()
CAN = Item("can", Finish(colour=(0.8, 0.1, 0.1)), (0.056, 0.056, 0.11), 0.15, 50_000, 0.0)


class TableStage:
    def __init__(self, workspace, make_robot=SimRobot):
        self.robot = robot = make_robot(load_room(), CONFIG.simulator, 0)
        self.world = robot.world
        self.session = Session(SimRig(robot, 0, 0.01, workspace), workspace, CONFIG, "anchored")
        with self.session.errand() as self.context:
            self.attendant, self.table, self.explorer = (
                self.context.attendant,
                self.context.table,
                self.context.explorer,
            )
        self.hand, self.kept = self.table.hand, []
        self.context.keep = self.kept.append

    def do(self, steps):
        return finish(self.robot, Routine(steps))

    def arrived(self):
        self.do(self.table.arrive())
        return self

    def given(self, **changes):
        """With its hand out, before a can that differs from the usual one by `changes`."""
        if self.robot.is_tucked():
            self.arrived().do(self.hand.come_out())
        self.attendant.items["thing"] = replace(CAN, **changes)
        finish(self.robot, self.explorer.present("thing"))
        return self

    def explore(self, *actions):
        """Prepares for each action as the tree would, and runs it. Gives the last one's result."""
        for action in actions:
            self.prepare(action)
            sensing = finish(self.robot, self.explorer.explore(action))
        return sensing

    def prepare(self, action):
        for _ in range(3):
            if not self.explorer.is_ready(action):
                finish(self.robot, self.explorer.prepare(action))

    def rise(self):
        """How far the object really is above its place of rest on the table."""
        return self.world.item_pose()[2] - self.table.site.spot[2] - self.world.item.size[2] / 2

    def run(self, root, meanwhile=lambda: None):
        def wait():
            meanwhile()
            self.robot.wait(0.2)

        return run_tree(root, self.context, wait)

    def interrupt(self, leaf, after):
        """Stops a running leaf after so many seconds, and lets a long time pass."""
        leaf.setup(context=self.context)
        end, wait = self.robot.now() + after, partial(self.robot.wait, 0.05)
        while self.robot.now() < end:
            leaf.tick_once()
            assert leaf.status == Status.RUNNING
            wait()
        leaf.stop(Status.INVALID)
        self.robot.wait(60)
