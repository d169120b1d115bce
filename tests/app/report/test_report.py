import json
import re
from base64 import b64decode
from datetime import date

import cv2
import numpy as np
import pytest
from browsing import PHONE, browser_page, fits_across
from playwright.sync_api import expect
from recordings import MARKUP, etude, practised_workspace

from etude.app.report.findings import recent_success
from etude.learning.history import Review
from etude.learning.store.sites import SiteStore
from etude.learning.store.workspace import Workspace


@pytest.fixture
def workspace(tmp_path_factory):
    return practised_workspace(tmp_path_factory)


def result(workspace, *words):
    code, out, err = etude(*words, "--workspace", workspace, "--json")
    assert code == 0, err
    return json.loads(out)


def report_url(workspace):
    assert result(workspace, "report")["report"] == str(workspace / "report.html")
    return (workspace / "report.html").as_uri()


def trials_url(workspace, *words):
    result(workspace, "trials", "--html", workspace / "trials.html", *words)
    return (workspace / "trials.html").as_uri()


def pixels(image):
    jpeg = b64decode(image.get_attribute("src").partition(",")[2])
    return cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)


def test_each_action_has_its_figures_map_curve_and_misses_and_names_stay_text(browser, workspace):
    result(workspace, "rename", "rocker", MARKUP)
    actions, day = result(workspace, "status")["actions"], date.today()
    assert sum(row["trials"] - row["positives"] for row in actions) > 0
    with browser_page(browser, report_url(workspace)) as page:
        expect(page.locator("body > header")).to_contain_text(f"Workspace workspace in {workspace.parent}")
        expect(page.locator("body > header")).to_contain_text(re.compile(f"{day}|{date.today()}"))
        expect(page.locator(".needs")).to_contain_text("No site needs you")
        assert "on a simulated robot" in page.inner_text("body")
        for row, section in zip(actions, page.locator("section").all(), strict=True):
            assert section.locator("h2").inner_text() == f"{MARKUP}: {row['action']}"
            assert f"{row['trials']} trials, {row['robot_minutes']:.1f} robot minutes" in section.inner_text()
            assert section.get_by_alt_text("Where it was tried").count() == min(row["trials"] - row["positives"], 3)
            assert section.get_by_alt_text("Learning curve").evaluate("image => image.naturalWidth") > 0
            _, green, red = cv2.split(pixels(section.get_by_alt_text("Success map")))
            assert 0.002 < np.mean(green > red + 50.0) < 0.1, "a rocker's half is a small teal patch"


def test_even_on_a_phone_it_opens_with_what_needs_a_person_and_marks_what_one_overruled(browser, workspace):
    name = "a_switch_with_a_long_name_" * 2
    result(workspace, "rename", "rocker", name)
    worked = next(trial for trial in result(workspace, "trials")["trials"] if trial["label"])
    result(workspace, "trials", "--failure", worked["id"])
    with Workspace(workspace, write=True) as opened:
        SiteStore(opened).set_aside(name, f"{MARKUP} (no effect)")
    with browser_page(browser, report_url(workspace), PHONE) as page:
        need = page.locator(".needs article")
        expect(need).to_be_in_viewport(ratio=1)
        expect(need).to_contain_text(re.compile(f"{name} is set aside.*{re.escape(MARKUP)}.*may be jammed"))
        assert "converged" not in page.inner_text("body")
        expect(page.locator(".overruled")).to_contain_text(f"Trial {worked['id']} (seed): overruled: failure")
        assert sorted(page.locator("td[data-heading=Overruled]").all_inner_texts()) == ["0", "1"]
        assert fits_across(page)
        heights = {cell.bounding_box()["height"] for cell in page.locator("tr > td:nth-child(n + 4)").all()}
        assert len(heights) == 1, "no figure or heading is broken across lines"


def test_json_gives_the_figures(workspace):
    *trials, last = result(workspace, "trials", "--last", 1000)["trials"]
    result(workspace, "trials", "--drop", trials[0]["id"])
    with Workspace(workspace, write=True) as opened:
        SiteStore(opened).review({last["id"]: Review.SET_ASIDE})
    report, status = result(workspace, "report"), result(workspace, "status")
    assert (report["workspace"], report["needs"]) == (str(workspace), status["needs"])
    for figures, row in zip(report["actions"], status["actions"], strict=True):
        assert figures.items() >= row.items()
        judged = [trial for trial in trials[1:] if trial["action"] == row["action"]]
        shares = recent_success([trial["verdict"] == "success" for trial in judged])
        assert [(step["trial"], step["share"]) for step in figures["learning_curve"]] == [
            (trial["id"], share) for trial, share in zip(judged, shares, strict=True)
        ]
        assert figures["overruled"] == [trials[0]["id"]] * (trials[0]["action"] == row["action"])
        assert figures["set_aside"] == [last["id"]] * (last["action"] == row["action"])
        assert len(figures["choice"]["point"]) == 3


def test_the_trials_page_shows_the_light_before_and_after_and_says_what_it_leaves_out(browser, workspace):
    listed = result(workspace, "trials", "--last", 6)
    with browser_page(browser, trials_url(workspace, "--last", 6), PHONE) as page:
        expect(page.locator(".extent")).to_contain_text(f"The last 6 of {listed['total']} trials")
        brightened = set()
        for trial, entry in zip(listed["trials"], page.locator("li").all(), strict=True):
            if trial["label"] and trial["picture_after"]:
                before, after = (pixels(image).mean() for image in entry.locator("img").all())
                assert max(after / before, before / after) > 1.2
                brightened.add((trial["action"], after > before))
        assert brightened == {("on", True), ("off", False)}
        assert fits_across(page)


def test_lost_views_cost_their_pictures_and_are_named_in_plain_words(browser, workspace):
    for file in (workspace / "views").iterdir():
        file.unlink()
    code, _, warning = etude("trials", "--drop", 1, "--workspace", workspace)
    assert (code, "is missing" in warning) == (0, True)
    for url, curves in ((report_url(workspace), 2), (trials_url(workspace), 0)):
        with browser_page(browser, url) as page:
            expect(page.locator(".blank").first).to_have_text(re.compile(r"the file views/\d+\.jpg is missing"))
            assert (page.locator("img").count(), "Errno" in page.inner_text("body")) == (curves, False)


def test_an_empty_workspace_says_so(browser, tmp_path):
    Workspace(tmp_path, write=True).close()
    for url, words in ((report_url(tmp_path), "No site yet"), (trials_url(tmp_path), "There is no trial yet")):
        with browser_page(browser, url) as page:
            expect(page.get_by_text(words)).to_be_visible()


def test_the_curve_averages_the_last_five_trials():
    assert recent_success([False, True, True, True, True, True]) == pytest.approx([0, 1 / 2, 2 / 3, 3 / 4, 4 / 5, 1])
