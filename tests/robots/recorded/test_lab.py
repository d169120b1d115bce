import re

import numpy as np
import pytest
from cans import make_cans, write_lab

from etude.robot_config.errors import BadInput
from etude.robots.recorded import lab, sheets
from etude.robots.recorded.layouts import load_dataset

FEW = make_cans(count=8, trials=2)


@pytest.fixture
def folder(tmp_path):
    return write_lab(tmp_path, FEW)


def edit(path, change):
    path.write_text(change(path.read_text()), newline="")


def each_line(change):
    return lambda text: "".join(change(line) + "\n" for line in text.splitlines())


def contents(dataset):
    return dataset.labels, [(r, dict(r.features)) for name in dataset.objects for r in dataset.lesson(name).recordings]


SAVED_AS = {
    "clean": lambda text: text,
    "excel": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "semicolons and decimal commas": lambda text: text.replace(",", ";").replace(".", ","),
    "total row": lambda text: text + "Total,12,3.5\n",
    "tabs": lambda text: text.replace(",", "\t"),
    "title rows": lambda text: "Cans, May 3\n\n" + text,
    "empty rows and columns": each_line(lambda line: f",{line},,\n,,,"),
    "capitals and spaces": lambda text: text.upper().replace(",", " , "),
    "quotes": each_line(lambda line: ",".join(f'"{cell}"' for cell in line.split(","))),
    "columns reversed": each_line(lambda line: ",".join(reversed(line.split(",")))),
    "rows reversed": lambda text: "\n".join([text.splitlines()[0], *text.splitlines()[:0:-1]]),
    "notes": each_line(lambda line: line + (",Notes" if line.startswith("object") else ",dented")),
    "ones and zeros": lambda text: text.replace("yes", "1").replace("no", "0"),
}


@pytest.mark.parametrize("way", SAVED_AS)
def test_every_way_of_saving_gives_the_same_dataset(folder, way):
    for path in folder.glob("*.csv"):
        edit(path, SAVED_AS[way])
    np.testing.assert_equal(contents(load_dataset(folder)), contents(FEW))


def test_states_may_be_numbered_as_in_the_paper(folder):
    edit(folder / "actions.yaml", lambda text: text.replace("unseen", "0").replace("seen", "1"))
    assert load_dataset(folder).repertoire.states() == ["0", "1", "lifted"]


def test_a_trial_a_modality_or_a_label_may_be_missing(folder):
    edit(folder / "lift.csv", lambda text: re.sub(r"can0,1,.*\n", "", text))
    edit(folder / "look.csv", lambda text: re.sub(r"can0,1,[^,]*,[^,]*,[^,]*", "can0,1,,,", text))
    edit(folder / "labels.csv", lambda text: text.replace("can0,no", "can0,"))
    dataset = load_dataset(folder)
    assert [recording.trial for recording in dataset.trials("can0", "lift")] == ["2"]
    assert list(dataset.trials("can0", "look")[0].features) == ["shape"]
    assert dataset.labels["can0"] == {"red": False, "tall": False}


@pytest.mark.parametrize(
    ("name", "pattern", "replacement", "message"),
    [
        ("lift.csv", r"can1,1,[^,]*", "can1,1,oops", "lift.csv, line 4: column 3 needs a finite number, not 'oops'"),
        ("lift.csv", r"can1,1,[^,]*", "can1,1,inf", "line 4: column 3 needs a finite number, not 'inf'"),
        ("lift.csv", r"(can1,1,[^,]*).*", r"\1", "line 4: column 4 needs a finite number, not ''"),
        ("lift.csv", r"can1,1,", "can1,1,7,", "line 4: has more cells than the header's 5"),
        ("lift.csv", r"can1,1,[^,]*", 'can1,1,"1,234"', "line 4: '1,234' is ambiguous"),
        ("lift.csv", r"can1,2", "can1,1", "line 5: trial 1 of 'can1' is already on line 4"),
        ("lift.csv", r"can1,1", "can1,", "line 4: the trial is missing"),
        ("lift.csv", r"can1,1", "can1\x1b,1", "line 4: the object .* holds a control character"),
        ("lift.csv", r"effort_2", "effort_1", "line 1: the column 'effort_1' is given twice"),
        ("lift.csv", r"trial", "take", "line 1: there is no column 'trial'"),
        ("lift.csv", r"(?s)\n.*", "", "lift.csv holds no recordings"),
        ("lift.csv", r"(?s).*", "", "needs a header row with a column 'object'"),
        ("labels.csv", r"can1,no", "can1,maybe", "line 3: 'heavy' must be yes, no or blank, not 'maybe'"),
        ("labels.csv", r"can1,", "can 1,", "line 3: unknown object 'can 1'; did you mean can1"),
        ("labels.csv", r"can1,", "can0,", "line 3: 'can0' is already on line 2"),
        ("labels.csv", r",no", ",", "'heavy' has only yes and blanks"),
        ("actions.yaml", r"from: lifted", "from: lifed", "'reset' starts from 'lifed', which 'unseen' never leads to"),
        ("actions.yaml", r"tap:", "report:", "no action may be called 'report'"),
        ("actions.yaml", r"tap:", "knock:", "cannot read .*knock.csv"),
        ("actions.yaml", r"success: 0.8", "success: 80", "actions.lift.success"),
    ],
)
def test_a_fault_is_named(folder, name, pattern, replacement, message):
    edit(folder / name, lambda text: re.sub(pattern, replacement, text))
    with pytest.raises(BadInput, match=message):
        load_dataset(folder)


def test_another_encoding_is_refused_with_the_cure(folder):
    (folder / "labels.csv").write_text("object,red\ncan0,yes\n", encoding="utf-16")
    with pytest.raises(BadInput, match=r"save it as .* CSV UTF-8"):
        load_dataset(folder)


@pytest.mark.parametrize(("module", "limit"), [(lab, "MAX_RECORDINGS"), (sheets, "MAX_CSV_BYTES")])
def test_input_past_a_limit_is_refused(folder, monkeypatch, module, limit):
    monkeypatch.setattr(module, limit, 10)
    with pytest.raises(BadInput, match="limit"):
        load_dataset(folder)


def test_an_object_may_be_called_total(folder):
    for path in folder.glob("*.csv"):
        edit(path, lambda text: text.replace("can7", "Total"))
    assert load_dataset(folder).labels["total"] == FEW.labels["can7"]
