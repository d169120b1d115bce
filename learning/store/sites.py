"""Sites, visits, views and trials in a workspace. Trials are the truth: every model is refitted from them."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import lru_cache
from io import BytesIO
from sqlite3 import Row

import numpy as np
from pydantic import TypeAdapter

from ...perception.geometry import Point
from ...perception.relief import Relief
from ...robot_config.errors import BadInput, unknown_name
from ...robot_config.learning import LearningConfig
from ...robot_config.skills import SkillConfig
from ..history import History, Purpose, Review, Sighting, Trial, Verdict, Visit
from ..locations.learner import Problem
from ..site import Site
from .views import ViewFiles
from .workspace import Workspace

_VIEWS = "views JOIN visits ON visit = visits.id"
_TRIALS = "trials JOIN views ON view = views.id JOIN visits ON visit = visits.id"
_SITE, _VERDICT = TypeAdapter(Site), TypeAdapter(Verdict)


class SiteStore:
    """Every change is committed before its method returns."""

    def __init__(self, workspace: Workspace) -> None:
        self._db, self._insert = workspace.db, workspace.insert
        self.views = ViewFiles(workspace.path / "views", write=workspace.is_writer)
        self._last_view_given = 0
        self._history = lru_cache(1)(self._read_history)

    def names(self) -> list[str]:
        return [row["name"] for row in self._db.execute("SELECT name FROM sites ORDER BY rowid")]

    def site(self, name: str) -> Site:
        return replace(_SITE.validate_json(self._site_row(name)["description"]), name=name)

    def problem(self, site: Site, skill: SkillConfig, config: LearningConfig) -> Problem:
        return Problem(site, skill, config, self.views.load, self.views.memo)

    def add_site(self, site: Site, actions: tuple[str, str]) -> None:
        description, (action, inverse) = _SITE.dump_json(site).decode(), actions
        with self._db:
            self._insert(
                "sites", name=site.name, description=description, action=action, inverse=inverse, converged="[]"
            )

    def update_site(self, site: Site, scene: Relief | None = None) -> None:
        """Stores what has been found out about a site, with the scene by which it is known."""
        with self._db:
            self._db.execute(
                "UPDATE sites SET description = ? WHERE name = ?", (_SITE.dump_json(site).decode(), site.name)
            )
            if scene:
                np.savez_compressed(archive := BytesIO(), **vars(scene))
                self._db.execute("REPLACE INTO scenes VALUES (?, ?)", (site.name, archive.getvalue()))

    def scene(self, site: str) -> Relief | None:
        row = self._db.execute("SELECT relief FROM scenes WHERE site = ?", (site,)).fetchone()
        if row is None:
            return None
        with np.load(BytesIO(row["relief"])) as archive:
            return Relief(archive["heights"], archive["weights"], float(archive["cell"]))

    def rename_site(self, name: str, new_name: str) -> None:
        self._write("UPDATE sites SET name = ? WHERE name = ?", new_name, name)

    def remove_site(self, name: str) -> None:
        self._delete_with_views(self.history(name).sightings, "DELETE FROM sites WHERE name = ?", name)

    def why_set_aside(self, site: str) -> str | None:
        """Why the last practice gave the site up, if it did."""
        return self._site_row(site)["set_aside"]

    def set_aside(self, site: str, why: str | None) -> None:
        self._write("UPDATE sites SET set_aside = ?1 WHERE name = ?2 AND set_aside IS NOT ?1", why, site)

    def forget_state(self, site: str) -> None:
        self._write("UPDATE sites SET state = NULL WHERE name = ?", site)

    def doubt_state(self, site: str, doubted: bool) -> None:
        """Makes the state unknown until the robot next looks, or until the doubt is taken back."""
        self._write("UPDATE sites SET state_doubted = ? WHERE name = ?", doubted, site)

    def state(self, site: str) -> str | None:
        """The mechanism's last known state."""
        row = self._site_row(site)
        return None if row["state_doubted"] else row["state"]

    def converged(self, site: str) -> list[str]:
        """The actions that had converged when the learner was last refitted. It spares `etude status` a refit."""
        return json.loads(self._site_row(site)["converged"])

    def note_converged(self, site: str, actions: list[str]) -> None:
        self._write("UPDATE sites SET converged = ?1 WHERE name = ?2 AND converged != ?1", json.dumps(actions), site)

    def begin_visit(self, site: str, practice_pose: int | None, now: float) -> Visit:
        with self._db:
            number = self._insert("visits", site=site, practice_pose=practice_pose, started=now, ended=now)
        return Visit(number, practice_pose, now, now)

    def last_visit_id(self) -> int:
        return self._last_id("visits")

    def settle(self, visit: int, action: str) -> None:
        self._write("UPDATE visits SET settled = ? WHERE id = ?", action, visit)

    def next_view_id(self) -> int:
        """The id under which to save a view's files. The view counts only once its sighting is recorded."""
        # An interrupted look leaves its id in the learner's caches, so none is given twice.
        self._last_view_given = max(self._last_view_given, self._last_id("views")) + 1
        return self._last_view_given

    def record_sighting(self, sighting: Sighting, now: float) -> None:
        with self._db:
            self._insert(
                "views", id=sighting.view, visit=sighting.visit, state=sighting.state, brightness=sighting.brightness
            )
            self._note(sighting.visit, sighting.state, now)

    def begin_trial(self, sighting: Sighting, action: str, purpose: Purpose, point: Point, now: float) -> Trial:
        """Commits the intent. Until its verdict comes, the mechanism's state is unknown."""
        x, y, z = point
        with self._db:
            number = self._insert(
                "trials", view=sighting.view, action=action, purpose=purpose, x=x, y=y, z=z, started=now
            )
            self._note(sighting.visit, None, now)
        return Trial(number, sighting.visit, sighting.view, action, purpose, point, now)

    def finish_trial(self, trial: Trial, verdict: Verdict, state: str | None, now: float) -> None:
        with self._db:
            values = _VERDICT.dump_json(verdict).decode(), trial.judged(verdict).action, trial.id
            self._db.execute("UPDATE trials SET verdict = ?, action = ?, fault = NULL WHERE id = ?", values)
            self._note(trial.visit, state, now)

    def site_of_trial(self, trial: int) -> str:
        row = self._db.execute(f"SELECT site FROM {_TRIALS} WHERE trials.id = ?", (trial,)).fetchone()
        if row is None:
            raise BadInput(f"there is no trial {trial}; `etude trials` lists them")
        return row["site"]

    def note_fault(self, trial: Trial, reason: str) -> None:
        """Says why the trial has no verdict."""
        self._write("UPDATE trials SET fault = ? WHERE id = ?", reason, trial.id)

    def review(self, reviews: Mapping[int, Review | None]) -> None:
        """A person's review lies over the verdict, and over the robot's setting it aside. None takes it back."""
        with self._db:
            for trial, review in reviews.items():
                if review == Review.SET_ASIDE:
                    self._db.execute("UPDATE trials SET set_aside = 1 WHERE id = ?", (trial,))
                else:
                    self._db.execute("UPDATE trials SET review = ? WHERE id = ?", (review, trial))

    def forget_visits(self, site: str, after: int) -> None:
        """Drops the site's visits that follow the given one, with their views and trials."""
        later = [sighting for sighting in self.history(site).sightings if sighting.visit > after]
        self._delete_with_views(later, "DELETE FROM visits WHERE site = ? AND id > ?", site, after)

    def history(self, site: str) -> History:
        # One transaction gives a reader the tables as they were at one moment, while a run writes to them.
        with self._db:
            self._db.execute("BEGIN")
            (others_changes,) = self._db.execute("PRAGMA data_version").fetchone()
            return self._history(site, (self._db.total_changes, others_changes))

    def _read_history(self, site: str, version: tuple[int, int]) -> History:
        def rows(columns: str, tables: str) -> Iterable[Row]:
            return self._db.execute(f"SELECT {columns} FROM {tables} WHERE site = ? ORDER BY 1", (site,))

        named = self._site_row(site)
        visits = tuple(Visit(**row) for row in rows("id, practice_pose, started, ended, settled", "visits"))
        sightings = tuple(Sighting(**row) for row in rows("views.id AS view, visit, state, brightness", _VIEWS))
        trials = tuple(map(_trial, rows("trials.*, visit", _TRIALS)))
        return History((named["action"], named["inverse"]), visits, sightings, trials)

    def _site_row(self, name: str) -> Row:
        row = self._db.execute("SELECT * FROM sites WHERE name = ?", (name,)).fetchone()
        if row is None:
            raise unknown_name("site", name, self.names())
        return row

    def _last_id(self, table: str) -> int:
        row = self._db.execute("SELECT seq FROM sqlite_sequence WHERE name = ?", (table,)).fetchone()
        return row["seq"] if row else 0

    def _delete_with_views(self, sightings: Iterable[Sighting], statement: str, *values: object) -> None:
        # Rows go first: a kill in between leaves stray files, and never a trial without its view.
        self._write(statement, *values)
        for sighting in sightings:
            self.views.delete(sighting.view)

    def _note(self, visit: int, state: str | None, now: float) -> None:
        self._db.execute("UPDATE visits SET ended = ? WHERE id = ?", (now, visit))
        self._db.execute(
            "UPDATE sites SET state = ?, state_doubted = 0 WHERE name = (SELECT site FROM visits WHERE id = ?)",
            (state, visit),
        )

    def _write(self, statement: str, *values: object) -> None:
        with self._db:
            self._db.execute(statement, values)


@lru_cache(1024)
def _trial(row: Row) -> Trial:
    columns = dict(row)
    columns["point"] = tuple(map(columns.pop, "xyz"))
    columns["purpose"] = Purpose(row["purpose"])
    columns["verdict"] = row["verdict"] and _VERDICT.validate_json(row["verdict"])
    by_robot = Review.SET_ASIDE if columns.pop("set_aside") else None
    columns["review"] = Review(row["review"]) if row["review"] else by_robot
    return Trial(**columns)
