"""A learner and a robot from another package, and the ways in which such a package can be wrong."""

import json
import os
import subprocess
import sys

import pytest
from manual import code_in
from recordings import etude

from etude.behaviors.table.explorer import SENSORS
from etude.learning.locations.registry import learner_type
from etude.learning.store.lessons import LessonStore
from etude.learning.store.workspace import Workspace
from etude.robot_config.config import load_config
from etude.robot_config.room import load_room
from etude.trees.practice import practice_tree
from etude.trees.teach import teach_tree

ROBOT = """
import time
from scripted import ScriptedRobot
from etude.robot_config.files import Section
from etude.robots.jobs import RobotFault

class Settings(Section):
    port: str = "usb0"

class Mine(ScriptedRobot):
    defaults = Settings()
    is_closed = False

    def __init__(self, settings):
        if settings.port != "usb0":
            raise RobotFault(f"nothing answers on {settings.port}")
        super().__init__()
        Mine.latest = self

    def wait(self, seconds):
        time.sleep(0.002)
        super().wait(seconds)

    def close(self):
        self.is_closed = True
"""
SIMULATED_FETCH = """
from etude.robot_config.config import load_config
from etude.robot_config.files import Section
from etude.robot_config.room import load_room
from etude.robots.contract.waiting import finish
from etude.robots.sim.attendant import SimAttendant
from etude.robots.sim.robot import SimRobot

class Fetch(SimRobot):
    defaults = Section()

    def __init__(self, settings):
        super().__init__(load_room(), load_config().simulator, 0)

    def close(self):
        pass

class BeforeABox(Fetch):
    def __init__(self, settings):
        super().__init__(settings)
        finish(self, SimAttendant(self, 0).place("box-1"))
"""


@pytest.fixture
def teach(tmp_path):
    def teach(*options, settings=""):
        (config := tmp_path / "lab.yaml").write_text(settings)
        return etude("teach", "light", "--skill", "rocker", "--workspace", tmp_path / "w", "--config", config, *options)

    return teach


@pytest.fixture
def typed(monkeypatch, tmp_path):
    with (tmp_path / "keys").open("w+") as keys:
        monkeypatch.setattr(sys, "stdin", keys)
        yield (tmp_path / "keys").write_text


@pytest.fixture
def mine(install):
    install("my_robot", ROBOT, robots={"mine": "Mine"})
    return __import__("my_robot").Mine


@pytest.mark.parametrize(("settings", "successes"), [("", 3), ("learning: {mean: {successes: 9}}", 9)])
def test_the_manuals_learner_practises_as_long_as_its_settings_say(install, stage, tmp_path, settings, successes):
    install("my_learner", code_in("extending.md", "Your own learner"), learners={"mean": "MeanLearner"})
    (config := tmp_path / "lab.yaml").write_text(settings)
    stage.context.config, stage.context.learner_type = load_config(config), learner_type("mean")
    assert stage.run(teach_tree("light", "rocker")).succeeded
    assert stage.run(practice_tree(["light"])).succeeded
    reached = sum(label.success for label in stage.history().labels("off"))
    assert successes <= reached < successes + stage.budgets.queries_per_visit


def test_a_robot_is_taught_with_the_operators_consent_and_closed(mine, teach, typed):
    typed("y\nwhat?\ny\ny\n")
    taught = teach("--robot", "mine", "--json")
    assert [row["positives"] for row in json.loads(taught.out)["actions"]] == [1, 1]
    assert taught.err.count("[y/n") == 3
    assert mine.latest.is_closed


def test_where_nobody_answers_a_robot_touches_nothing_unless_told_not_to_ask(mine, teach, typed):
    typed("y\n")
    refused = teach("--robot", "mine")
    assert (refused.code, mine.latest.presses) == (1, [])
    assert "the operator refused" in refused.err
    assert teach("--robot", "mine", "--no-ask").code == 0


def test_a_robot_is_refused_only_for_lacking_what_the_tree_uses(mine, teach, typed, monkeypatch, tmp_path):
    assert (
        teach("--robot", "mine", "--no-ask", settings="attributes: {table: {spot: [1, 1, 0.7], heading: 0}}").code == 0
    )
    where = "--robot", "mine", "--workspace", tmp_path / "w"
    refused = etude("explore", "red", "--objects", "box", *where)
    assert (refused.code, mine.latest.commands) == (2, [])
    assert "lacks feel" in refused.err
    monkeypatch.delattr(mine.__base__, "untuck")
    refused = etude("do", "light", "on", *where)
    assert (refused.code, mine.latest.commands) == (2, [])
    assert "lacks untuck, which the skill 'rocker' uses" in refused.err


def test_a_robot_explores_what_its_operator_hands_over_and_learns_their_words(install, typed, tmp_path):
    install("fetch_etude", SIMULATED_FETCH, robots={"fetch": "BeforeABox"})
    table = load_room().table.model_dump(include={"spot", "heading"})
    (config := tmp_path / "lab.yaml").write_text(json.dumps({"attributes": {"table": table}}))
    typed("y\nit is fragile\ny\n")
    options = "--objects", "box-1", "--tasks", 1, "--robot", "fetch", "--config", config, "--workspace", tmp_path / "w"
    explored = etude("explore", "red", *options)
    assert explored.code == 0, explored.err
    with Workspace(tmp_path / "w", write=False) as workspace:
        (lesson,) = LessonStore(workspace, SENSORS).lessons()
    assert lesson.feedback.labels["fragile"]
    assert lesson.recordings


@pytest.mark.parametrize(
    ("options", "settings", "cause"),
    [
        ("--robot mine", "robot: {mine: {port: usb1}}", "the robot mine is not ready: nothing answers on usb1"),
        ("--robot mine", "robot: {mine: {prot: usb1}}", "robot.mine.prot: unknown key"),
        ("--robot mine --step", "", "takes none of --step"),
        ("--robot mien", "", "did you mean mine?"),
    ],
)
def test_a_robot_that_cannot_be_used_is_one_clear_line(mine, teach, options, settings, cause):
    refused = teach(*options.split(), settings=settings)
    assert (refused.code, refused.err.count("\n")) == (2, 1)
    assert cause in refused.err


@pytest.mark.parametrize(
    ("group", "source", "cause"),
    [
        ("learners", "import absent", "(faulty:Thing) cannot be imported: ModuleNotFoundError"),
        ("learners", "Thing = 3", "must be a class"),
        ("learners", "from etude.learning.locations.learner import Learner as Thing", "lacks decide, extract"),
        ("robots", "from scripted import ScriptedRobot as Thing", "lacks close"),
        ("skills", "from etude.behaviors.skills.rocker import Rocker as Thing", "needs the class attribute `defaults`"),
    ],
)
def test_a_faulty_package_is_one_clear_line(install, teach, group, source, cause):
    install("faulty", source, **{group: {"thing": "Thing"}})
    refused = teach(*{"learners": ["--learner", "thing"], "robots": ["--robot", "thing"], "skills": []}[group])
    assert (refused.code, refused.err.count("\n")) == (2, 1)
    assert cause in refused.err


def test_a_name_that_two_packages_offer_is_refused(install, teach):
    for package in ("first", "second"):
        install(package, ROBOT, robots={"mine": "Mine"})
    assert "is offered as both" in teach("--robot", "mine").err


def test_a_faulty_robot_or_learner_that_is_not_chosen_is_never_imported(install):
    install("faulty", "raise SystemExit", robots={"thing": "Thing"}, learners={"thing": "Thing"})
    assert learner_type("paper").__name__ == "PaperLearner"
    assert load_config().robot.tick_period > 0


def test_the_manuals_contract_tests_run_outside_the_checkout_and_find_a_flaw(install):
    folder = install("fetch_etude", f"{SIMULATED_FETCH}\nFetch.grip = lambda self, gap: SimRobot.grip(self, gap / 2)")
    (folder / "test_fetch.py").write_text(code_in("extending.md", "Your own robot"))
    command = [sys.executable, "-m", "pytest", "-k", "gripper or tucked or exact"]
    ran = subprocess.run(command, cwd=folder, capture_output=True, text=True, env=os.environ | {"PYTEST_ADDOPTS": ""})
    assert "1 failed, 1 passed, 1 skipped" in ran.stdout
    assert "Expected: 0.06 ± 0.002" in ran.stdout
