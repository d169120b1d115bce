import csv

import numpy as np
from cans import REPERTOIRE
from hypothesis import example, given, strategies as st

from etude.learning.attributes.lessons import Feedback, Lesson, Recording
from etude.robot_config.names import canonical
from etude.robots.recorded.export import LabSheets
from etude.robots.recorded.layouts import load_dataset

AWKWARD = ["=1+1", "+1", "-x", "@sum(a1)", "'tis", "007", "may-1", "sum", "total", "object", "notes", "a;=b", 'a,"b"']
NAMES = st.lists(
    st.sampled_from(AWKWARD) | st.text(max_size=6).map(canonical).filter(lambda name: name and name.isprintable()),
    min_size=2,
    max_size=5,
    unique=True,
)


@given(objects=NAMES, words=NAMES)
@example(objects=AWKWARD, words=AWKWARD)
def test_any_name_comes_back_the_same_and_is_text_in_a_spreadsheet(tmp_path_factory, objects, words):
    labels = {name: dict.fromkeys(words, index > 0) for index, name in enumerate(objects)}
    lessons = [
        Lesson(name, (Recording(name, "look", "1", {"=hue": np.ones(2)}),), Feedback(labels[name])) for name in objects
    ]
    # A dataset's trials are played again and again.
    LabSheets(REPERTOIRE, lessons * 2).write(folder := tmp_path_factory.mktemp("export"))
    dataset = load_dataset(folder)
    assert dataset.labels == labels
    assert list(dataset.trials(objects[0], "look")[0].features) == ["=hue"]
    for path in folder.glob("*.csv"):
        header, *rows = csv.reader(path.read_text(encoding="utf-8").splitlines())
        assert all(cell[0].isalpha() or cell[0] == "'" for cell in [*header, *(row[0] for row in rows)])
