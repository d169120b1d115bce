import json

from recordings import etude

from etude.app.bench import speed


def test_the_quick_decision_chooses_the_plain_ones_point(monkeypatch, tmp_path):
    monkeypatch.setattr(speed, "_REPEATS", 1)
    (config := tmp_path / "brief.yaml").write_text("learning: {anchored: {confidence: 0.8, fresh_visits: 1}}")
    code, out, _ = etude("bench", "speed", "--config", config, "--json")
    timings = {row["name"]: row for row in json.loads(out)["timings"]}
    assert code == 0
    assert timings.keys() >= {"decision", "anchored decision", "anchored retraining"}
    assert timings["decision"]["points"] == 1500
    assert timings["decision"]["apart_mm"] < 2
