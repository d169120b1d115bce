"""The leaves that answer one question about one object."""

from py_trees.common import Status

from ...learning.attributes.inquiry import Inquiry, Observation, Ranking, Sensing
from ...robot_config.attributes import REPORT
from ...robots.jobs import Job
from .context import (
    ANSWER,
    INQUIRY,
    OBSERVATION,
    RANKING,
    SENSING,
    TASK,
    TASKS,
    ExplorationJobLeaf,
    ExplorationLeaf,
    Tasks,
)


class FormPrior(ExplorationJobLeaf[Inquiry]):
    """Makes the plan for the question, and the belief that it starts from."""

    title = "Form prior belief"
    reads = (TASK,)
    writes = (INQUIRY,)

    def start(self) -> Job[Inquiry]:
        return self.context.executor.submit(self.context.agent.begin, self.read(TASK))

    def finish(self, result: Inquiry) -> Status:
        self.write(INQUIRY, result)
        return self.succeed(str(result.belief))


class PlanNextAction(ExplorationJobLeaf[Ranking]):
    """Values each legal action, and reporting now."""

    title = "Plan next exploratory action"
    reads = (INQUIRY,)
    writes = (RANKING,)

    def start(self) -> Job[Ranking]:
        return self.context.executor.submit(self.context.agent.decide, self.read(INQUIRY))


class PlanSaysReport(ExplorationLeaf):
    """Succeeds if no action is worth more than answering now."""

    title = "Plan says report?"
    reads = (RANKING,)

    def update(self) -> Status:
        choice = self.read(RANKING).choice
        return self.succeed("yes") if choice == REPORT else self.fail(f"no, {choice} first")


class RunExploratoryAction(ExplorationJobLeaf[Sensing]):
    """Runs the chosen action. A failed attempt is an outcome that the plan allows for, so only a fault fails it."""

    title = "Run exploratory action"
    reads = (RANKING,)
    writes = (SENSING,)

    def start(self) -> Job[Sensing]:
        self.feedback_message = action = self.read(RANKING).choice
        return self.context.explorer.explore(action)


class Classify(ExplorationJobLeaf[Observation]):
    """Scores the action's recording for each attribute in the question."""

    title = "Classify"
    reads = (TASK, SENSING)
    writes = (OBSERVATION,)

    def start(self) -> Job[Observation]:
        task, recording = self.read(TASK), self.read(SENSING).recording
        return self.context.executor.submit(self.context.agent.classify, task.question, recording, task.graded)


class UpdateBelief(ExplorationLeaf):
    """Weighs the scores into the belief, and follows the action to its state."""

    title = "Update belief"
    reads = (INQUIRY, SENSING, OBSERVATION)
    writes = (INQUIRY,)

    def update(self) -> Status:
        inquiry = self.context.agent.update(self.read(INQUIRY), self.read(SENSING), self.read(OBSERVATION))
        self.write(INQUIRY, inquiry)
        return self.succeed(str(inquiry.belief))


class Report(ExplorationLeaf):
    """Gives the likeliest answer, or says that it cannot tell. That ends a task, unless it is a lesson."""

    title = "Report"
    reads = (TASKS, INQUIRY)
    writes = (TASKS, ANSWER)

    def update(self) -> Status:
        return report(self)


def report(leaf: ExplorationLeaf) -> Status:
    """Answers the first task in the queue, for a leaf that has the ports of `Report`."""
    inquiry, context = leaf.read(INQUIRY), leaf.context
    answer, leaf.announces = context.agent.answer(inquiry), not inquiry.task.learning
    context.reported.append(inquiry)
    if not inquiry.task.learning:
        context.answers.append(answer)
        leaf.write(TASKS, Tasks(leaf.read(TASKS)[1:]))
    return leaf.publish(ANSWER, answer)
