"""teach, practice, do and status, in the simulator."""

import json

import pytest
from recordings import etude, practised_workspace

from etude.learning.store.sites import SiteStore
from etude.learning.store.workspace import Workspace


@pytest.fixture
def practised(tmp_path_factory):
    return practised_workspace(tmp_path_factory)


def result(*words):
    code, out, _ = etude(*words, "--json")
    return code, json.loads(out)


def true_state(path, name):
    with Workspace(path, write=False) as workspace:
        return "on" if workspace.recall("simulator")["joints"][name] > 0 else "off"


def test_separate_commands_share_the_workspace_and_the_room(practised):
    _, status = result("status", "--workspace", practised)
    assert [(row["action"], row["converged"]) for row in status["actions"]] == [("on", True), ("off", True)]
    trials = sum(row["trials"] for row in status["actions"])
    first, second = sorted(["on", "off"], key=lambda action: action == true_state(practised, "rocker"))
    for action, presses in ((first, 1), (first, 1), (second, 2)):
        code, done = result("do", "rocker", action, "--workspace", practised)
        assert (code, true_state(practised, "rocker")) == (0, action)
        assert sum(row["trials"] for row in done["actions"]) == trials + presses
    assert list((practised / "decisions").glob("*.jpg"))


def test_a_point_on_the_map_teaches_a_site_of_any_name_and_its_keep_out_holds(tmp_path):
    words = "teach", "Léa's [hall]", "--skill", "rocker", "--point", 7, 1.6, 1.15, "--keep-out", "7,1.78,1.3,0.05"
    code, out, _ = etude(*words, "--workspace", tmp_path)
    assert code == 0 and "Léa's" in out
    with Workspace(tmp_path, write=False) as workspace:
        store = SiteStore(workspace)
        volume = store.site("Léa's [hall]").volume
        assert len(volume.keep_outs) == 1
        assert all(volume.pinned(0).allows(trial.point) for trial in store.history("Léa's [hall]").trials)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["do", "rocket", "on"], "did you mean rocker?"),
        (["do", "rocker", "open"], "unknown action 'open'"),
        (["practice", "hall"], "unknown site 'hall'"),
        (["practice", "--learner", "papr"], "did you mean paper?"),
        (["teach", "toggle", "--skill", "togle"], "did you mean toggle?"),
        (["teach", "rocker", "--skill", "toggle"], "--again"),
        (["teach", "hall", "--skill", "toggle"], "--point"),
        (["teach", "hall", "--skill", "toggle", "--again"], "unknown site"),
        (["teach", "rocker", "--skill", "rocket", "--again"], "unknown skill"),
        (["teach", "hall", "--skill", "toggle", "--point", 0, 1, 2.4], "2.40 m high"),
        (["teach", "hall", "--skill", "toggle", "--point", 90, 1, 1], "free floor"),
        (["teach", "toggle", "--skill", "toggle", "--keep-out", "1,2"], "X,Y,Z,R"),
        (["teach", "toggle", "--skill", "toggle", "--seed", 5], "--seed 0"),
        (["status", "--verbose"], "--verbose"),
    ],
)
def test_bad_input_gets_one_line_and_changes_nothing(practised, words, cause):
    before = result("status", "--workspace", practised)
    code, _, err = etude(*words, "--workspace", practised)
    assert (code, len(err.splitlines())) == (2, 1)
    assert cause in err
    assert result("status", "--workspace", practised) == before


def test_a_mistyped_workspace_is_not_created(tmp_path):
    assert etude("practice", "--workspace", tmp_path / "typo").code == 2
    assert not (tmp_path / "typo").exists()


def test_status_works_beside_a_writer_and_a_second_writer_is_refused(practised):
    with Workspace(practised, write=True):
        assert etude("status", "--workspace", practised).code == etude("trials", "--workspace", practised).code == 0
        assert "another command is writing" in etude("do", "rocker", "on", "--workspace", practised).err


def test_a_site_that_is_set_aside_fails_the_command_and_shows_in_the_status(tmp_path):
    (config := tmp_path / "short.yaml").write_text("robot: {budgets: {trials_per_site: 1}}")
    etude("teach", "rocker", "--skill", "rocker", "--workspace", tmp_path)
    assert etude("practice", "--config", config, "--workspace", tmp_path).code == 1
    assert "budget spent" in result("status", "--workspace", tmp_path)[1]["set_aside"]["rocker"]


def test_teaching_again_replaces_a_site_only_if_it_works(practised, tmp_path):
    (config := tmp_path / "short.yaml").write_text("robot: {budgets: {seed_trials: 1}}")
    again = "teach", "rocker", "--skill", "rocker", "--again", "--workspace", practised
    old = result("trials", "--workspace", practised)[1]["trials"]
    assert etude(*again, "--config", config).code == 1
    assert result("trials", "--workspace", practised)[1]["trials"] == old
    etude("config", "--reset", "--workspace", practised)
    assert etude(*again).code == 0
    new = result("trials", "--workspace", practised)[1]["trials"]
    assert {(trial["site"], trial["purpose"]) for trial in new} == {("rocker", "seed")}
    assert new[0]["id"] > old[-1]["id"]
