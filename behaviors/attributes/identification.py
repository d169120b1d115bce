"""The leaves that answer one question about one object."""

from py_trees.common import Status

from ...learning.attributes.inquiry import Inquiry, Observation, Ranking, Sensing
from ...robot_config.attributes import REPORT
from ...robots.jobs import Job
from ..common.leaf import JobLeaf, Leaf
from .context import ANSWER, INQUIRY, OBSERVATION, RANKING, SENSING, TASK, Exploration


class TakeTask(Leaf[Exploration]):
    """Takes up the first task, which stays in the queue until it is answered. It fails if there is none."""

    title = "Take task"
    writes = (TASK,)

    def update(self) -> Status:
        if not self.context.tasks:
            return self.fail("there is no task")
        task = self.context.tasks[0]
        return self.publish(TASK, task)


class PresentObject(JobLeaf[Exploration, None]):
    """Has the robot get the task's object ready."""

    title = "Present object"
    reads = (TASK,)

    def start(self) -> Job[None]:
        return self.context.explorer.present(self.read(TASK).object)


class FormPrior(JobLeaf[Exploration, Inquiry]):
    """Makes the plan for the question, and the belief that it starts from."""

    title = "Form prior belief"
    reads = (TASK,)
    writes = (INQUIRY,)

    def start(self) -> Job[Inquiry]:
        return self.context.executor.submit(self.context.agent.begin, self.read(TASK))

    def finish(self, result: Inquiry) -> Status:
        self.write(INQUIRY, result)
        return self.succeed(str(result.belief))


class PlanNextAction(JobLeaf[Exploration, Ranking]):
    """Values each legal action, and reporting now."""

    title = "Plan next exploratory action"
    reads = (INQUIRY,)
    writes = (RANKING,)

    def start(self) -> Job[Ranking]:
        return self.context.executor.submit(self.context.agent.decide, self.read(INQUIRY))

    def finish(self, result: Ranking) -> Status:
        return self.publish(RANKING, result)


class PlanSaysReport(Leaf[Exploration]):
    """Succeeds if no action is worth more than answering now."""

    title = "Plan says report?"
    reads = (RANKING,)

    def update(self) -> Status:
        choice = self.read(RANKING).choice
        return self.succeed("yes") if choice == REPORT else self.fail(f"no, {choice} first")


class RunExploratoryAction(JobLeaf[Exploration, Sensing]):
    """Runs the chosen action. A failed attempt is an outcome that the plan allows for, so only a fault fails it."""

    title = "Run exploratory action"
    reads = (RANKING,)
    writes = (SENSING,)

    def start(self) -> Job[Sensing]:
        self.feedback_message = action = self.read(RANKING).choice
        return self.context.explorer.explore(action)

    def finish(self, result: Sensing) -> Status:
        return self.publish(SENSING, result)


class Classify(JobLeaf[Exploration, Observation]):
    """Scores the action's recording for each attribute in the question."""

    title = "Classify"
    reads = (TASK, SENSING)
    writes = (OBSERVATION,)

    def start(self) -> Job[Observation]:
        question, recording = self.read(TASK).question, self.read(SENSING).recording
        return self.context.executor.submit(self.context.agent.classify, question, recording)

    def finish(self, result: Observation) -> Status:
        return self.publish(OBSERVATION, result)


class UpdateBelief(Leaf[Exploration]):
    """Weighs the scores into the belief, and follows the action to its state."""

    title = "Update belief"
    reads = (INQUIRY, SENSING, OBSERVATION)
    writes = (INQUIRY,)

    def update(self) -> Status:
        inquiry = self.context.agent.update(self.read(INQUIRY), self.read(SENSING), self.read(OBSERVATION))
        self.write(INQUIRY, inquiry)
        return self.succeed(str(inquiry.belief))


class Report(Leaf[Exploration]):
    """Gives the likeliest answer, which ends the task."""

    title = "Report"
    reads = (INQUIRY,)
    writes = (ANSWER,)

    def update(self) -> Status:
        inquiry = self.read(INQUIRY)
        self.context.tasks.popleft()
        self.context.reported.append(inquiry)
        self.write(ANSWER, answer := inquiry.answer())
        return self.succeed(str(answer))
