"""Makes a run's decisions again from its views and verdicts, with no robot."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from pydantic import TypeAdapter

from ...behaviors.skills import load_skills
from ...learning.history import Purpose
from ...learning.locations.learner import Decision, Learner, NothingToTouch, Percept, Problem
from ...learning.locations.registry import learner_type
from ...learning.site import Site
from ...robot_config.config import Config, load_config
from ...robot_config.errors import BadInput
from ...robot_config.extensions import extension_names
from ...robot_config.files import validate
from ...trees.snapshots.recording import RecordedRun, Track
from ...trees.snapshots.run_folder import RunFolder
from ...trees.snapshots.writer import Record
from .decisions import UNREADABLE, load_decision, views_of
from .ledger import Ledger

POINT_TOLERANCE = 1e-4
SCORE_TOLERANCE = 1e-3
"""Both allow for another machine's rounding, and for nothing that a robot could notice."""


@dataclass(frozen=True)
class Difference:
    decision: int
    tick: int
    site: str
    action: str
    what: str

    def __str__(self) -> str:
        return f"Decision {self.decision} ({self.site} {self.action}, tick {self.tick}) differs: {self.what}"


@dataclass(frozen=True)
class Checked:
    agreeing: int
    difference: Difference | None


class _Rerun:
    """One site's learner, told what the recorded one was told."""

    def __init__(self, folder: RunFolder, record: Record) -> None:
        site, config = TypeAdapter(Site).validate_python(record), _settings(record["config"], folder)
        skill = load_skills(config.skills)[site.skill]
        self._folder, self._views = folder, views_of(folder)
        self._learner: Learner[Any] = learner_type(record["learner"])(
            Problem(site, skill.config, config.learning, self._views.load)
        )
        self._percepts: dict[int, Percept] = {}
        self.ledger = Ledger(site.name, skill.actions)

    def look(self, record: Record) -> None:
        self._learner.retrain(self.ledger.history)
        view = record["view"]
        self._percepts = {view: self._learner.extract(view, record["visit"], self._views.load(view))}

    def compare(self, record: Record) -> str | None:
        """How the learner's decision differs from the recorded one, if it does."""
        then = load_decision(self._folder, record)
        if then.view_id not in self._percepts:
            return f"it names view {then.view_id}, which is not the one last taken"
        self._learner.retrain(self.ledger.history)
        try:
            return _difference(then, self._learner.decide(self._percepts[then.view_id], then.action, then.purpose))
        except NothingToTouch as error:
            return f"now {error}"


def check(recording: RecordedRun, track: Track = iter) -> Checked:
    """Stops at the first difference."""
    reruns: dict[str, _Rerun] = {}
    agreeing = 0
    for record in track(recording.events):
        try:
            if record["type"] == "site":
                reruns[record["name"]] = _Rerun(recording.folder, record)
            elif record["type"] in ("history", "trial"):
                reruns[record["site"]].ledger.apply(record)
            elif record["type"] == "view":
                reruns[record["site"]].look(record)
            # The learner does not choose where to put a neighbour back, or which proven point to check.
            elif record["type"] == "decision" and record["purpose"] not in (Purpose.UNDO, Purpose.CHECK):
                if what := reruns[record["site"]].compare(record):
                    where = record["number"], record["tick"], record["site"], record["action"]
                    return Checked(agreeing, Difference(*where, what))
                agreeing += 1
        except FileNotFoundError as error:
            raise BadInput(f"{error.filename} is missing; a site's views go when it is removed or retaught") from error
        except UNREADABLE as error:
            cause = f"{type(error).__name__}: {error}".splitlines()[0]
            raise BadInput(f"cannot check the {record['type']} at tick {record['tick']}: {cause}") from error
    if not agreeing:
        raise BadInput(f"{recording.folder.stream} holds no decision of where to act, so there is nothing to check")
    return Checked(agreeing, None)


def _difference(then: Decision, now: Decision) -> str | None:
    if (then.point is None) != (now.point is None) or (
        then.point and now.point and not math.dist(then.point, now.point) <= POINT_TOLERANCE
    ):
        return f"it was {_place(then)}, and is now {_place(now)}"
    if then.scores.shape != now.scores.shape:
        return f"it scored {then.scores.size} points, and now scores {now.scores.size}"
    if not np.allclose(then.scores, now.scores, rtol=0, atol=SCORE_TOLERANCE):
        return f"the point is the same, but scores have moved by up to {np.abs(then.scores - now.scores).max():.3f}"
    return None


def _place(decision: Decision) -> str:
    if decision.point is None:
        return "to try nothing"
    return "to act at ({:+.1f}, {:+.1f}, {:+.1f}) mm".format(*np.multiply(decision.point, 1000))


def _settings(recorded: Record, folder: RunFolder) -> Config:
    """Today's settings with the run's values, so that a run outlives the coming and going of keys."""

    def carried(default: Any, value: Any) -> Any:
        if isinstance(default, dict) and isinstance(value, dict):
            return {key: carried(default[key], value.get(key, default[key])) for key in default}
        return value

    today = load_config().model_dump(mode="json")
    for section, names in (("skills", extension_names("skill")), ("learning", extension_names("learner"))):
        today[section] |= {name: recorded[section][name] for name in names if name in recorded[section]}
    return validate(Config, carried(today, recorded), folder.stream)
