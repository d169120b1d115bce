import re
import threading
from contextlib import contextmanager
from http.client import HTTPConnection

import pytest
from browsing import browser_page
from cans import write_lab
from playwright.sync_api import expect
from recordings import MARKUP, Scripted, errand, etude, new_writer, practised_workspace, record

from etude.app.viewer.server import ViewServer
from etude.trees.snapshots.recording import RecordedRun
from etude.trees.snapshots.run_folder import find_run


@contextmanager
def exported(browser, run):
    path = run.workspace / "run.html"
    assert etude("replay", run.stream, "--html", path).code == 0
    with browser_page(browser, path.as_uri()) as page:
        expect(page.locator("#tick")).to_have_value("1")
        yield page


@contextmanager
def serving(workspace):
    with ViewServer(0, workspace) as server:
        threading.Thread(target=server.serve_forever).start()
        try:
            yield server
        finally:
            server.shutdown()


def row(page, name):
    return page.locator(".row").filter(has=page.get_by_text(name, exact=True))


def tip(page):
    return page.locator(".row[aria-current=true] .name")


def go_to(page, tick):
    page.fill("#tick", str(tick))
    page.keyboard.press("Enter")


def test_keys_and_the_timeline_move_through_the_run(browser, tmp_path):
    with exported(browser, record(new_writer(tmp_path), errand(), 11)) as page:
        steps = [("ArrowRight", 4), ("f", 6), ("End", 11), ("ArrowLeft", 10), ("Shift+F", 6), ("Home", 1), (" ", 11)]
        for key, tick in steps:
            page.keyboard.press(key)
            expect(page.locator("#tick")).to_have_value(str(tick))
        expect(page.locator("#play")).to_have_text("Play")
        page.click("#timeline", position={"x": 0.55 * page.locator("#timeline").bounding_box()["width"], "y": 30})
        expect(page.locator("#tick")).to_have_value("6")
        expect(page.locator("#failure")).to_have_text("Grasp: stuck")


def test_the_tree_shows_statuses_time_failures_ports_and_folds_with_names_as_text(browser, tmp_path):
    with exported(browser, record(new_writer(tmp_path), errand(MARKUP, value=MARKUP), 11)) as page:
        expect(tip(page)).to_have_text("Drive")
        expect(row(page, "Grasp")).to_be_hidden()
        go_to(page, 11)
        expect(row(page, "Grasp")).to_have_attribute("data-status", "SUCCESS")
        expect(row(page, "Grasp").locator(".feedback, .time, .failures")).to_have_text(["done", "3.0 s", "1"])
        expect(page.locator("#node")).to_contain_text("writes value")
        expect(page.locator("#blackboard dd")).to_have_text(MARKUP)
        row(page, MARKUP).get_by_role("button").click()
        expect(row(page, "Grasp")).to_be_hidden()
        go_to(page, 5)
        expect(row(page, MARKUP).locator(".time, .failures")).to_have_text(["", ""])
        expect(page.locator("#blackboard dd")).to_have_count(0)


def test_it_shows_what_the_robot_saw_chose_and_found(browser, tmp_path_factory):
    run = find_run("2", practised_workspace(tmp_path_factory))
    recording = RecordedRun(run)
    first, trial = recording.of_type("decision")[0], recording.of_type("trial")[0]
    run.scores(2).unlink()
    with exported(browser, run) as page:
        expect(page.locator("#robot")).to_be_visible()
        expect(page.locator("#no-picture")).to_have_text("No decision yet")
        map_at_start = page.locator("#map").screenshot()
        go_to(page, first["tick"])
        expect(page.locator("#camera")).to_have_js_property("naturalWidth", 640)
        expect(page.locator("#decision")).to_contain_text(first["note"])
        expect(page.locator("#verdict")).to_be_hidden()
        assert page.locator("#map").screenshot() != map_at_start
        page.keyboard.press("t")
        expect(page.locator("#verdict")).to_contain_text(f"Trial {trial['id']}: {trial['verdict']['note']}")
        go_to(page, recording.of_type("decision")[1]["tick"])
        expect(page.locator("#camera")).to_be_hidden()
        go_to(page, recording.of_type("decision")[2]["tick"])
        expect(page.locator("#camera")).to_be_visible()


def test_an_attribute_run_shows_the_belief_and_why_the_next_action_was_chosen(browser, tmp_path):
    options = "--data", write_lab(tmp_path / "cans"), "--workspace", tmp_path
    assert etude("identify", "can3", "heavy", *options).code == 0
    with exported(browser, find_run("1", tmp_path)) as page:
        expect(page.locator("#camera-panel")).to_be_hidden()
        expect(page.locator("#question")).to_have_text("Is can3 heavy?")
        expect(page.locator("#why")).to_have_text(re.compile(r"look is worth \d+\.\d more than .* report"))
        page.keyboard.press("End")
        expect(page.locator("#beliefs span")).to_have_text(["heavy", "100%"])
        expect(page.locator("#evidence dt").first).to_have_text("lift (10.0 s)")
        expect(page.locator("#answer")).to_contain_text("can3 is heavy")


def test_a_run_with_both_kinds_of_work_shows_the_panel_of_the_one_in_hand(browser, tmp_path):
    record(writer := new_writer(tmp_path), Scripted("Switch", "s"), 1)
    writer.write([{"type": "decision", "tick": 1, "time": 1, "number": 1}])
    run = record(writer, Scripted("Ask", "s"), 1)
    writer.write([{"type": "belief", "tick": 2, "time": 2, "question": "Is it?", "after": None, "probabilities": {}}])
    with exported(browser, run) as page:
        for key, shown, hidden in (("Home", "camera", "belief"), ("End", "belief", "camera")):
            page.keyboard.press(key)
            expect(page.locator(f"#{shown}-panel")).to_be_visible()
            expect(page.locator(f"#{hidden}-panel")).to_be_hidden()


def test_the_live_page_waits_follows_stays_where_it_is_put_and_goes_on_to_the_next_run(browser, tmp_path):
    with serving(tmp_path) as server, browser_page(browser, server.url) as page:
        expect(page.locator("#notice")).to_have_text("Waiting for a run to begin")
        record(writer := new_writer(tmp_path), errand(), 4)
        expect(tip(page)).to_have_text("Grasp")
        page.keyboard.press("ArrowLeft")
        record(writer, Scripted("Second tree", "r"), 1)
        expect(page.locator("#clock")).to_have_text("0:00 of 0:04")
        expect(tip(page)).to_have_text("Drive")
        page.click("#live")
        expect(tip(page)).to_have_text("Second tree")
        record(new_writer(tmp_path), Scripted("Second run", "r"), 1)
        expect(tip(page)).to_have_text("Second run")


@pytest.mark.parametrize(
    ("path", "host", "status"),
    [
        ("/image?run=2&name=1", "localhost", 200),
        ("/image?run=2&name=map", "127.0.0.1", 200),
        ("/image?run=2&name=999", "127.0.0.1", 404),
        ("/../etude.sqlite", "127.0.0.1", 404),
        ("/stream?run=&offset=0", "another.example", 403),
    ],
)
def test_the_server_gives_only_the_run_and_only_under_its_own_name(tmp_path_factory, path, host, status):
    with serving(practised_workspace(tmp_path_factory)) as server:
        assert server.server_address[0] == "127.0.0.1"
        connection = HTTPConnection(*server.server_address)
        connection.request("GET", path, headers={"Host": host})
        assert connection.getresponse().status == status
        connection.close()
