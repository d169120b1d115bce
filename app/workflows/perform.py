"""The execute node: runs the execution tree for each request that another ROS node makes."""

from functools import partial
from pathlib import Path

from py_trees.behaviour import Behaviour
from py_trees.common import Status
from py_trees.visitors import VisitorBase

from ...robot_config.errors import BadInput
from ...robots.pr2.requests import Requests
from ..display.output import progress
from ..rigs import RigOptions
from ..session import Session, open_session


class Cancelled(Exception):
    """Like any exception in a tick, it makes the runner let go and draw the arm back."""


class _Liaison(VisitorBase):
    """Tells the client which leaf is running, and interrupts the tree when the client cancels."""

    def __init__(self, requests: Requests) -> None:
        super().__init__()
        self._requests, self._reported, self._has_interrupted = requests, ("", ""), False

    def initialise(self) -> None:
        # Only once, since the clean-up is ticked too.
        if self._requests.is_cancelled() and not self._has_interrupted:
            self._has_interrupted = True
            raise Cancelled("the request was cancelled")

    def run(self, behaviour: Behaviour) -> None:
        showing = behaviour.name, behaviour.feedback_message
        if behaviour.status == Status.RUNNING and not behaviour.children and showing != self._reported:
            self._reported = showing
            self._requests.report(*showing)


def take_requests(workspace: Path, config_file: Path | None, options: RigOptions) -> None:
    """Returns only when the node is shut down."""
    visitors: list[VisitorBase] = []
    with open_session(workspace, config_file, options, None, visitors) as session:
        requests, robot = Requests(), session.rig.robot
        progress.print(f"Taking requests on {requests.name} for: {', '.join(session.store.names())}", soft_wrap=True)
        while request := requests.next(partial(robot.wait, session.context.config.robot.tick_period)):
            visitors[:] = [_Liaison(requests)]
            _answer(requests, session, *request)


def _answer(requests: Requests, session: Session, site: str, action: str) -> None:
    succeeded, reason = False, "Étude was stopped"
    try:
        outcome = session.do(site, action)
        succeeded, reason = outcome.succeeded, outcome.reason
    except (BadInput, Cancelled) as refusal:
        reason = str(refusal)
    finally:
        requests.conclude(succeeded, reason)
        progress.print(f"{site} {action}: {reason or 'done'}", soft_wrap=True)
