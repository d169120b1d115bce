"""The demonstration: teach the room's mechanisms, practise, do each action, then run an errand."""

from typing import Any

from ...learning.attributes.inquiry import Task
from ...learning.attributes.planners import planner_named
from ...robot_config.errors import BadInput
from ...trees.runner import Outcome
from ..display.output import progress, require_success
from ..rigs.sim import SimRig
from ..session import Session
from .exploration import TableSession

_USUAL_SITES = {"toggle": "toggle", "rocker": "rocker", "drawer": "drawer"}
WORD = "heavy"


def demonstrate(session: Session) -> dict[tuple[str, str], bool]:
    """Whether each site's actions worked. A site that cannot be learned does not stop the others."""
    sites = _sites_to_teach(session)
    worked = {
        (site, action): False for site, skill in sites.items() for action in session.context.skills[skill].actions
    }
    for site, skill in sites.items():
        progress.rule(f"Teach and practise {site}")
        outcome = session.teach(site, skill)
        if outcome.succeeded:
            outcome = session.practise([site])
        _has_succeeded(outcome)
    progress.rule("Perform")
    for site in (site for site in sites if site in session.store.names()):
        # The action that the mechanism is ready for goes first, so that both have something to do.
        state = session.store.state(site)
        for action in sorted(session.store.history(site).actions, key=lambda action: action == state):
            worked[site, action] = _has_succeeded(session.do(site, action))
    return worked


def _has_succeeded(outcome: Outcome) -> bool:
    """Says why a step failed. The demonstration goes on, unless a person stopped it."""
    if outcome.cancelled:
        require_success(outcome)
    if not outcome.succeeded:
        progress.print(outcome.reason, style="red")
    return outcome.succeeded


def _sites_to_teach(session: Session) -> dict[str, str]:
    """Each with its skill: the usual three, or in a simulated room that lacks one, every mechanism there is."""
    if isinstance(session.rig, SimRig):
        kinds = {name: mechanism.kind for name, mechanism in session.rig.robot.world.room.mechanisms.items()}
        if not kinds:
            raise BadInput("the room has no mechanism to teach")
        if not _USUAL_SITES.items() <= kinds.items():
            return kinds
    return _USUAL_SITES


def run_errand(session: Session) -> dict[str, Any] | None:
    """Learns a word, turns the table's light off, and is asked about a new object. None if the room has no means."""
    progress.rule("Answer a question in the dark")
    try:
        table = TableSession(session, planner_named("calibrated", session.context.config.attributes), 0)
        light = session.store.site(table.attendant.table.light or "").name
    except BadInput as obstacle:
        progress.print(f"The errand is left out: {obstacle}", soft_wrap=True)
        return None
    task, answer = Task(table.known_objects[0], (WORD,)), None
    if (outcome := table.prepare_for(task).outcome).succeeded and (outcome := session.do(light, "off")).succeeded:
        progress.print(f"The light is off. {task}", style="bold")
        explored = table.identify(task)
        outcome, answer = explored.outcome, next((str(each.answer()) for each in explored.context.reported), None)
    return {"question": str(task), "answer": answer, "succeeded": outcome.succeeded, "reason": outcome.reason}
