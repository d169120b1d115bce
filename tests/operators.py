"""An operator who gives set answers, for the scripted robot."""

from py_trees.common import Status
from scripted import Command

from etude.behaviors.sites.survey import ProposeSite


class ScriptedOperator:
    """An answer may be a function, which acts and then answers."""

    def __init__(self, robot, answers):
        self._robot, self._answers, self.questions = robot, list(answers), []

    def ask(self, question, clicks=False):
        self.questions.append(question)
        answer = self._answers.pop(0)
        return Command(self._robot, "ask", answer if callable(answer) else lambda: answer)


def proposed(stage, *answers):
    """The stage with a site proposed, and an operator who will give these answers."""
    assert stage.before(ProposeSite).tick_to_end(ProposeSite("light", "rocker")) == Status.SUCCESS
    stage.context.operator = ScriptedOperator(stage.robot, answers)
    return stage


def drives_to(robot, pose):
    def answer():
        robot.base = pose
        return True

    return answer
