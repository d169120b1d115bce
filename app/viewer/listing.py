"""What the page's list says of each run. It reads only a stream's first and last lines."""

import json
from functools import lru_cache
from hashlib import sha256
from mmap import ACCESS_READ, mmap
from pathlib import Path
from typing import NamedTuple, TypedDict

from ...trees.snapshots.liveness import is_live
from ...trees.snapshots.run_folder import RunFolder
from ...trees.snapshots.writer import Record

_ENDINGS = {"succeeded": "finished", "failed": "failed", "interrupted": "interrupted"}


class ListedRun(TypedDict):
    name: str
    id: str
    """Tells it from any other workspace's run of that name, and from one that had the name before."""
    command: str
    started: str
    state: str
    """`live`, `finished`, `failed`, `interrupted` or `cut off`."""


class _Ends(NamedTuple):
    id: str
    header: Record
    ending: str | None


def listed(folder: RunFolder) -> ListedRun | None:
    """None for a run that has just been deleted, or has yet to write its first line."""
    try:
        ends = _ends(folder)
        # A tree may end between the reading and the asking, so the last line gets a second look.
        state = ends.ending or ("live" if is_live(folder) else _ends(folder).ending or "cut off")
    except (OSError, ValueError):
        return None
    command, started = ends.header.get("command"), str(ends.header.get("started", ""))
    words = " ".join(map(str, command)) if isinstance(command, list) else ""
    return ListedRun(name=folder.name, id=ends.id, command=words, started=started, state=state)


def _ends(folder: RunFolder) -> _Ends:
    status = folder.stream.stat()
    return _read_ends(folder.stream, (status.st_mtime_ns, status.st_size))


@lru_cache(4096)
def _read_ends(stream: Path, version: tuple[int, int]) -> _Ends:
    with stream.open("rb") as file, mmap(file.fileno(), 0, access=ACCESS_READ) as content:
        first, last = content.readline(), _record(content[content.rfind(b"\n", 0, len(content) - 1) + 1 :])
    ending = _ENDINGS.get(str(last.get("outcome"))) if last.get("type") == "end" else None
    header = {key: value for key, value in _record(first).items() if key in ("command", "started")}
    return _Ends(sha256(bytes(stream.resolve()) + first).hexdigest()[:16], header, ending)


def _record(line: bytes) -> Record:
    """Empty for a line that is unfinished or damaged."""
    try:
        return dict(json.loads(line))
    except (ValueError, TypeError, RecursionError):
        return {}
