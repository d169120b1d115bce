"""Lays the report out."""

from typing import Any
from xml.etree.ElementTree import Element

from ...learning.history import History, Purpose, Trial
from ...learning.locations.learner import Learner, NothingToTouch
from ...learning.store.sites import SiteStore
from ...learning.store.workspace import Workspace
from ...robot_config.config import Config
from ..display.embedding import data_url
from ..display.summary import ActionSummary, summarise
from ..runs.decisions import UNREADABLE
from ..workflows.learners import learner_name, untrained_learner
from .elements import document, figure, tag
from .figures import WINDOW, learning_curve, success_map
from .trials import close_up

RECENT_MISSES = 3
_KEY = (
    "In a success map, teal predicts success and orange failure. Rings are trials that worked, crosses are misses,"
    " the blue dot is the mean of the rings, and the blue sights are where the robot would act now. Practice tries"
    " doubtful points on purpose, so a learning curve dips while the learner finds the edges."
)


def report_page(workspace: Workspace, config: Config) -> str:
    """The maps come from refitting the learner, so they follow every trial and every overruled verdict."""
    store = SiteStore(workspace)
    rows, name = summarise(store), learner_name(workspace)
    sections = []
    for site in store.names():
        learner, history = untrained_learner(workspace, site, config), store.history(site)
        sections += [_action(row, learner, history) for row in rows if row["site"] == site]
    robot = "a simulated robot" if workspace.recall("robot") == "sim" else workspace.recall("pr2") or "the robot"
    trials, minutes = (sum(row[key] for row in rows) for key in ("trials", "robot_minutes"))
    lead = f"{trials} trials in {minutes:.0f} minutes on {robot}, with the {name} learner."
    content = [tag("p", lead), _overview(rows), tag("p", _KEY), *sections]
    return document("What the robot has learned", *content if rows else [tag("p", "No site yet.")])


def _overview(rows: list[ActionSummary]) -> Element:
    headings = "Site", "Action", "Trials", "Worked", "Robot minutes", "Converged"
    table = tag("table", tag("tr", *(tag("th", heading) for heading in headings)))
    for row in rows:
        figures = row["trials"], row["positives"], f"{row['robot_minutes']:.1f}", "yes" if row["converged"] else "no"
        table.append(tag("tr", *(tag("td", str(cell)) for cell in (row["site"], row["action"], *figures))))
    return table


def _action(row: ActionSummary, learner: Learner[Any], history: History) -> Element:
    action = row["action"]
    judged = [t for t in history.trials if t.action == action and t.worked is not None and t.purpose != Purpose.UNDO]
    misses = [trial for trial in judged if not trial.worked]
    progress = "converged" if row["converged"] else "not converged"
    details = tag(
        "div",
        tag("h2", f"{row['site']}: {action}"),
        tag("p", f"{row['trials']} trials, {row['robot_minutes']:.1f} robot minutes, {progress}"),
    )
    if judged:
        curve = learning_curve([bool(trial.worked) for trial in judged])
        details.append(tag("h3", f"Share of the last {WINDOW} trials that worked"))
        details.append(tag("img", src=data_url(curve, "image/svg+xml"), alt="Learning curve"))
        details.append(tag("h3", "Recent misses" if misses else "No misses"))
        details.append(tag("ul", *(_miss(learner, trial) for trial in reversed(misses[-RECENT_MISSES:]))))
    return tag("section", _map(learner, history, action), details)


def _map(learner: Learner[Any], history: History, action: str) -> Element:
    try:
        learner.retrain(history)
        drawn = success_map(learner, action)
    except (*UNREADABLE, NothingToTouch) as error:
        return tag("p", f"No success map: {error}")
    if drawn is None:
        return tag("p", "No success map: no trial has a verdict to learn from yet.")
    picture, decision = drawn
    return figure(picture, "Success map", f"View {decision.view_id}: {decision.note}")


def _miss(learner: Learner[Any], trial: Trial) -> Element:
    caption = f"Trial {trial.id} ({trial.purpose}): {trial.verdict and trial.verdict.note}"
    return close_up(trial, caption, learner.load_view)
