"""Appends records to a run's stream. Whatever goes wrong here, the robot carries on."""

import json
from collections.abc import Callable, Iterable
from typing import Any

from .run_folder import FORMAT_VERSION, RunFolder

Record = dict[str, Any]


class RunWriter:
    """One command's stream, which may hold several trees. `warn` hears once of each kind of trouble."""

    def __init__(self, folder: RunFolder, header: Record, warn: Callable[[str], None]) -> None:
        self.folder, self.ticks, self.size = folder, 0, 0
        self._warn, self._warned = warn, set[type]()
        self._stopped = False
        try:
            folder.stream.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            self._stop(error)
        self.write([{"type": "run", "format": FORMAT_VERSION, **header}])

    def write(self, records: Iterable[Record]) -> None:
        """Hands the lines to the operating system at once, so that viewers see them and a kill loses none."""
        lines = "".join(filter(None, map(self._line, records)))
        if lines and not self._stopped:
            try:
                with self.folder.stream.open("a", encoding="utf-8") as stream:
                    self.size += stream.write(lines)
            except OSError as error:
                self._stop(error)

    def omit(self, error: Exception) -> None:
        """Notes that something could not be observed."""
        if type(error) not in self._warned and not self._stopped:
            self._warned.add(type(error))
            self._warn(f"the recording is missing a detail: {type(error).__name__}: {error}")

    def _line(self, record: Record) -> str | None:
        try:
            return json.dumps(record, separators=(",", ":"), allow_nan=False) + "\n"
        except (TypeError, ValueError) as error:
            self.omit(error)
            return None

    def _stop(self, error: OSError) -> None:
        # Each line builds on those before it, so none may follow a gap.
        self._stopped = True
        self._warn(f"recording has stopped, and the robot goes on: {self.folder.stream}: {error.strerror}")
