"""Plays a run in the terminal."""

import os
import re
import select
import sys
import termios
import time
import tty
from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console, Group
from rich.live import Live
from rich.text import Text

from ...trees.snapshots.recording import RecordedRun
from .text import TIP, Narrator

_FRAME_SECONDS = 0.05
_LEFT, _RIGHT = "\x1b[D", "\x1b[C"
_KEY = re.compile(r"\x1b\[.|.", re.DOTALL)
_HELP = "space play  ←/→ step  +/- speed  f/F failure  TICK Enter go to  q quit"
_SLOWEST, _FASTEST = 0.01, 10_000


class Player:
    """The place in a run, and how keys and passing time move it. `speed` is robot seconds for each real one."""

    def __init__(self, recording: RecordedRun, speed: float) -> None:
        self._recording, self._narrator = recording, Narrator(recording)
        self.index, self.speed, self.playing = 0, speed, True
        self._time, self._typed = recording.snapshots[0].time, ""

    def advance(self, seconds: float) -> None:
        if self.playing:
            self._time += seconds * self.speed
            self.index = self._recording.index_at_time(self._time)
            self.playing = self.index < len(self._recording.snapshots) - 1

    def press(self, key: str) -> None:
        failures = [index for index, _ in self._narrator.failures]
        typed, self._typed = self._typed, ""
        if key.isdecimal():
            self._typed = (typed + key)[-12:]
        elif key == "\x7f":
            self._typed = typed[:-1]
        elif key == "\n" and typed:
            self._go_to(self._recording.index_at_tick(int(typed)))
        elif key == " ":
            self.playing = not self.playing
        elif key in (_LEFT, _RIGHT):
            self._go_to(self.index + (1 if key == _RIGHT else -1))
        elif key in ("+", "=", "-"):
            self.speed = min(max(self.speed * (0.5 if key == "-" else 2), _SLOWEST), _FASTEST)
        elif key == "f":
            self._go_to(min((index for index in failures if index > self.index), default=self.index))
        elif key == "F":
            self._go_to(max((index for index in failures if index < self.index), default=self.index))

    def screen(self, height: int) -> Group:
        """As much of the tree around its tip as fits above the blackboard."""
        state = f"playing at {self.speed:g}×" if self.playing else f"paused ({self.speed:g}×)"
        tree, notes = self._narrator.tree(self.index, fold_idle=True), self._narrator.notes(self.index)
        # py_trees indents by four, which would leave a deep leaf no room for its feedback.
        tree = [line[(len(line) - len(line.plain.lstrip())) // 2 :] for line in tree]
        notes = notes[-max(height // 3, 1) :]
        room = max(height - len(notes) - 3, 1)
        tip = next((row for row, line in enumerate(tree) if line.plain.endswith(TIP)), 0)
        first = max(0, min(tip - room // 2, len(tree) - room))
        lines = [
            Text(f"{self._narrator.heading(self.index)}, {state}", style="bold"),
            *(tree[first : first + room] + [Text()] * room)[: room + 1],
            *notes,
            Text(f"go to tick {self._typed}" if self._typed else _HELP, style="dim"),
        ]
        for line in lines:
            line.no_wrap, line.overflow = True, "ellipsis"
        return Group(*lines)

    def _go_to(self, index: int) -> None:
        self.index = min(max(index, 0), len(self._recording.snapshots) - 1)
        self.playing = False
        self._time = self._recording.snapshots[self.index].time


def play(player: Player, console: Console) -> None:
    """Takes over the terminal until `q`."""
    with _single_keys() as keyboard, Live(console=console, screen=True, auto_refresh=False) as live:
        while True:
            started, was_playing = time.monotonic(), player.playing
            live.update(player.screen(console.height), refresh=True)
            if select.select([keyboard], [], [], _FRAME_SECONDS if player.playing else 1.0)[0]:
                keys = _KEY.findall(os.read(keyboard, 1024).decode(errors="ignore"))
                if not keys or "q" in keys:
                    return
                for key in keys:
                    player.press(key)
            if was_playing:
                player.advance(time.monotonic() - started)


@contextmanager
def _single_keys() -> Iterator[int]:
    keyboard = sys.stdin.fileno()
    settings = termios.tcgetattr(keyboard)
    tty.setcbreak(keyboard)
    try:
        yield keyboard
    finally:
        termios.tcsetattr(keyboard, termios.TCSADRAIN, settings)
