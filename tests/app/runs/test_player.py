import os
import pty
import select
import subprocess
import sys
import termios

import pytest
from recordings import Scripted, errand, new_writer, record

from etude.app.runs.player import Player
from etude.trees.control.base import sequence
from etude.trees.snapshots.recording import RecordedRun

LEFT, RIGHT = "\x1b[D", "\x1b[C"


@pytest.fixture
def recording(tmp_path):
    """Its snapshots are ticks 1, 4, 6, 7, 10 and 11, a second apart for each tick. Tick 6 is a failure."""
    return RecordedRun(record(new_writer(tmp_path), errand(), 11))


@pytest.mark.parametrize(
    ("keys", "tick"),
    [([RIGHT, RIGHT, LEFT], 4), ([LEFT], 1), ("f", 6), ("ff", 6), ("11\nF", 6), ("9\n", 7), ("19\x7f0\n", 10)],
)
def test_keys_move_through_the_run_and_pause_it(recording, keys, tick):
    player = Player(recording, speed=1)
    for key in keys:
        player.press(key)
    player.advance(100)
    assert recording.snapshots[player.index].tick == tick


def test_playing_follows_the_robots_clock_at_the_chosen_speed_and_stops_at_the_end(recording):
    player = Player(recording, speed=2)
    player.press("+")
    player.advance(1.3)
    assert (recording.snapshots[player.index].tick, player.playing) == (6, True)
    player.advance(2)
    assert (recording.snapshots[player.index].tick, player.playing) == (11, False)


def test_a_tall_tree_is_cut_down_around_its_tip(tmp_path):
    root = sequence("Long", *(Scripted(f"Step {n}", "r" if n == 40 else "s") for n in range(60)))
    lines = Player(RecordedRun(record(new_writer(tmp_path), root, 1)), 1).screen(height=12).renderables
    assert len(lines) == 12
    assert any("Step 40" in line.plain and "tip" in line.plain for line in lines)


def test_it_plays_in_a_real_terminal_and_leaves_it_as_it_was(recording):
    keyboard, terminal = pty.openpty()
    before = termios.tcgetattr(terminal)
    command = [sys.executable, "-c", "from etude.app.cli import main; main()", "replay", recording.folder.stream]
    environment = os.environ | {"TERM": "xterm", "COLUMNS": "100", "LINES": "30"}
    with subprocess.Popen([*command, "--speed", "0.001"], stdin=terminal, stdout=terminal, env=environment) as process:
        for awaited, key in ((b"tick 1 of 11", b"f"), (b"Grasp: stuck", b"q")):
            shown = b""
            while awaited not in shown:
                assert process.poll() is None
                shown += os.read(keyboard, 65536) if select.select([keyboard], [], [], 0.1)[0] else b""
            os.write(keyboard, key)
    assert (process.returncode, termios.tcgetattr(terminal)) == (0, before)
