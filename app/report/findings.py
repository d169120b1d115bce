"""What the report says, apart from how it looks: the page and `--json` are both made from this."""

from dataclasses import asdict, dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

import numpy as np

from ...learning.history import History, Purpose, Review
from ...learning.locations.learner import Decision, Learner, NothingToTouch
from ...learning.store.sites import SiteStore
from ...learning.store.views import ViewFiles
from ...learning.store.workspace import Workspace
from ...robot_config.config import Config
from ..display.needs import SiteNeed, needs_of
from ..display.pictures import jpeg, overlay
from ..display.summary import ActionSummary, summarise
from ..display.words import Words, words_as_json
from ..runs.decisions import UNREADABLE, why_unreadable
from ..workflows.curation import ListedTrial, list_trials
from ..workflows.learners import learner_name, untrained_learner
from ..workflows.lessons import words_of

WINDOW = 5
"""The learning curve averages this many trials."""
RECENT_MISSES = 3


@dataclass(frozen=True)
class SuccessMap:
    decision: Decision
    picture: bytes


@dataclass(frozen=True)
class ActionFindings:
    summary: ActionSummary
    trials: list[ListedTrial]
    """Without those that only put a neighbour back."""
    success_map: SuccessMap | str
    """Or why there is none."""

    @property
    def curve(self) -> dict[int, float]:
        """By the id of each trial that has a verdict to go by."""
        judged = [listed.trial for listed in self.trials if listed.trial.worked is not None]
        shares = recent_success([bool(trial.worked) for trial in judged])
        return {trial.id: share for trial, share in zip(judged, shares, strict=True)}

    @property
    def overruled(self) -> list[ListedTrial]:
        return [listed for listed in self.trials if listed.is_overruled]

    @property
    def set_aside(self) -> list[ListedTrial]:
        return [listed for listed in self.trials if listed.trial.review == Review.SET_ASIDE]

    @property
    def recent_misses(self) -> list[ListedTrial]:
        """Latest first. Those that were set aside count, since they show what went wrong."""
        misses = [each for each in self.trials if each.trial.worked is False or each.trial.review == Review.SET_ASIDE]
        return misses[::-1][:RECENT_MISSES]

    def as_json(self) -> dict[str, Any]:
        decision = None if isinstance(self.success_map, str) else self.success_map.decision
        lists = {"overruled": self.overruled, "set_aside": self.set_aside, "recent_misses": self.recent_misses}
        return {
            **self.summary,
            **{name: [listed.trial.id for listed in trials] for name, trials in lists.items()},
            "learning_curve": [{"trial": trial, "share": share} for trial, share in self.curve.items()],
            "choice": decision and {"view": decision.view_id, "point": decision.point, "note": decision.note},
        }


@dataclass(frozen=True)
class Findings:
    workspace: Path
    views: ViewFiles
    robot: str
    learner: str
    needs: list[SiteNeed]
    actions: list[ActionFindings]
    words: Words

    def as_json(self) -> dict[str, Any]:
        return {
            "workspace": str(self.workspace.resolve()),
            "written": datetime.now().astimezone().isoformat(timespec="seconds"),
            "robot": self.robot,
            "learner": self.learner,
            "needs": [asdict(need) for need in self.needs],
            "actions": [action.as_json() for action in self.actions],
            "words": words_as_json(self.words),
        }


def gather_findings(workspace: Workspace, config: Config) -> Findings:
    """The maps come from refitting the learner, so they follow every trial and every overruled verdict."""
    store, actions = SiteStore(workspace), []
    summaries = summarise(store)
    for site in store.names():
        learner, history = untrained_learner(workspace, site, config), store.history(site)
        trials = [listed for listed in list_trials(store, [site]) if listed.trial.purpose != Purpose.UNDO]
        for summary in (row for row in summaries if row["site"] == site):
            of_action = [listed for listed in trials if listed.trial.action == summary["action"]]
            actions.append(ActionFindings(summary, of_action, _success_map(learner, history, summary["action"])))
    robot = "a simulated robot" if workspace.recall("robot") == "sim" else workspace.recall("pr2") or "the robot"
    words = words_of(workspace, config.attributes)
    return Findings(workspace.path, store.views, robot, learner_name(workspace), needs_of(workspace), actions, words)


def recent_success(worked: list[bool]) -> list[float]:
    """After each trial, the share of the last `WINDOW` that worked."""
    return [float(np.mean(worked[max(end - WINDOW, 0) : end])) for end in range(1, len(worked) + 1)]


def _success_map(learner: Learner[Any], history: History, action: str) -> SuccessMap | str:
    """What the learner would do now, in the last view in which the action worked, or else was tried."""
    labels = history.labels(action)
    if not labels:
        return "no trial has a verdict to learn from yet"
    trial = max(labels, key=lambda label: (label.success, label.trial.id)).trial
    try:
        learner.retrain(history)
        view = learner.load_view(trial.view)
        decision = learner.decide(learner.extract(trial.view, trial.visit, view), action, Purpose.PERFORM)
    except NothingToTouch as error:
        return str(error)
    except UNREADABLE as error:
        return why_unreadable(error)
    return SuccessMap(decision, jpeg(overlay(view, decision)))
