"""The page of one run, as a file."""

import re
from contextlib import contextmanager

import pytest
from browsing import LAPTOP, PHONE, browser_page, fits_across, go_to, row, tip
from cans import write_lab
from playwright.sync_api import expect
from recordings import MARKUP, Scripted, errand, etude, new_writer, practised_workspace, record, records_of, rewrite

from etude.trees.control.base import selector, sequence
from etude.trees.snapshots.recording import RecordedRun
from etude.trees.snapshots.run_folder import find_run, list_runs


@contextmanager
def exported(browser, run, screen=LAPTOP):
    path = run.workspace / "run.html"
    assert etude("replay", run.stream, "--html", path).code == 0
    with browser_page(browser, path.as_uri(), screen) as page:
        expect(page.locator("#tick")).to_have_value("1")
        yield page


def steps(name, letters):
    """More than a screen holds."""
    return [Scripted(f"{name} {number}", letters) for number in range(40)]


def test_keys_and_the_timeline_move_through_the_run(browser, tmp_path):
    with exported(browser, record(new_writer(tmp_path), errand(), 11)) as page:
        steps = [("ArrowRight", 4), ("f", 6), ("End", 11), ("ArrowLeft", 10), ("Shift+F", 6), ("Home", 1), (" ", 11)]
        for key, tick in steps:
            page.keyboard.press(key)
            expect(page.locator("#tick")).to_have_value(str(tick))
        expect(page.locator("#play")).to_have_text("Play")
        page.click("#timeline", position={"x": 0.55 * page.locator("#timeline").bounding_box()["width"], "y": 30})
        expect(page.locator("#tick")).to_have_value("6")
        expect(page.locator("#message")).to_have_text("Grasp: stuck")


def test_the_tick_box_and_the_address_keep_to_the_place(browser, tmp_path):
    with exported(browser, record(new_writer(tmp_path), errand(), 11)) as page:
        box = page.locator("#tick")
        # Ticks 2 and 3 changed nothing. Entering the tick that is shown, or none, must give the keys back too.
        for keys, tick in (("ArrowUp ArrowUp", 3), ("Enter ArrowRight", 4), ("f", 6), ("7 Escape ArrowLeft", 4)):
            box.focus()
            for key in keys.split():
                page.keyboard.press(key)
            expect(box).to_have_value(str(tick))
        for typed, tick in (("", 4), (999, 11), (5, 5)):
            go_to(page, typed)
            expect(box).to_have_value(str(tick))
        expect(page).to_have_url(re.compile("#run=1&tick=5$"))
        page.reload()
        expect(box).to_have_value("5")
        box.focus()
        page.evaluate("location.hash = 'run=1&tick=7'")
        expect(box).to_have_value("7")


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


def test_a_folded_ancestor_stands_for_the_tip_and_unfolding_finds_it_again(browser, tmp_path):
    root = sequence("Root", sequence("Long", *steps("Step", "s"), Scripted("Last", "r")))
    with exported(browser, record(new_writer(tmp_path), root, 1)) as page:
        row(page, "Long").get_by_role("button").click()
        expect(tip(page)).to_have_text("Long")
        expect(row(page, "Long").locator(".inside")).to_have_text("› Last")
        row(page, "Long").get_by_role("button").click()
        expect(tip(page)).to_have_text("Last")
        expect(tip(page)).to_be_in_viewport()


@pytest.mark.parametrize(("screen", "is_format_1"), [(LAPTOP, True), (PHONE, False)], ids=["laptop", "phone"])
def test_a_failures_whole_reason_and_its_leaf_are_in_sight(browser, tmp_path, screen, is_format_1):
    name = "Reach " + "a very long way round the cupboard " * 7
    work = Scripted(name, "rf")
    for level in range(8):
        work = sequence(f"Level {level}", work)
    remedy = sequence("Remedy", *steps("Step", "s"), Scripted("Wait", "r"))
    run = record(new_writer(tmp_path), selector("Root", work, remedy), 2)
    if is_format_1:
        rewrite(run, [{key: value for key, value in each.items() if key != "node"} for each in records_of(run)])
    with exported(browser, run, screen) as page:
        page.locator("#blackboard-panel").scroll_into_view_if_needed()
        page.click("#next-failure")
        message, failed = page.locator("#message p"), page.locator(".row.failed .name")
        expect(message).to_have_text(f"{name}: stuck")
        expect(message).to_be_in_viewport(ratio=0.99)
        assert message.evaluate("line => line.scrollWidth <= line.clientWidth")
        expect(failed).to_have_text(name)
        expect(failed).to_be_in_viewport(ratio=0.99)
        assert fits_across(page)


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

        inverse = next(each for each in recording.of_type("decision") if each["purpose"] == "inverse")
        go_to(page, inverse["tick"])
        action = page.locator("#blackboard div").filter(has=page.get_by_text("action", exact=True)).locator("dd")
        expect(action).to_have_text(re.compile(rf"^{inverse['action']} \(inverse\)"))


def test_an_attribute_run_shows_the_belief_and_what_each_action_would_gain(browser, tmp_path):
    options = "--data", write_lab(tmp_path / "cans"), "--workspace", tmp_path
    assert etude("identify", "can3", "heavy", *options).code == 0
    values = RecordedRun(run := find_run("1", tmp_path)).of_type("plan")[0]["values"]
    with exported(browser, run) as page:
        expect(page.locator("#camera-panel")).to_be_hidden()
        expect(page.locator("#question")).to_have_text("Is can3 heavy?")
        gain = f"{values['look'] - values['report']:.1f} s"
        expect(page.locator("#why")).to_have_text(re.compile(f"Next is look.* {gain} over answering now"))
        expect(page.locator("#options span")).to_contain_text(["look", f"+{gain}"])
        page.keyboard.press("End")
        expect(page.locator("#beliefs span")).to_have_text(["heavy", "99%"])
        expect(page.locator("#evidence dt").first).to_have_text("lift (10.0 s)")
        expect(page.locator("#answer")).to_contain_text("can3 is heavy")


def test_playing_an_explore_on_recordings_shows_its_answers(browser, tmp_path):
    options = "--data", write_lab(tmp_path / "cans"), "--workspace", tmp_path
    assert etude("explore", "heavy", "--tasks", 3, "--planner", "random-legal", *options).code == 0
    run = find_run("1", tmp_path)
    answers = [each["text"] for each in RecordedRun(run).of_type("answer")]
    with exported(browser, run) as page:
        expect(page.locator("#why")).to_contain_text("does not weigh it")
        expect(page.locator("#options span")).to_have_count(0)
        page.click("#timeline", position={"x": 0.5 * page.locator("#timeline").bounding_box()["width"], "y": 30})
        expect(page.locator("#message")).to_contain_text(answers[0])
        page.select_option("#speed", "1000")
        page.click("#play")
        expect(page.locator("#answers li")).to_contain_text(answers[::-1])


def test_an_errand_shows_the_panel_of_the_work_in_hand_and_ends_on_its_answer_even_an_unsure_one(browser, tmp_path):
    run = record(new_writer(tmp_path), errand(), 11)
    unsure = {"type": "belief", "question": "Is it?", "after": None, "probabilities": {"red": None}}
    events = {
        1: [{"type": "decision", "number": 1}],
        4: [unsure, {"type": "answer", "text": "cannot tell"}, {"type": "feedback", "right": None, "text": ""}],
        7: [{"type": "decision", "number": 2}],
        11: [{"type": "end", "outcome": "succeeded"}],
    }
    records = []
    for each in records_of(run):
        records += [each, *({"tick": each["tick"], **event} for event in events.get(each.get("tick"), ()))]
    rewrite(run, records)
    with exported(browser, run) as page:
        for tick, shown in ((1, "camera"), (4, "belief"), (7, "camera"), (11, "belief")):
            go_to(page, tick)
            expect(page.locator("#camera-panel:visible, #belief-panel:visible")).to_have_id(f"{shown}-panel")
        expect(page.locator("#answer, #beliefs span")).to_have_text(["red", "cannot tell", "cannot tell"])
        go_to(page, 7)
        expect(page.locator("#message")).to_have_text("Latest answer: cannot tell")


def test_failures_count_misses_and_not_a_questions_no_and_every_mark_has_a_legend(browser, tmp_path_factory):
    def misses(run):
        return sum(not trial["verdict"]["success"] for trial in RecordedRun(run).of_type("trial"))

    run = max(list_runs(practised_workspace(tmp_path_factory)), key=misses)
    assert misses(run) > 0
    with exported(browser, run) as page:
        page.uncheck("#fold-idle")
        page.keyboard.press("End")
        for counted in (page.locator(".row").first, row(page, "Record trial")):
            expect(counted.locator(".failures")).to_have_text(str(misses(run)))
        expect(page.locator(".row[data-kind=behaviour] .failures:not(:empty)")).to_have_count(1)
        page.keyboard.press("Shift+F")
        expect(page.locator(".row.failed .name")).to_have_text("Record trial")
        marks = set(page.locator(".row .kind, .row .mark").all_text_contents()) - {""}
        assert {"→", "↻", "✓"} < marks <= set(page.locator("#tree-panel .legend i").all_text_contents())
        for panel in ("#tree-panel", "#camera-panel", "#map-panel", "#blackboard-panel", "footer"):
            expect(page.locator(f"{panel} .legend")).to_be_in_viewport(ratio=1)
