import json

import pytest
import recordings
from cans import CANS, write_lab


@pytest.fixture
def etude(tmp_path, monkeypatch):
    """Runs a command on the cans, in an empty directory. Gives its exit code, output and errors."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("ETUDE_WORKSPACE", raising=False)
    write_lab(tmp_path / "cans")
    (tmp_path / "short.yaml").write_text("attributes: {benchmark: {batches: 2, batch_tasks: 10, test_repeats: 1}}")

    def run(command):
        words = command.split()
        code, out, err = recordings.etude(*words, *([] if "--data" in words else ["--data", "cans"]))
        return code, json.loads(out) if "--json" in words else out, err

    return run


def test_identify_prints_each_action_the_belief_the_answer_and_the_cost(etude):
    code, out, _ = etude("identify Can3 HEAVY tall")
    question, look, *_, lift, answer, _ = out.splitlines()
    assert code == 0
    assert question == "Is can3 heavy and tall? Trained on 39 other objects from the dataset."
    assert look.split()[0] == "look"
    assert lift.split() == ["lift", "(10.0", "s)", "heavy", "99%,", "tall", "1%"]
    assert answer.startswith("Answer: heavy and not tall, with 9")


def test_explore_keeps_what_it_learns_for_the_next_run_and_for_identify(etude):
    first, second = (etude("explore heavy --tasks 15 --json")[1] for _ in range(2))
    assert (first["total_tasks"], second["total_tasks"]) == (15, 30)
    assert second["attributes"][0]["yes_objects"] > first["attributes"][0]["yes_objects"]
    result = etude("identify can3 heavy --json")[1]
    assert (result["trained_on"], result["answer"]) == ("workspace", {"heavy": True})
    assert etude("identify can3 heavy --offline --json")[1]["trained_on"] == "dataset"
    assert etude("identify can3 red --json")[1]["trained_on"] == "dataset"


def test_identify_does_not_peek_at_what_was_learned_of_its_object(etude):
    etude("explore heavy --tasks 120")
    result = etude("identify can3 heavy --json")[1]
    assert [step["action"] for step in result["steps"] if step["succeeded"]] == ["look", "lift"]


def test_not_turns_the_question_round_but_the_answer_still_names_the_word(etude):
    result = etude("identify can3 not heavy red --json")[1]
    assert (result["answer"], result["fits"]) == ({"heavy": True, "red": True}, False)
    assert etude("identify can1 not heavy red")[1].startswith("Is can1 red and not heavy?")


def test_after_too_few_lessons_it_cannot_tell_and_says_what_would_help(etude):
    etude("explore heavy --objects can0,can1,can2,can6 --tasks 20")
    code, result, _ = etude("identify can3 heavy --json")
    assert (code, result["answer"], result["fits"]) == (0, {"heavy": None}, None)
    assert "`etude explore heavy` on more would help" in etude("identify can3 heavy")[1]


def test_which_finds_the_object_or_says_that_none_fits(etude):
    found = etude("which heavy red --objects can0,can1,can2,can3 --json")[1]
    assert (found["answer"], found["verdict"], found["training_objects"]) == ("can3", "found", 36)
    assert found["seconds"] == sum(step["seconds"] for step in found["steps"])
    code, out, _ = etude("which heavy red --objects can0,can1,can2")
    assert code == 0
    assert "Answer: none of them, with 9" in out


def test_status_and_the_report_show_each_word_and_export_writes_what_was_played(etude, tmp_path):
    etude("explore heavy red --tasks 100")
    heavy, red = json.loads(recordings.etude("status", "--json").out)["words"]
    assert (heavy["word"], heavy["revealed_by"], red["revealed_by"]) == ("heavy", ["lift"], ["look"])
    assert all(CANS.labels[name]["heavy"] for name in heavy["fits"])
    assert 0.9 < heavy["reliability"] < 1
    assert "lift" in recordings.etude("status").out
    assert recordings.etude("report", "--html", "report.html").code == 0
    assert ", ".join(heavy["fits"]) in (tmp_path / "report.html").read_text()
    assert recordings.etude("export", "again").code == 0
    assert etude("identify can3 heavy --data again --offline --json")[1]["answer"] == {"heavy": True}


def test_the_benchmark_gives_its_figures_and_a_plot(etude, tmp_path):
    _, result, _ = etude("bench attributes --seeds 0:2 --config short.yaml --plot curve.svg --json")
    planners = {planner["name"]: planner for planner in result["planners"]}
    assert planners["calibrated"]["accuracy"] > planners["look-only"]["accuracy"] > planners["always-no"]["accuracy"]
    assert (planners["look-only"]["query_seconds"], planners["always-no"]["training_hours"]) == (1, 0)
    assert planners["always-no"]["balanced_accuracy"] == 0.5
    assert result["ceiling"] >= planners["calibrated"]["accuracy"]
    assert all(name in (tmp_path / "curve.svg").read_text() for name in planners)


def test_the_benchmarks_table_compares_with_the_first_planner_if_itrs_did_not_run(etude):
    _, out, _ = etude("bench attributes --seeds 0:1 --config short.yaml --planners always-no,calibrated")
    assert [line.split()[2] for line in out.splitlines() if "%" in line and "always-no" in line][-1] == "+0.0"


@pytest.mark.parametrize("kind", ["ridge", "svm"])
def test_offline_confusion_matrices_show_which_action_tells_what(etude, kind):
    confusion = {
        row["action"]: row["confusion"] for row in etude(f"bench classifiers --classifier {kind} --json")[1]["actions"]
    }
    assert confusion["lift"]["heavy"] == confusion["look"]["red"] == [[1, 0], [0, 1]]
    assert confusion["look"]["heavy"] != [[1, 0], [0, 1]]


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("identify can3 haevy", "unknown word 'haevy'; did you mean heavy?"),
        ("identify cann3 heavy", "unknown object 'cann3'; did you mean can3"),
        ("identify can3 red --planner irts", "did you mean itrs"),
        ("identify can3 red --data nowhere", "nowhere is not a folder"),
        ("identify can3 red --data .", "has no actions.yaml"),
        ("identify can3 heaviest", "ask `etude which`"),
        ("which red --objects can1,Can1", "2 to 50 different objects"),
        ("bench attributes --planners calibrated@0", "whole number of seconds"),
        ("explore red --attributes 2", "needs that many words"),
        ("explore --tasks 1000000", "limit of 5000"),
        ("bench attributes --as-published --planners calibrated", "unknown published planner 'calibrated'"),
        ("bench attributes --as-published --classifier ridge", "cannot go with"),
        ("bench attributes --plot missing/curve.png", "in a folder that exists"),
    ],
)
def test_bad_input_gets_one_line_and_exit_code_2(etude, command, message):
    code, out, err = etude(command)
    assert (code, out, len(err.splitlines())) == (2, "", 1)
    assert message in err


def test_a_question_of_four_attributes_is_refused(etude, shared_data):
    code, _, err = etude(f"identify cup_yellow red soft empty metal --data {shared_data / 'cy101'}")
    assert code == 2
    assert "at most 3 attributes" in err
