"""The demonstration: teach the room's mechanisms, practise, do each action, then run an errand."""

from collections.abc import Callable
from functools import partial
from typing import Any

from ...learning.attributes.inquiry import Task
from ...robot_config.errors import BadInput
from ...trees.errand import identify_tree
from ...trees.runner import Outcome
from ..display.output import explain, progress, require_success
from ..rigs.sim import SimRig
from ..session import Session

_USUAL_SITES = {"toggle": "toggle", "rocker": "rocker", "drawer": "drawer"}
WORD = "heavy"


def demonstrate(session: Session) -> dict[tuple[str, str], bool]:
    """Whether each site's actions worked. A site that cannot be learned does not stop the others."""
    sites, store = _sites_to_teach(session), session.store
    worked = {(site, action): False for site in sites for action in session.context.skills[sites[site]].actions}
    for site, skill in sites.items():
        if _step(session, f"Teach {site}", partial(session.teach, site, skill)).succeeded:
            _step(session, f"Practise {site}", partial(session.practise, [site]))
    for site in (site for site in sites if site in store.names()):
        # The action that the mechanism is ready for goes first, so that both have something to do.
        for action in sorted(store.history(site).actions, key=lambda action: action == store.state(site)):
            worked[site, action] = _step(session, f"Do {site} {action}", partial(session.do, site, action)).succeeded
    return worked


def run_errand(session: Session) -> dict[str, Any] | None:
    """Turns the table's light off, and asks about an object. None if the room has no means."""
    try:
        attendant = session.rig.attendant()
        light = session.store.site(attendant.table.light or "").name
    except BadInput as obstacle:
        progress.print(f"The errand is left out: {obstacle}", soft_wrap=True)
        return None
    task = Task(attendant.objects[0], (WORD,))
    outcome = _step(session, "Leave the table in the dark", partial(session.do, light, "off"))
    if outcome.succeeded:
        errand = partial(session.run, identify_tree(task.object, WORD))
        outcome = _step(session, f"Light the table, learn `{WORD}` and examine {task.object}", errand)
    answer = next(map(str, session.answers), None)
    return {"question": str(task), "answer": answer, "succeeded": outcome.succeeded, "reason": outcome.reason}


def _step(session: Session, name: str, run: Callable[[], Outcome]) -> Outcome:
    """Prints one line. The demonstration goes on after a failure, unless a person stopped it."""
    start, outcome = session.rig.robot.now(), run()
    if outcome.cancelled:
        require_success(outcome)
    if outcome.succeeded:
        progress.print(f"{name}: done in {(session.rig.robot.now() - start) / 60:.1f} robot minutes", soft_wrap=True)
    else:
        progress.print(f"{name}: failed: {explain(outcome)}", style="red", soft_wrap=True)
    return outcome


def _sites_to_teach(session: Session) -> dict[str, str]:
    """The skill of each site: the usual three or, in a simulated room that lacks one, every mechanism there is."""
    if isinstance(session.rig, SimRig):
        kinds = {name: mechanism.kind for name, mechanism in session.rig.robot.world.room.mechanisms.items()}
        if not kinds:
            raise BadInput("the room has no mechanism to teach")
        if not _USUAL_SITES.items() <= kinds.items():
            return kinds
    return _USUAL_SITES
