"""Serves the page, and the run as it grows, to this machine alone. It only reads the workspace."""

import re
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Lock
from urllib.parse import quote

from ...robot_config.errors import BadInput
from ...trees.snapshots.recording import RecordedRun, read_lines
from ...trees.snapshots.run_folder import RunFolder, list_runs
from .images import decision_image, map_image
from .page import live_page

_LOOPBACK = "127.0.0.1"


class ViewServer(ThreadingHTTPServer):
    """Shows the given run or, without one, whichever is the workspace's latest."""

    def __init__(self, port: int, workspace: Path, run: RunFolder | None = None) -> None:
        try:
            super().__init__((_LOOPBACK, port), _Handler)
        except OSError as error:
            raise BadInput(f"cannot serve on port {port}: {error.strerror}; choose another with --port") from error
        self.url = f"http://{_LOOPBACK}:{self.server_port}/"
        self._workspace, self._run = workspace, run
        self._recording: RecordedRun | None = None
        self._lock = Lock()

    def current(self) -> RunFolder | None:
        return self._run or next(reversed(list_runs(self._workspace)), None)

    def image(self, run: RunFolder, name: str) -> bytes | None:
        if name == "map":
            return map_image(run)
        with self._lock:
            if self._recording is None or self._recording.folder != run:
                self._recording = RecordedRun(run)
            self._recording.refresh()
            decisions = self._recording.of_type("decision")
        return next((decision_image(run, each) for each in decisions if str(each.get("number")) == name), None)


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
        run = self.server.current()
        name = quote(run.name) if run else ""
        # Another site's page could reach this port under a name of its own that resolves to this machine.
        if self.headers.get("Host", "").split(":")[0] not in (_LOOPBACK, "localhost"):
            self.send_error(HTTPStatus.FORBIDDEN)
        elif self.path == "/":
            self._send(live_page().encode(), "text/html; charset=utf-8")
        elif asked := re.fullmatch(r"/stream\?run=(.*)&offset=(\d{1,12})", self.path):
            lines = read_lines(run, int(asked[2]) if asked[1] == name else 0) if run else b""
            self._send(lines, "application/jsonl", run=name)
        elif (
            run
            and (asked := re.fullmatch(rf"/image\?run={re.escape(name)}&name=(\w+)", self.path))
            and (image := self.server.image(run, asked[1]))
        ):
            self._send(image, "image/png" if asked[1] == "map" else "image/jpeg")
        else:
            self.send_error(HTTPStatus.NOT_FOUND)

    def _send(self, body: bytes, media_type: str, status: HTTPStatus = HTTPStatus.OK, run: str = "") -> None:
        self.send_response(status)
        self.send_header("Content-Type", media_type)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "no-store")
        self.send_header("X-Content-Type-Options", "nosniff")
        self.send_header("X-Run", run)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: object) -> None:
        """The page polls twice a second, which is not worth a line each time."""
