"""Kills and a full disk, on the real command. `ETUDE_KILLS=100 pytest tests/app/test_crashes.py` is the long form."""

import os
import re
import resource
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest
from recordings import etude

from etude.learning.store.sites import SiteStore
from etude.learning.store.workspace import Workspace

ETUDE = Path(sys.executable).with_name("etude")
KILLS = int(os.environ.get("ETUDE_KILLS", 3))


@pytest.fixture(scope="module")
def taught(tmp_path_factory):
    folder = tmp_path_factory.mktemp("taught")
    (config := folder / "brief.yaml").write_text("learning: {anchored: {confidence: 0.8}}")
    assert etude("teach", "rocker", "--skill", "rocker", "--workspace", folder / "w", "--config", config).code == 0
    return folder / "w"


def check_whole(path, output):
    """Every trial that was announced is there with its verdict, and so is every view."""
    assert etude("status", "--workspace", path).code == 0
    with Workspace(path, write=False) as workspace:
        assert workspace.db.execute("PRAGMA integrity_check").fetchone()[0] == "ok"
        store = SiteStore(workspace)
        history = store.history("rocker")
        assert {int(id) for id in re.findall(r"trial (\d+) \(", output)} <= {t.id for t in history.trials if t.verdict}
        assert all(len(store.views.load(sighting.view).cloud) for sighting in history.sightings)


def test_killed_at_any_moment_it_keeps_every_trial_and_goes_on(taught, tmp_path):
    rng, kills = np.random.default_rng(0), 0
    while kills < KILLS:
        path, output, code = shutil.copytree(taught, tmp_path / str(kills)), "", None
        while code != 0:
            with subprocess.Popen(
                [ETUDE, "practice", "--workspace", path], stderr=subprocess.PIPE, text=True
            ) as process:
                if kills < KILLS:
                    output += "".join(process.stderr.readline() for _ in range(rng.integers(1, 4)))
                    time.sleep(rng.uniform(0, 0.4))
                    process.kill()
                output += process.stderr.read()
            code = process.returncode
            assert code in (0, -signal.SIGKILL), output
            kills += code != 0
            check_whole(path, output)
        assert etude("replay", 2, "--at", 1, "--workspace", path).code == 0


@pytest.mark.parametrize("limit", [20_000, 60_000])
def test_with_no_room_to_write_it_stops_in_one_line_and_goes_on_later(taught, tmp_path, limit):
    """The limit on a file's size stops the database in one case, and a view or the recording in the other."""
    path = shutil.copytree(taught, tmp_path / "workspace")
    full = subprocess.run(
        [ETUDE, "practice", "--workspace", path],
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)),
    )
    assert "Traceback" not in full.stderr
    assert full.returncode == 1 and full.stderr.splitlines()[-1].startswith("etude: stopped by a file error")
    check_whole(path, full.stderr)
    assert etude("practice", "--workspace", path).code == 0
