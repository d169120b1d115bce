"""Sites, visits, views and trials in a workspace. Trials are the truth: every model is refitted from them."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import astuple, replace
from functools import lru_cache
from typing import Any

from pydantic import TypeAdapter

from ...perception.geometry import Point
from ...robot_config.errors import BadInput, unknown_name
from ..history import History, Purpose, Review, Sighting, Trial, Verdict, Visit
from ..site import Site
from .views import ViewFiles
from .workspace import Workspace

_SCHEMA = """
CREATE TABLE IF NOT EXISTS sites (
    name TEXT PRIMARY KEY, description TEXT NOT NULL, action TEXT NOT NULL, inverse TEXT NOT NULL, state TEXT,
    converged TEXT NOT NULL, set_aside TEXT);
CREATE TABLE IF NOT EXISTS visits (
    id INTEGER PRIMARY KEY AUTOINCREMENT, site TEXT NOT NULL REFERENCES sites ON UPDATE CASCADE ON DELETE CASCADE,
    practice_pose INTEGER, started REAL NOT NULL, ended REAL NOT NULL, settled TEXT);
CREATE TABLE IF NOT EXISTS views (
    id INTEGER PRIMARY KEY AUTOINCREMENT, visit INTEGER NOT NULL REFERENCES visits ON DELETE CASCADE,
    state TEXT, brightness REAL);
CREATE TABLE IF NOT EXISTS trials (
    id INTEGER PRIMARY KEY AUTOINCREMENT, view INTEGER NOT NULL REFERENCES views ON DELETE CASCADE,
    action TEXT NOT NULL, purpose TEXT NOT NULL, x REAL NOT NULL, y REAL NOT NULL, z REAL NOT NULL,
    started REAL NOT NULL, verdict TEXT, fault TEXT, review TEXT);
CREATE INDEX IF NOT EXISTS visits_by_site ON visits (site);
CREATE INDEX IF NOT EXISTS views_by_visit ON views (visit);
CREATE INDEX IF NOT EXISTS trials_by_view ON trials (view);
"""
_SITE, _VERDICT = TypeAdapter(Site), TypeAdapter(Verdict)


class SiteStore:
    """Every change is committed before its method returns."""

    def __init__(self, workspace: Workspace) -> None:
        self._db = workspace.db
        self._db.executescript(_SCHEMA)
        self.views = ViewFiles(workspace.path / "views", write=workspace.is_writer)
        self._last_view_given = 0
        self._history = lru_cache(1)(self._read_history)

    def names(self) -> list[str]:
        return [name for (name,) in self._db.execute("SELECT name FROM sites ORDER BY rowid")]

    def site(self, name: str) -> Site:
        return replace(_SITE.validate_json(self._site_row("description", name)[0]), name=name)

    def add_site(self, site: Site, actions: tuple[str, str]) -> None:
        self._write(
            "INSERT INTO sites VALUES (?, ?, ?, ?, NULL, '[]', NULL)",
            site.name,
            _SITE.dump_json(site).decode(),
            *actions,
        )

    def rename_site(self, name: str, new_name: str) -> None:
        self._write("UPDATE sites SET name = ? WHERE name = ?", new_name, name)

    def remove_site(self, name: str) -> None:
        self._delete_with_views(self.history(name).sightings, "DELETE FROM sites WHERE name = ?", name)

    def why_set_aside(self, site: str) -> str | None:
        """Why the last practice gave the site up, if it did."""
        return self._site_row("set_aside", site)[0]

    def set_aside(self, site: str, why: str | None) -> None:
        self._write("UPDATE sites SET set_aside = ? WHERE name = ?", why, site)

    def forget_state(self, site: str) -> None:
        self._write("UPDATE sites SET state = NULL WHERE name = ?", site)

    def state(self, site: str) -> str | None:
        """The mechanism's last known state."""
        return self._site_row("state", site)[0]

    def converged(self, site: str) -> list[str]:
        """The actions that had converged when the learner was last asked. It spares `etude status` a refit."""
        return json.loads(self._site_row("converged", site)[0])

    def note_converged(self, site: str, actions: list[str]) -> None:
        self._write("UPDATE sites SET converged = ?1 WHERE name = ?2 AND converged != ?1", json.dumps(actions), site)

    def begin_visit(self, site: str, practice_pose: int | None, now: float) -> Visit:
        visit = self._write("INSERT INTO visits VALUES (NULL, ?, ?, ?, ?, NULL)", site, practice_pose, now, now)
        return Visit(visit, practice_pose, now, now)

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
            self._db.execute("INSERT INTO views VALUES (?, ?, ?, ?)", astuple(sighting))
            self._note(sighting.visit, sighting.state, now)

    def begin_trial(self, sighting: Sighting, action: str, purpose: Purpose, point: Point, now: float) -> Trial:
        """Commits the intent. Until its verdict comes, the mechanism's state is unknown."""
        with self._db:
            cursor = self._db.execute(
                "INSERT INTO trials VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, NULL, NULL, NULL)",
                (sighting.view, action, purpose, *point, now),
            )
            self._note(sighting.visit, None, now)
        return Trial(cursor.lastrowid or 0, sighting.visit, sighting.view, action, purpose, point, now)

    def finish_trial(self, trial: Trial, verdict: Verdict, state: str | None, now: float) -> Trial:
        with self._db:
            self._db.execute(
                "UPDATE trials SET verdict = ?, fault = NULL WHERE id = ?",
                (_VERDICT.dump_json(verdict).decode(), trial.id),
            )
            self._note(trial.visit, state, now)
        return replace(trial, verdict=verdict)

    def site_of_trial(self, trial: int) -> str:
        row = self._db.execute(
            "SELECT site FROM trials JOIN views ON view = views.id JOIN visits ON visit = visits.id"
            " WHERE trials.id = ?",
            (trial,),
        ).fetchone()
        if row is None:
            raise BadInput(f"there is no trial {trial}; `etude trials` lists them")
        return row[0]

    def last_judged_trial_id(self) -> int:
        return self._db.execute("SELECT coalesce(max(id), 0) FROM trials WHERE verdict IS NOT NULL").fetchone()[0]

    def note_fault(self, trial: Trial, reason: str) -> None:
        """Says why the trial has no verdict."""
        self._write("UPDATE trials SET fault = ? WHERE id = ?", reason, trial.id)

    def review(self, reviews: Mapping[int, Review | None]) -> None:
        """The verdicts themselves are kept, so a review can be taken back."""
        with self._db:
            self._db.executemany("UPDATE trials SET review = ?2 WHERE id = ?1", reviews.items())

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
        action, inverse = self._site_row("action, inverse", site)
        visits = self._db.execute(
            "SELECT id, practice_pose, started, ended, settled FROM visits WHERE site = ? ORDER BY id", (site,)
        )
        views = self._db.execute(
            "SELECT views.id, visit, state, brightness FROM views JOIN visits ON visit = visits.id"
            " WHERE site = ? ORDER BY views.id",
            (site,),
        )
        trials = self._db.execute(
            "SELECT trials.id, visit, view, action, purpose, x, y, z, trials.started, verdict, fault, review"
            " FROM trials JOIN views ON view = views.id JOIN visits ON visit = visits.id"
            " WHERE site = ? ORDER BY trials.id",
            (site,),
        )
        return History(
            (action, inverse),
            tuple(Visit(*row) for row in visits),
            tuple(Sighting(*row) for row in views),
            tuple(map(_trial, trials)),
        )

    def _site_row(self, columns: str, name: str) -> tuple[Any, ...]:
        row = self._db.execute(f"SELECT {columns} FROM sites WHERE name = ?", (name,)).fetchone()
        if row is None:
            raise unknown_name("site", name, self.names())
        return row

    def _last_id(self, table: str) -> int:
        row = self._db.execute("SELECT seq FROM sqlite_sequence WHERE name = ?", (table,)).fetchone()
        return row[0] if row else 0

    def _delete_with_views(self, sightings: Iterable[Sighting], statement: str, *values: object) -> None:
        # Rows go first: a kill in between leaves stray files, and never a trial without its view.
        self._write(statement, *values)
        for sighting in sightings:
            self.views.delete(sighting.view)

    def _note(self, visit: int, state: str | None, now: float) -> None:
        self._db.execute("UPDATE visits SET ended = ? WHERE id = ?", (now, visit))
        self._db.execute(
            "UPDATE sites SET state = ? WHERE name = (SELECT site FROM visits WHERE id = ?)", (state, visit)
        )

    def _write(self, statement: str, *values: object) -> int:
        with self._db:
            return self._db.execute(statement, values).lastrowid or 0


@lru_cache(1024)
def _trial(row: tuple[Any, ...]) -> Trial:
    id, visit, view, action, purpose, x, y, z, started, verdict, fault, review = row
    verdict, review = verdict and _VERDICT.validate_json(verdict), review and Review(review)
    return Trial(id, visit, view, action, Purpose(purpose), (x, y, z), started, verdict, fault, review)
