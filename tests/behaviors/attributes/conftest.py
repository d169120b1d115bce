from concurrent.futures import Executor, Future

import pytest
from cans import RED_HEAVY_CAN, make_exploration
from py_trees.blackboard import Blackboard
from py_trees.common import Status

from etude.behaviors.attributes.context import TASKS, Tasks
from etude.learning.attributes.inquiry import Task


class HeldExecutor(Executor):
    """Computes nothing until it is released, like a busy worker thread."""

    def __init__(self):
        self.waiting = []

    def submit(self, fn, /, *args):
        self.waiting.append((Future(), fn, args))
        return self.waiting[-1][0]

    def release(self):
        while self.waiting:
            future, fn, args = self.waiting.pop()
            if future.set_running_or_notify_cancel():
                future.set_result(fn(*args))


class Stage:
    """One leaf at a time, with an agent that knows the cans and a robot that plays them back."""

    def __init__(self):
        self.task = Task(RED_HEAVY_CAN, ("heavy",))
        self.kept = []
        self.context = make_exploration(keep=self.kept.append, executor=HeldExecutor())
        self.agent, self.robot = self.context.agent, self.context.explorer

    def start(self, leaf, inputs=()):
        leaf.setup(context=self.context)
        for port, value in ({TASKS: Tasks([self.task])} | dict(inputs)).items():
            Blackboard.set(f"/etude/{port.key}", value)
        leaf.tick_once()
        return leaf

    def run(self, leaf, inputs=()):
        if self.start(leaf, inputs).status == Status.RUNNING:
            self.let_time_pass()
            leaf.tick_once()
        return leaf

    def interrupt(self, leaf, inputs=()):
        assert self.start(leaf, inputs).status == Status.RUNNING
        leaf.stop(Status.INVALID)
        self.let_time_pass()

    def let_time_pass(self):
        self.robot.wait()
        self.context.executor.release()

    def __getitem__(self, port):
        return Blackboard.storage.get(f"/etude/{port.key}")


@pytest.fixture
def stage():
    return Stage()
