import json

import numpy as np
import pytest
from PIL import Image
from recordings import etude
from walls import wall_view

from etude.app.bench.offline import Recorded, learn_and_try, recorded_skill
from etude.behaviors.common.leaf import Leaf
from etude.behaviors.sites.learner import QuerySvm, Retrain
from etude.behaviors.sites.trial import DetectSuccess, RunBehavior, RunInverse
from etude.robot_config.config import load_config


def bench(*words):
    code, out, err = etude("bench", *words, "--json")
    assert code == 0, err
    return json.loads(out)


def learn(learner, recorded):
    config = load_config()
    skill = recorded_skill(config, 0.15, (0.015, 0.015))
    return learn_and_try(learner, config, skill, recorded, [recorded], recorded)


def linked(paths, folder):
    for path in paths:
        (folder / path.name).symlink_to(path)
    return folder


@pytest.mark.parametrize("side", [-1, 1])
def test_teaching_on_one_recorded_view_searches_to_every_side(side):
    _, worked = learn("blind", Recorded(wall_view(), lambda point: side * point[1] > 0.01))
    assert worked


def test_the_real_trees_are_ticked(monkeypatch):
    ticked, tick = set(), Leaf.tick
    monkeypatch.setattr(Leaf, "tick", lambda leaf: ticked.add(type(leaf)) or tick(leaf))
    trials, worked = learn("anchored", Recorded(wall_view((0, 0)), lambda point: np.abs(point).max() < 0.015))
    assert worked and trials > 2
    assert {QuerySvm, RunBehavior, RunInverse, DetectSuccess, Retrain} <= ticked


def test_a_view_with_nothing_to_touch_is_a_miss():
    assert learn("anchored", Recorded(wall_view(depth=0.5), lambda point: True)) == (0, False)


def test_a_photograph_whose_box_is_not_on_its_plate_counts_as_a_miss(tmp_path):
    for name, (y, box) in enumerate([(0.0, 0.0), (0.1, 0.1), (-0.1, -0.1), (0.05, -0.15)]):
        Image.fromarray(wall_view((y, 0), scale=1.5).picture.pixels).save(tmp_path / f"{name}.png")
        (tmp_path / f"{name}.txt").write_text(f"0 {0.5 - box / 0.48} 0.5 0.22 0.35")
    # It also spoils the one round in which it is the taught photograph.
    assert bench("photos", "--data", tmp_path, "--learner", "template")["first_try"] == 0.5


def test_anchored_finds_a_real_switch_that_blind_does_not(shared_data, tmp_path):
    folder = linked(sorted((shared_data / "switches/wall").iterdir())[:8], tmp_path)
    anchored, blind = (bench("photos", "--data", folder, "--learner", name) for name in ("anchored", "blind"))
    assert (anchored["evaluations"], anchored["first_try"]) == (4, 1)
    assert blind["first_try"] <= 0.5


def test_anchored_finds_a_real_handle_more_often_than_blind(shared_data, tmp_path):
    folder = linked((shared_data / "kitchen").glob("frame-0001[3-7]0.*"), tmp_path)
    anchored, blind = (
        bench("kitchen", "--data", folder, "--learner", name, "--seeds", "0:1") for name in ("anchored", "blind")
    )
    assert anchored["evaluations"] == blind["evaluations"] == 4
    assert anchored["first_try"] >= 0.75 > blind["first_try"]


@pytest.mark.parametrize(("name", "cause"), [("photos", "holds 0 photographs"), ("kitchen", "must hold 1 to")])
def test_an_empty_folder_gets_one_line_and_exit_code_2(tmp_path, name, cause):
    code, out, err = etude("bench", name, "--data", tmp_path)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert cause in err
