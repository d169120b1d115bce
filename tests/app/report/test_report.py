import json
import sqlite3
from base64 import b64decode
from contextlib import closing

import cv2
import numpy as np
import pytest
from browsing import browser_page
from recordings import MARKUP, etude, practised_workspace

from etude.app.report.figures import recent_success
from etude.learning.store.workspace import Workspace


@pytest.fixture
def workspace(tmp_path_factory):
    return practised_workspace(tmp_path_factory)


def write_report(workspace):
    code, out, _ = etude("report", "--workspace", workspace, "--json")
    assert (code, json.loads(out)) == (0, {"report": str(workspace / "report.html")})
    return workspace / "report.html"


def test_each_action_has_its_figures_map_curve_and_misses_and_names_stay_text(workspace):
    with closing(sqlite3.connect(workspace / "etude.sqlite")) as db, db:
        db.execute("PRAGMA foreign_keys = ON")
        db.execute("UPDATE sites SET name = ?1, description = json_set(description, '$.name', ?1)", [MARKUP])
    actions = json.loads(etude("status", "--workspace", workspace, "--json").out)["actions"]
    assert sum(row["trials"] - row["positives"] for row in actions) > 0
    with browser_page(write_report(workspace).as_uri()) as page:
        assert "on a simulated robot" in page.inner_text("body")
        for row, section in zip(actions, page.locator("section").all(), strict=True):
            assert section.locator("h2").inner_text() == f"{MARKUP}: {row['action']}"
            assert f"{row['trials']} trials, {row['robot_minutes']:.1f} robot minutes" in section.inner_text()
            assert section.get_by_alt_text("Where it was tried").count() == min(row["trials"] - row["positives"], 3)
            assert section.get_by_alt_text("Learning curve").evaluate("image => image.naturalWidth") > 0
            jpeg = b64decode(section.get_by_alt_text("Success map").get_attribute("src").partition(",")[2])
            _, green, red = cv2.split(cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR))
            assert 0.002 < np.mean(green > red + 50.0) < 0.1, "a rocker's half is a small teal patch"


def test_lost_views_cost_their_pictures_and_not_the_report(workspace):
    for picture in (workspace / "views").glob("*.jpg"):
        picture.unlink()
    report = write_report(workspace).read_text()
    assert (report.count("No success map"), report.count("Learning curve")) == (2, 2)


def test_an_empty_workspace_says_so(tmp_path):
    Workspace(tmp_path, write=True).close()
    assert "No site yet" in write_report(tmp_path).read_text()


def test_the_curve_averages_the_last_five_trials():
    assert recent_success([False, True, True, True, True, True]) == pytest.approx([0, 1 / 2, 2 / 3, 3 / 4, 4 / 5, 1])
