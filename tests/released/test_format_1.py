"""A workspace that a release wrote opens whole.

`format-1.tar.xz` was written at 5d73f84 by the commands below, with a colour camera of half the size. Beside the
workspace it holds what `status --json` and `trials --json` then printed.

    etude teach rocker --skill rocker --keep-out 7,1.78,1.3,0.05 --seed 7
    etude teach drawer --skill drawer
    etude do drawer open
    etude trials --drop 1 --failure 6
    etude explore heavy --tasks 3
"""

import json
import sqlite3
import tarfile
from contextlib import closing
from pathlib import Path

import pytest
from recordings import etude

from etude.learning.store import schema
from etude.learning.store.sites import SiteStore
from etude.learning.store.workspace import Workspace
from etude.robot_config.errors import BadInput

WORKSPACE = "--workspace", "format-1"


@pytest.fixture(autouse=True)
def released(tmp_path, monkeypatch):
    with tarfile.open(Path(__file__).with_name("format-1.tar.xz")) as archive:
        archive.extractall(tmp_path)
    monkeypatch.chdir(tmp_path)


def result(*words):
    code, out, err = etude(*words, *WORKSPACE, "--json")
    assert code == 0, err
    return json.loads(out)


def holds(shown, released):
    """Whether all that the release printed is still there. Keys may have been added."""
    if isinstance(released, dict):
        return all(key in shown and holds(shown[key], value) for key, value in released.items())
    if isinstance(released, list):
        return len(shown) == len(released) and all(map(holds, shown, released))
    return shown == released


@pytest.mark.parametrize("command", ["status", "trials"])
def test_it_shows_what_the_release_showed(command):
    assert holds(result(command), json.loads(Path(f"{command}.json").read_text()))


def test_its_runs_replay_and_their_decisions_are_made_again():
    # The first run's site has a keep-out, which now excludes more of the points that were scored.
    assert "tick 396 of 396" in etude("replay", 1, *WORKSPACE).out
    assert [result("replay", run, "--check")["agreeing"] for run in (2, 3)] == [2, 1]
    assert result("replay", 4, "--html", "errand.html")
    assert "Take feedback" in etude("replay", 4, "--at", 1, *WORKSPACE).out


def test_the_robot_goes_on_from_its_sites_and_lessons():
    assert result("do", "rocker", "off")["succeeded"]
    assert holds(result("trials", "--last", 100)["trials"][:6], json.loads(Path("trials.json").read_text())["trials"])
    assert "The workspace holds 4 tasks" in etude("explore", "heavy", "--tasks", 1, *WORKSPACE).out


def stored_format():
    with closing(sqlite3.connect("format-1/etude.sqlite")) as db:
        return db.execute("PRAGMA user_version").fetchone()[0]


def test_a_reader_leaves_it_as_it_is_and_a_writer_upgrades_it():
    with Workspace(Path("format-1"), write=False) as workspace:
        read = SiteStore(workspace).site("rocker")
    assert stored_format() == 1
    with Workspace(Path("format-1"), write=True) as workspace:
        assert SiteStore(workspace).site("rocker") == read
        assert SiteStore(workspace).site("drawer").volume.hand_radius == 0.07
    assert stored_format() == 2
    assert [keep_out.doubt for keep_out in read.volume.keep_outs] == [pytest.approx(0.15)]
    assert holds(result("status"), json.loads(Path("status.json").read_text()))


def test_an_upgrade_that_fails_half_way_changes_nothing(monkeypatch):
    def fail(db):
        raise sqlite3.OperationalError("disk full")

    before = Path("format-1/etude.sqlite").read_bytes()
    monkeypatch.setattr(schema, "_MIGRATIONS", (*schema._MIGRATIONS, fail))
    with pytest.raises(BadInput, match="disk full"):
        Workspace(Path("format-1"), write=True)
    assert Path("format-1/etude.sqlite").read_bytes() == before
