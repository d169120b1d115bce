"""The slow libraries are imported only by the commands that need them."""

import subprocess
import sys

import pytest
from recordings import practised_workspace

SLOW = {"open3d", "sklearn"}
PROGRAM = "import atexit, sys; from etude.app.cli import main; atexit.register(lambda: print(*sys.modules)); main()"


@pytest.mark.parametrize(
    ("command", "needed"),
    [("--help", set()), ("status", set()), ("replay latest --at 1", set()), ("do rocker on", SLOW)],
)
def test_a_command_imports_only_the_slow_libraries_that_it_needs(command, needed, tmp_path_factory, monkeypatch):
    monkeypatch.setenv("ETUDE_WORKSPACE", str(practised_workspace(tmp_path_factory)))
    ran = subprocess.run([sys.executable, "-c", PROGRAM, *command.split()], capture_output=True, text=True, check=True)
    assert SLOW & set(ran.stdout.split()) == needed
