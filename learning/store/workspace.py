"""The folder that holds everything learned: one SQLite database, with pictures and clouds beside it."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any, Self

from filelock import FileLock, Timeout

from ...robot_config.errors import BadInput
from .schema import FORMAT_VERSION, upgrade

_DATABASE = "etude.sqlite"
_BUSY_SECONDS = 60


class Workspace:
    """Opens a workspace. One writer may have it at a time, and any number of readers. A writer creates it."""

    def __init__(self, path: Path, *, write: bool) -> None:
        self.path, self.is_writer = path, write
        self._lock = FileLock(path / "writer.lock", timeout=0, thread_local=False)
        if not write:
            self.require(path)
        try:
            if write:
                path.mkdir(parents=True, exist_ok=True)
                self._lock.acquire()
            self.db = self._connect()
        except Timeout:
            raise BadInput(f"another command is writing to the workspace {path}") from None
        except (OSError, sqlite3.Error, BadInput) as error:
            self._lock.release()
            raise BadInput(f"cannot open the workspace {path}: {getattr(error, 'strerror', None) or error}") from error

    @staticmethod
    def exists(path: Path) -> bool:
        return (path / _DATABASE).is_file()

    @staticmethod
    def require(path: Path) -> None:
        """For commands that need what was learned: a mistyped path must not become a new, empty workspace."""
        if not Workspace.exists(path):
            raise BadInput(f"there is no workspace at {path}; make one with `etude teach` or `etude demo`")

    def recall(self, key: str) -> Any:
        """A JSON value that was remembered, or None."""
        row = self.db.execute("SELECT value FROM memory WHERE key = ?", (key,)).fetchone()
        return json.loads(row["value"]) if row else None

    def remember(self, key: str, value: Any) -> None:
        with self.db:
            self.db.execute("REPLACE INTO memory (key, value) VALUES (?, ?)", (key, json.dumps(value)))

    def insert(self, table: str, **columns: object) -> int:
        """Adds a row within the caller's transaction, and returns its number."""
        statement = f"INSERT INTO {table} ({', '.join(columns)}) VALUES (:{', :'.join(columns)})"
        return self.db.execute(statement, columns).lastrowid or 0

    def close(self) -> None:
        self.db.close()
        self._lock.release()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _connect(self) -> sqlite3.Connection:
        # SQLite's default journal is kept: a write-ahead log cannot be read on a full disk, or over NFS.
        db = sqlite3.connect(self.path / _DATABASE, timeout=_BUSY_SECONDS)
        (version,) = db.execute("PRAGMA user_version").fetchone()
        if version > FORMAT_VERSION:
            raise BadInput(f"its format {version} is newer than this Étude's {FORMAT_VERSION}; upgrade Étude")
        if version < FORMAT_VERSION and not self.is_writer:
            # A reader changes nothing on disk, so it upgrades a copy.
            with closing(db) as on_disk:
                db = sqlite3.connect(":memory:")
                on_disk.backup(db)
        db.row_factory = sqlite3.Row
        db.execute("PRAGMA foreign_keys = ON")
        if version < FORMAT_VERSION:
            upgrade(db, version)
        return db
