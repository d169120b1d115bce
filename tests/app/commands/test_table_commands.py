"""explore, identify, export and the benchmark with no --data, on the simulated PR2."""

import json

import numpy as np
import pytest
import recordings

from etude.behaviors.table.explorer import SENSORS
from etude.learning.store.lessons import LessonStore
from etude.learning.store.workspace import Workspace
from etude.robots.recorded.layouts import load_dataset
from etude.robots.sim.items import generate_items


def etude(workspace, command):
    code, out, err = recordings.etude(*command.split(), "--workspace", str(workspace), "--json")
    assert code == 0, err
    return json.loads(out)


@pytest.fixture(scope="module")
def explored(tmp_path_factory):
    workspace = tmp_path_factory.mktemp("explored")
    objects = ",".join(list(generate_items(0, 20)))
    result = etude(workspace, f"explore red heavy --tasks 60 --objects {objects}")
    assert (result["tasks"], result["judged"]) == (60, 60)
    assert result["hours"] > result["total_hours"] > 0.1
    return workspace


def test_on_new_objects_it_touches_for_weight_is_mostly_right_and_is_not_sure(explored):
    right = 0
    for name in ("box-6", "can-6", "bottle-6"):
        truth = generate_items(0, 40)[name].labels()
        red, heavy = (etude(explored, f"identify {name} {word}") for word in ("red", "heavy"))
        assert red["answer"]["red"] in (truth["red"], None)
        assert {"lift", "push"} & {step["action"] for step in heavy["steps"]}
        # Some sixteen objects a word are too few to be sure, or to be right about one that is only just heavy.
        assert max(red["confidence"], heavy["confidence"]) < 0.9
        right += heavy["likeliest"] == {"heavy": truth["heavy"]}
    assert right >= 2


def test_the_export_is_read_back_exactly_and_answers_without_the_robot(explored, tmp_path):
    count = etude(explored, f"export {tmp_path / 'csv'}")["recordings"]
    dataset = load_dataset(tmp_path / "csv")
    with Workspace(explored, write=False) as workspace:
        made = [each for lesson in LessonStore(workspace, SENSORS).lessons() for each in lesson.recordings]
    assert len(made) == count
    for recording in made:
        [read] = [each for each in dataset.trials(recording.object, recording.action) if each == recording]
        assert read.features.keys() == recording.features.keys()
        assert all(np.array_equal(read.features[name], values) for name, values in recording.features.items())
    assert dataset.repertoire.actions["push"].seconds != 6
    result = etude(tmp_path / "elsewhere", f"identify can-1 heavy --data {tmp_path / 'csv'}")
    assert result["answer"] == {"heavy": generate_items(0, 2)["can-1"].labels()["heavy"]}
    assert "not empty" in recordings.etude("export", str(tmp_path / "csv"), "--workspace", str(explored))[2]


def test_identify_in_a_new_workspace_first_learns_from_other_objects(tmp_path):
    (tmp_path / "short.yaml").write_text("attributes: {first_tasks: 5}")
    result = etude(tmp_path / "new", f"identify can-1 red --config {tmp_path / 'short.yaml'}")
    with Workspace(tmp_path / "new", write=False) as workspace:
        objects = [lesson.object for lesson in LessonStore(workspace, SENSORS).lessons()]
    assert (len(objects), "can-1" in objects, result["training_objects"]) == (5, False, len(set(objects)))


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("identify can-99 red", "did you mean can-9"),
        ("identify can-1 hevy", "did you mean heavy"),
        ("identify can-1 red --offline", "needs --data"),
        ("explore --objects can-1,", "unknown object ''"),
        ("explore red --attributes 2", "needs that many words"),
        ("explore --room generated", "no `table`"),
        ("explore --data anywhere --robot pr2", "do not apply"),
    ],
)
def test_bad_input_is_refused_before_the_robot_moves(tmp_path, command, cause):
    code, _, err = recordings.etude(*command.split(), "--workspace", str(tmp_path))
    assert (code, cause in err, len(err.splitlines())) == (2, True, 1), err
    assert not (tmp_path / "runs").exists()


def test_which_looks_at_every_object_before_it_touches_any(explored):
    items = generate_items(0, 40)
    fitting = [name for name in list(items)[20:] if items[name].labels()["red"] and items[name].mass > 0.45]
    others = [name for name in list(items)[20:] if items[name].labels()["blue"] or items[name].labels()["green"]]
    result = etude(explored, f"which heavy red --objects {fitting[0]},{others[0]},{others[1]}")
    assert result["likeliest"] == fitting[0]
    assert [step["action"] for step in result["steps"][:3]] == ["look"] * 3
    assert {step["object"] for step in result["steps"][3:]} == {fitting[0]}
    assert result["handing_over_seconds"] >= 5 * result["handovers"] == 20


def test_the_benchmarks_keep_within_their_hours_and_record_only_once(tmp_path):
    short = "{robot_objects: 5, robot_trials: 1, robot_hours: 0.03}"
    (config := tmp_path / "short.yaml").write_text(f"attributes: {{benchmark: {short}}}")
    options = f"--seeds 0:1 --json --config {config} --recordings {tmp_path}"
    command = f"bench attributes --planners calibrated,always-no {options}"
    ours, idle = json.loads(recordings.etude(*command.split()).out)["planners"]
    assert 0.01 < ours["training_hours"] <= 0.03
    assert {word["plan"] for word in idle["attributes"]} == {"none"}
    made = (tmp_path / "seed-0" / "look.csv").stat().st_mtime_ns
    assert recordings.etude("bench", "which", *options.split()).code == 0
    assert (tmp_path / "seed-0" / "look.csv").stat().st_mtime_ns == made
