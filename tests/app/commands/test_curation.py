"""trials, rename and remove."""

import json
from dataclasses import replace
from pathlib import Path

import pytest
from recordings import MARKUP, etude, practised_workspace

from etude.learning.history import Review
from etude.learning.store.sites import SiteStore
from etude.learning.store.workspace import Workspace


@pytest.fixture
def workspace(tmp_path_factory):
    return practised_workspace(tmp_path_factory)


@pytest.fixture
def run(workspace):
    def run(*words, code=0):
        result = etude(*words, "--workspace", workspace, "--json")
        assert result.code == code, result.err
        return json.loads(result.out) if code == 0 else result.err

    return run


def test_each_trial_is_listed_with_a_picture(run):
    trials = run("trials")["trials"]
    assert len(trials) == sum(row["trials"] for row in run("status")["actions"])
    assert all(Path(trial["picture"]).is_file() for trial in trials)
    assert run("trials", "--last", 2) == {"trials": trials[-2:], "total": len(trials)}
    assert (trials[0]["picture_after"], len(trials[0]["point"])) == (trials[1]["picture"], 3)


@pytest.mark.parametrize(("option", "label"), [("--drop", None), ("--failure", False)])
def test_the_learner_follows_a_review_at_once_and_it_can_be_taken_back(run, option, label):
    before = run("trials"), [row["converged"] for row in run("status")["actions"]]
    ids = [trial["id"] for trial in before[0]["trials"] if trial["action"] == "on" and trial["label"]][1:]
    reviewed = run("trials", *(word for id in ids for word in (option, id)))["trials"]
    assert [(trial["id"], trial["label"]) for trial in reviewed] == [(id, label) for id in ids]
    on = run("status")["actions"][0]
    assert (on["positives"], on["converged"]) == (1, False)
    run("trials", *(word for id in ids for word in ("--restore", id)))
    assert (run("trials"), [row["converged"] for row in run("status")["actions"]]) == before


def test_restoring_gives_back_a_trial_that_was_set_aside_and_the_last_known_state(run, workspace):
    *_, earlier, last = (trial["id"] for trial in run("trials")["trials"])
    with Workspace(workspace, write=True) as opened:
        SiteStore(opened).review({earlier: Review.SET_ASIDE})

    def shown():
        return run("trials"), run("status")["actions"][0]["state"]

    before = shown()
    assert [trial["label"] for trial in run("trials", "--success", earlier, "--drop", last)["trials"]] == [True, None]
    assert shown()[1] is None and before[1] is not None
    run("trials", "--restore", earlier, "--restore", last)
    assert shown() == before


def test_a_bad_review_changes_nothing(run, workspace):
    with Workspace(workspace, write=True) as opened:
        store = SiteStore(opened)
        store.add_site(replace(store.site("rocker"), name="hall"), ("on", "off"))
    before = run("trials")
    assert "trial 2 belongs to rocker, not to hall" in run("trials", "hall", "--success", 2, code=2)
    assert "no trial" in run("trials", "--drop", 10**30, code=2)
    assert "no trial 999" in run("trials", "--drop", 1, "--drop", 999, code=2)
    assert "only one of" in run("trials", "--drop", 1, "--success", 1, code=2)
    assert "must end in .html" in run("trials", "--drop", 1, "--html", "page.txt", code=2)
    assert run("trials") == before


def test_a_renamed_site_still_works_and_its_name_stays_text_in_the_page(run, tmp_path):
    run("rename", "rocker", MARKUP)
    assert run("do", MARKUP, "on")["succeeded"]
    listed = run("trials", "--html", tmp_path / "trials.html")["trials"]
    page = (tmp_path / "trials.html").read_text()
    assert page.count("<img") == len(listed) + sum(bool(trial["picture_after"]) for trial in listed)
    assert "&lt;img src=x" in page
    assert "already" in run("rename", MARKUP, MARKUP, code=2)


def test_removing_needs_a_yes(run):
    assert "--yes" in run("remove", "rocker", code=2)
    run("remove", "rocker", "--yes")
    assert run("status")["actions"] == []
