"""Serves the page, and the runs as they grow, to this machine alone. It only reads the workspace."""

import json
import re
from contextlib import suppress
from functools import lru_cache
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Lock
from typing import Any
from urllib.parse import parse_qsl

from ...robot_config.errors import BadInput
from ...trees.snapshots.recording import RecordedRun, read_lines
from ...trees.snapshots.run_folder import RunFolder, list_runs
from .images import decision_image, map_image
from .listing import listed
from .page import live_page

_LOOPBACK = "127.0.0.1"


class ViewServer(ThreadingHTTPServer):
    """Shows the given run or, without one, all the workspace's."""

    def __init__(self, port: int, workspace: Path, run: RunFolder | None = None) -> None:
        try:
            super().__init__((_LOOPBACK, port), _Handler)
        except OSError as error:
            raise BadInput(f"cannot serve on port {port}: {error.strerror}; choose another with --port") from error
        self.url = f"http://{_LOOPBACK}:{self.server_port}/"
        self._workspace, self._run = run.workspace if run else workspace.resolve(), run
        self._recording = lru_cache(1)(lambda run, _id: RecordedRun(run))
        self._lock = Lock()

    def listing(self) -> dict[str, Any]:
        return {"workspace": self._workspace.name, "runs": list(filter(None, map(listed, self._runs())))}

    def find(self, name: str | None, run_id: str | None) -> RunFolder | None:
        """The page gives the id too, since it may have met that name on an earlier server."""
        run = next((run for run in self._runs() if run.name == name), None)
        return run if run and run_id in (None, _id_of(run)) else None

    def image(self, run: RunFolder, name: str) -> bytes | None:
        if name == "map":
            return map_image(run)
        with self._lock:
            recording = self._recording(run, _id_of(run))
            recording.refresh()
            decisions = recording.of_type("decision")
        return next((decision_image(run, each) for each in decisions if str(each.get("number")) == name), None)

    def _runs(self) -> list[RunFolder]:
        return [self._run] if self._run else list_runs(self._workspace)


def _id_of(run: RunFolder) -> str | None:
    return entry["id"] if (entry := listed(run)) else None


class _Handler(BaseHTTPRequestHandler):
    server: ViewServer  # pyright: ignore[reportIncompatibleVariableOverride]

    def do_GET(self) -> None:
        # A browser drops requests for pictures that it has scrubbed past.
        with suppress(ConnectionError):
            try:
                self._route()
            except BadInput as error:
                self._send(str(error).encode(), "text/plain; charset=utf-8", HTTPStatus.UNPROCESSABLE_ENTITY)

    def _route(self) -> None:
        path, _, query = self.path.partition("?")
        asked = dict(parse_qsl(query))
        # Another site's page could reach this port under a name of its own that resolves to this machine.
        if self.headers.get("Host", "").split(":")[0] not in (_LOOPBACK, "localhost"):
            self.send_error(HTTPStatus.FORBIDDEN)
        elif path == "/":
            self._send(live_page().encode(), "text/html; charset=utf-8")
        elif path == "/runs":
            self._send(json.dumps(self.server.listing()).encode(), "application/json")
        elif not (run := self.server.find(asked.get("run"), asked.get("id"))):
            self.send_error(HTTPStatus.NOT_FOUND)
        elif path == "/stream" and re.fullmatch(r"[0-9]{1,12}", offset := asked.get("offset", "0")):
            self._send(read_lines(run, int(offset)), "application/jsonl")
        elif path == "/image" and (image := self.server.image(run, name := asked.get("name", ""))):
            self._send(image, "image/png" if name == "map" else "image/jpeg")
        else:
            self.send_error(HTTPStatus.NOT_FOUND)

    def _send(self, body: bytes, media_type: str, status: HTTPStatus = HTTPStatus.OK) -> None:
        self.send_response(status)
        self.send_header("Content-Type", media_type)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "no-store")
        self.send_header("X-Content-Type-Options", "nosniff")
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: object) -> None:
        """The page polls twice a second, which is not worth a line each time."""
