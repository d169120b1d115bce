import os

from etude.app.runs.pruning import prune


def test_the_oldest_recordings_go_first_and_the_latest_run_and_the_views_stay(tmp_path):
    files = [
        "views/1.jpg",
        "runs/1/run.jsonl",
        "decisions/1-on.jpg",
        "runs/2/run.jsonl",
        "decisions/2-on.jpg",
        "runs/3/run.jsonl",
    ]
    for age, file in enumerate(tmp_path / name for name in files):
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(bytes(1000))
        for path in (file, file.parent):
            os.utime(path, (age, age))

    def left():
        return [name for name in files if (tmp_path / name).exists()]

    prune(tmp_path, 0.0035)
    assert left() == [files[0], *files[3:]]
    prune(tmp_path, 0.0001)
    assert left() == [files[0], files[-1]]
