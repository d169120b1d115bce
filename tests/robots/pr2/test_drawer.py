"""A drawer from hint to errand, over ROS, from the command line."""

import json
import time

import pytest
import recordings
from browsing import browser_page, serving
from playwright.sync_api import expect

from etude.learning.store.workspace import Workspace
from etude.robots.contract.waiting import eventually
from etude.trees.snapshots.recording import RecordedRun
from etude.trees.snapshots.run_folder import find_run


@pytest.fixture(scope="module")
def etude(simulator, tmp_path_factory):
    def run(*arguments, code=0):
        with simulator.etude(*arguments, "--robot", "pr2", "--workspace", run.workspace) as command:
            assert command.ends() == code, command.output
            return command.output

    run.workspace = tmp_path_factory.mktemp("workspace")
    run("teach", "drawer", "--skill", "drawer")
    return run


def test_a_person_who_cancels_the_drive_ends_practice(simulator, etude):
    from etude.robots.pr2 import graph
    from etude.robots.pr2.messages import message

    cancels = graph.publisher("/move_base/cancel", "actionlib_msgs/GoalID")
    eventually(cancels.get_num_connections)
    with simulator.etude("practice", "--robot", "pr2", "--workspace", etude.workspace) as command:
        while command.poll() is None:
            # An empty id cancels every goal. It is repeated, since a drive may end before one arrives.
            cancels.publish(message("actionlib_msgs/GoalID"))
            time.sleep(0.005)
        assert command.ends() == 1, command.output
        assert "somebody cancelled or pre-empted the goal of move_base (cancelled)" in command.output
        # The cancel is told once as it happens, and once as the reason for the end.
        assert command.output.count("(cancelled)") == 2


def test_a_drawer_is_taught_practised_and_worked(simulator, etude):
    practised = json.loads(etude("practice", "--json").splitlines()[-1])
    assert [row["converged"] for row in practised["actions"]] == [True, True]
    for action in ("open", "close"):
        etude("do", "drawer", action)
        assert simulator.truth()["states"]["drawer"] == action


def test_the_pages_show_what_was_done_over_ros(browser, etude):
    recording = RecordedRun(find_run("1", etude.workspace))
    trial = recording.of_type("trial")[0]
    with serving(etude.workspace) as server, browser_page(browser, f"{server.url}#run=1&tick={trial['tick']}") as page:
        expect(page.locator("header .badge")).to_have_text(["finished", "simulated"], use_inner_text=True)
        expect(page.locator("#robot")).to_be_visible()
        expect(page.locator("#verdict")).to_contain_text(f"Trial {trial['id']}: {trial['verdict']['note']}")
        for shown in ("#camera", "#map", ".row[aria-current=true]"):
            expect(page.locator(shown)).to_be_in_viewport()
        minutes, seconds = divmod(int(trial["time"] - recording.snapshots[0].time), 60)
        expect(page.locator("#clock")).to_contain_text(f"{minutes}:{seconds:02d} of")
    for command, picture in (("report", "Success map"), ("trials", "After the trial")):
        path = etude.workspace / f"{command}.html"
        assert recordings.etude(command, "--html", path, "--workspace", etude.workspace).code == 0
        with browser_page(browser, path.as_uri()) as page:
            expect(page.get_by_alt_text(picture).first).to_have_js_property("naturalWidth", 640)
    assert "on the simulated PR2" in (etude.workspace / "report.html").read_text()


def test_what_was_learned_on_one_kind_of_pr2_never_moves_the_other(etude):
    with Workspace(etude.workspace, write=True) as workspace:
        kind = workspace.recall("pr2")
        workspace.remember("pr2", "a real PR2")
    assert "belongs to a real PR2" in etude("do", "drawer", "open", code=2)
    with Workspace(etude.workspace, write=True) as workspace:
        workspace.remember("pr2", kind)
