"""The tables of a workspace, and the steps that bring each older format to the next."""

import json
import math
import sqlite3

_TABLES = """
CREATE TABLE IF NOT EXISTS memory (key TEXT PRIMARY KEY, value TEXT NOT NULL);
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
CREATE TABLE IF NOT EXISTS scenes (
    site TEXT PRIMARY KEY REFERENCES sites ON UPDATE CASCADE ON DELETE CASCADE, relief BLOB NOT NULL);
CREATE INDEX IF NOT EXISTS visits_by_site ON visits (site);
CREATE INDEX IF NOT EXISTS views_by_visit ON views (visit);
CREATE INDEX IF NOT EXISTS trials_by_view ON trials (view);
CREATE TABLE IF NOT EXISTS lessons (
    id INTEGER PRIMARY KEY AUTOINCREMENT, sensors TEXT NOT NULL, object TEXT NOT NULL, feedback TEXT NOT NULL,
    seconds REAL NOT NULL, given INTEGER NOT NULL);
CREATE TABLE IF NOT EXISTS lesson_features (
    lesson INTEGER NOT NULL REFERENCES lessons ON DELETE CASCADE, step INTEGER NOT NULL, action TEXT NOT NULL,
    trial TEXT NOT NULL, modality TEXT NOT NULL, features BLOB NOT NULL, PRIMARY KEY (lesson, step, modality))
"""


def _widen_keep_outs(db: sqlite3.Connection) -> None:
    """Format 1 allowed for 10.5 cm of localisation error and a closed hand. Format 2 allows for 15 cm and any hand."""
    for row in db.execute("SELECT name, description FROM sites").fetchall():
        site = json.loads(row["description"])
        volume = site["volume"]
        volume["doubt"] = max(volume["doubt"], 0.3)
        volume["hand_radius"] = 0.04 if site["skill"] in ("toggle", "rocker") else 0.07
        for keep_out in volume["keep_outs"]:
            if keep_out["doubt"]:
                from_heading = math.sqrt(max(keep_out["doubt"] ** 2 - 0.105**2, 0.0))
                keep_out["doubt"] = 0.15 + from_heading
        db.execute("UPDATE sites SET description = ? WHERE name = ?", (json.dumps(site), row["name"]))


def _keep_reviews_apart(db: sqlite3.Connection) -> None:
    """In format 1, a person's review overwrote the robot's setting aside of that trial, and the last known state."""
    db.execute("ALTER TABLE sites ADD COLUMN state_doubted INTEGER NOT NULL DEFAULT 0")
    db.execute("ALTER TABLE trials ADD COLUMN set_aside INTEGER NOT NULL DEFAULT 0")
    db.execute("UPDATE trials SET set_aside = 1, review = NULL WHERE review = 'set aside'")


def _to_format_2(db: sqlite3.Connection) -> None:
    _widen_keep_outs(db)
    _keep_reviews_apart(db)


_MIGRATIONS = (_to_format_2,)
"""One step for each format after the first."""
FORMAT_VERSION = 1 + len(_MIGRATIONS)


def upgrade(db: sqlite3.Connection, version: int) -> None:
    """Brings a database of that format, or an empty one, to the present format: wholly, or not at all."""
    with db:
        db.execute("BEGIN IMMEDIATE")
        # Format 1 made each table only when it was first needed.
        for statement in _TABLES.split(";"):
            db.execute(statement)
        for migrate in _MIGRATIONS[max(version, 1) - 1 :]:
            migrate(db)
        db.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
