"""The simulated PR2 at the built-in room's table, and a stage for ticking the errand's leaves and trees there."""

from collections import deque
from dataclasses import replace
from functools import partial

import numpy as np
from py_trees.common import Status

from etude.app.rigs.sim import SimRig
from etude.app.session import Session
from etude.behaviors.table.context import Errand
from etude.behaviors.table.explorer import TableExplorer, pr2_repertoire
from etude.behaviors.table.station import TableStation
from etude.learning.attributes.agent import Agent
from etude.learning.attributes.planners import planner_named
from etude.robot_config.config import load_config
from etude.robot_config.room import Finish, load_room
from etude.robots.contract.waiting import finish
from etude.robots.jobs import Routine
from etude.robots.sim.items import Item
from etude.robots.sim.robot import SimRobot
from etude.trees.runner import run_tree

CONFIG = load_config()
CAN = Item("can", "red", Finish(colour=(0.8, 0.1, 0.1)), (0.056, 0.056, 0.11), 0.15, 50_000, 0.0)


class TableStage:
    def __init__(self, workspace, make_robot=SimRobot):
        self.robot = robot = make_robot(load_room(), CONFIG.simulator, 0)
        self.world, settings = robot.world, CONFIG.attributes.at_table()
        self.session = Session(SimRig(robot, 0, 0.01, workspace), workspace, CONFIG, "anchored")
        self.attendant, self.kept = self.session.rig.attendant(), []
        self.table = TableStation(robot, self.attendant.table, CONFIG)
        self.hand, self.explorer = self.table.hand, TableExplorer(self.table, self.attendant, self.session.rig.executor)
        repertoire, rng = pr2_repertoire({}, settings.handling), np.random.default_rng(0)
        agent = Agent(planner_named("calibrated", settings), repertoire, settings, rng)
        parts = {"explorer": self.explorer, "agent": agent, "tasks": deque(), "keep": self.kept.append}
        self.context = Errand(**vars(self.session.context), table=self.table, **parts)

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
        """The last attempt."""
        return [finish(self.robot, self.explorer.explore(action)) for action in actions][-1]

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
