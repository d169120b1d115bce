import os
import sys

import pytest

from etude.learning.attributes.belief import Answer
from etude.learning.attributes.lessons import Feedback
from etude.robot_config.errors import BadInput
from etude.robot_config.table import TableSite
from etude.robots.jobs import RobotFault
from etude.robots.people.attendant import OperatorAttendant
from etude.robots.people.terminal import TerminalOperator

TABLE = TableSite(spot=(1, 1, 0.75), heading=0)


@pytest.fixture
def terminal(monkeypatch):
    """A real terminal: type into it, and read what the attendant has said."""
    typist, device = os.openpty()
    with os.fdopen(device) as stdin, os.fdopen(typist, "wb", buffering=0) as keys:
        monkeypatch.setattr(sys, "stdin", stdin)
        said = []
        yield OperatorAttendant(TerminalOperator(said.append), TABLE), keys, said


def answered(job, keys, typed):
    assert not job.done()
    keys.write(typed)
    assert any(job.done() for _ in range(100_000))
    return job.result()


@pytest.mark.parametrize(
    ("labels", "typed", "feedback"),
    [
        ({"red": True}, b"n\n", Feedback({"red": False})),
        ({"red": True, "soft": False}, b"y\n", Feedback({"red": True, "soft": False})),
        ({"red": True, "soft": False}, b"it is soft\nn\n", Feedback({"soft": True}, {"red": True, "soft": False})),
        (
            {"red": True},
            b"It is Sandy, not wet and hot.\ny\n",
            Feedback({"red": True, "sandy": True, "wet": False, "hot": True}),
        ),
    ],
)
def test_a_verdict_and_any_remarks_become_feedback(terminal, labels, typed, feedback):
    attendant, keys, _ = terminal
    assert answered(attendant.judge(Answer("mug", labels, 0.9, 1.0)), keys, typed) == feedback


def test_a_word_typed_while_the_robot_works_is_kept_but_a_stray_yes_is_not(terminal):
    attendant, keys, _ = terminal
    keys.write(b"it is fragile\ny\n")
    os.read(keys.fileno(), 100)  # the echo shows that the terminal has taken it in
    feedback = answered(attendant.judge(Answer("mug", {"red": True}, 0.9, 1.0)), keys, b"n\n")
    assert feedback == Feedback({"red": False, "fragile": True})


def test_it_says_what_was_lost_and_a_refusal_is_a_fault(terminal):
    attendant, keys, said = terminal
    with pytest.raises(RobotFault, match="did not hand over mug"):
        answered(attendant.place("mug", "has fallen over"), keys, b"n\n")
    assert said[0].startswith("I have lost mug: it has fallen over. Please stand mug")


def test_without_a_table_it_says_what_to_configure():
    with pytest.raises(BadInput, match="where the table is in --config"):
        OperatorAttendant(TerminalOperator(print), None)
