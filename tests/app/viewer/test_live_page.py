"""The page that `etude view` serves, while runs come and go and the server falters."""

import re
from http.client import HTTPConnection
from queue import Queue
from threading import Event

import pytest
from browsing import browser_page, go_to, serving, tip
from playwright.sync_api import expect
from recordings import Scripted, errand, new_writer, practised_workspace, record

from etude.trees.snapshots.liveness import marked_live
from etude.trees.snapshots.recording import RecordedRun
from etude.trees.snapshots.run_folder import find_run


def end(writer, outcome):
    writer.write([{"type": "end", "tick": writer.ticks, "time": writer.ticks, "outcome": outcome, "reason": ""}])


def stop_the_clock(page):
    """From now on, the page's time limits pass only when the test says so."""
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    page.reload()


def test_it_waits_follows_stays_where_it_is_put_and_is_live_only_while_a_tree_runs(browser, tmp_path):
    with serving(tmp_path) as server, browser_page(browser, server.url) as page:
        state = page.locator("#state")
        expect(page.locator("#notice")).to_have_text("Waiting for a run to begin")
        with marked_live((writer := new_writer(tmp_path)).folder):
            record(writer, errand(), 4)
            expect(tip(page)).to_have_text("Grasp")
            expect(state).to_have_text("live")
            page.keyboard.press("ArrowLeft")
            record(writer, Scripted("Second tree", "r"), 1)
            expect(page.locator("#clock")).to_have_text("0:00 of 0:04")
            expect(tip(page)).to_have_text("Drive")
            page.keyboard.press("End")
            expect(tip(page)).to_have_text("Second tree")
            end(writer, "succeeded")
        expect(state).to_have_text("finished")
        # As after a kill: the lock has gone, and there is no end.
        record(new_writer(tmp_path), Scripted("Second run", "r"), 1)
        expect(tip(page)).to_have_text("Second run")
        expect(state).to_have_text("cut off")


def test_a_paused_user_keeps_their_run_and_the_list_and_the_address_lead_to_any(browser, tmp_path):
    record(writer := new_writer(tmp_path), errand(), 11)
    end(writer, "failed")
    with serving(tmp_path) as server, browser_page(browser, server.url) as page:
        expect(page.locator("#tick")).to_have_value("11")
        page.keyboard.press("Shift+F")
        record(new_writer(tmp_path), Scripted("Second run", "r"), 1)
        expect(page.locator("#runs option")).to_contain_text(["Run 2 · cut off", "Run 1 · failed · 2026-01-01 00:00"])
        expect(page.locator("#notice")).to_have_text("Run 2 is the newest")
        expect(page).to_have_url(f"{server.url}#run=1&tick=6")
        page.reload()
        expect(page.locator("#message")).to_have_text("Grasp: stuck")
        page.select_option("#runs", "2")
        expect(tip(page)).to_have_text("Second run")
        page.goto(f"{server.url}#run=7")
        expect(page.locator("#notice")).to_contain_text("There is no run 7")
        page.goto(f"{server.url}#run=1&tick=4")
        expect(tip(page)).to_have_text("Grasp")
        page.click("#follow")
        expect(page).to_have_url(f"{server.url}#run=2&follow")


def test_a_server_that_comes_back_on_another_workspace_mixes_no_runs(browser, tmp_path):
    record(new_writer(tmp_path / "one"), errand(), 4)
    record(new_writer(tmp_path / "other"), errand("Another"), 11)
    with serving(tmp_path / "one") as server, browser_page(browser, f"{server.url}#run=1&tick=4") as page:
        expect(page.locator("#clock")).to_have_text("0:03 of 0:03")
        server.shutdown()
        server.server_close()
        expect(page.locator("#state")).to_have_text("disconnected")
        with serving(tmp_path / "other", server.server_port):
            expect(page.locator("#notice")).to_contain_text("no longer served; etude view now shows other")
            expect(page.locator("#clock")).to_have_text("0:03 of 0:03")
            page.click("#follow")
            expect(page.locator("#clock")).to_have_text("0:10 of 0:10")
            expect(page.locator(".row .name")).to_have_text(["Errand", "Drive", "Another", "Grasp"])


def test_a_stalled_server_is_not_live_and_is_asked_afresh(browser, tmp_path):
    run, stalled, released = record(new_writer(tmp_path), errand(), 4), Event(), Event()
    with marked_live(run), serving(tmp_path) as server, browser_page(browser, server.url) as page:
        stop_the_clock(page)
        expect(page.locator("#state")).to_have_text("live")
        server.listing = lambda: stalled.set() or released.wait()
        page.clock.run_for(1_000)
        assert stalled.wait(20)
        del server.listing
        page.clock.run_for(4_000)
        expect(page.locator("#state")).to_have_text("disconnected")
        page.clock.run_for(12_000)
        expect(page.locator("#notice")).to_contain_text("stopped answering")
        page.clock.run_for(1_000)
        expect(page.locator("#state")).to_have_text("live")
        released.set()


def test_a_slow_server_is_waited_for_as_long_as_it_sends_something(browser, tmp_path, monkeypatch):
    asked, turns = Queue(), Queue()

    def trickle(handler, body, media_type):
        if "stream" not in handler.path:
            send(handler, body, media_type)
            return
        asked.put(handler.path)
        handler.send_response(200)
        handler.send_header("Content-Type", media_type)
        handler.end_headers()
        third = len(body) // 3 + 1
        for start in range(0, len(body), third):
            turns.get(timeout=60)
            handler.wfile.write(body[start : start + third])

    with serving(tmp_path) as server, browser_page(browser, server.url) as page:
        stop_the_clock(page)
        expect(page.locator("#notice")).to_have_text("Waiting for a run to begin")
        send = server.RequestHandlerClass._send
        monkeypatch.setattr(server.RequestHandlerClass, "_send", trickle)
        record(new_writer(tmp_path), errand(), 4)
        page.reload()
        asked.get(timeout=20)
        for _ in range(3):
            page.clock.run_for(10_000)
            expect(page.locator("#notice")).to_contain_text("slow to answer")
            turns.put(None)
            expect(page.locator("#notice")).not_to_contain_text("slow to answer")
        expect(tip(page)).to_have_text("Grasp")


def test_no_old_picture_stands_under_a_new_verdict_and_one_that_failed_is_tried_again(browser, tmp_path_factory):
    workspace = practised_workspace(tmp_path_factory)
    first, second, *_ = RecordedRun(find_run("2", workspace)).of_type("trial")
    with serving(workspace) as server, browser_page(browser, f"{server.url}#run=2&tick={first['tick']}") as page:
        stop_the_clock(page)
        expect(page.locator("#camera")).to_be_visible()
        held = []
        page.route(re.compile(r"/image.*name=\d"), lambda route: held.append(route))
        go_to(page, second["tick"])
        expect(page.locator("#verdict")).to_contain_text(f"Trial {second['id']}")
        expect(page.locator("#no-picture")).to_contain_text("Loading")
        expect(page.locator("#camera")).to_be_hidden()
        while not held:
            page.wait_for_timeout(10)
        held[0].abort()
        page.unroute_all()
        expect(page.locator("#no-picture")).to_contain_text("not available")
        page.clock.run_for(2_500)
        expect(page.locator("#camera")).to_be_visible()


def test_a_damaged_run_is_shown_as_far_as_it_goes_and_the_next_is_still_followed(browser, tmp_path):
    with record(new_writer(tmp_path), errand(), 4).stream.open("a") as stream:
        stream.write("not a record\n")
    with serving(tmp_path) as server, browser_page(browser, server.url) as page:
        expect(page.locator("#notice")).to_contain_text("Run 1 is damaged")
        expect(tip(page)).to_have_text("Grasp")
        record(new_writer(tmp_path), Scripted("Second run", "r"), 1)
        expect(tip(page)).to_have_text("Second run")


@pytest.mark.parametrize(
    ("path", "host", "status"),
    [
        ("/image?run=2&name=1", "localhost", 200),
        ("/image?run=2&name=map", "127.0.0.1", 200),
        ("/image?run=2&name=999", "127.0.0.1", 404),
        ("/image?run=2&id=another&name=1", "127.0.0.1", 404),
        ("/stream?run=../runs/2", "127.0.0.1", 404),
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
