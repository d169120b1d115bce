import json

from recordings import etude

from etude.app.bench.locations import summarise_rooms
from etude.app.bench.trial_room import ActionResult, Setup


def test_intervals_resample_rooms_and_a_refusal_is_a_miss():
    rooms = [
        [ActionResult(seed, "toggle", "on", trials=10, tries=tries)]
        for seed, tries in enumerate([[1] * 4, [2, 2, 0, 0]])
    ]
    (action,) = summarise_rooms(Setup("anchored"), rooms)["actions"]
    assert (action["evaluations"], action["first_try"], action["within_retry"]) == (8, 0.5, 0.75)
    assert action["first_try_interval"] == [0.0, 1.0]


def test_the_real_trees_learn_all_six_actions_in_a_generated_house(tmp_path):
    (config := tmp_path / "brief.yaml").write_text("learning: {anchored: {confidence: 0.9, fresh_visits: 1}}")
    words = (
        "bench",
        "locations",
        "--scene",
        "house",
        "--config",
        config,
        "--seeds",
        "2:3",
        "--evaluations",
        1,
        "--jobs",
        1,
        "--keep",
        tmp_path,
        "--json",
    )
    summary = json.loads(etude(*words).out)
    assert [action["first_try"] for action in summary["actions"]] == [1.0] * 6
    assert summary["overall"]["converged"] == 1 and summary["overall"]["trials"] <= 12
    assert [(action["false_successes"], action["wrong_labels"]) for action in summary["actions"]] == [(0, 0)] * 6
    assert json.loads(etude(*words, "--plot", tmp_path / "plot.png").out) == summary
    assert (tmp_path / "plot.png").read_bytes().startswith(b"\x89PNG")
