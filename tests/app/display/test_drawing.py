from pathlib import Path

import pytest
from manual import DOCS
from py_trees.behaviours import Failure, Success
from recordings import etude

from etude.app.display.catalogue import refreshed
from etude.app.display.drawing import TREES, build_tree, text_drawing
from etude.trees.control.base import sequence
from etude.trees.control.branching import Loop


@pytest.mark.parametrize("name", TREES)
def test_every_node_of_a_shipped_tree_is_drawn(name):
    root = build_tree(name)
    assert len(text_drawing(root).splitlines()) == len(list(root.iterate()))


def test_only_a_subtree_that_is_the_same_throughout_is_folded():
    def step(leaf):
        return sequence("Step", Success(leaf))

    root = sequence("Root", step("A"), step("B"), Loop("Again", until=Failure("Done?"), body=step("A"), limit=1))
    assert [line.strip() for line in text_drawing(root, fold_repeats=True).splitlines()] == [
        "{-} Root",
        "{-} Step",
        "--> A",
        "{-} Step",
        "--> B",
        "{o} Again (Loop)",
        "--> Done?",
        "{-} Step … as above",
    ]


def test_a_generated_block_is_replaced_and_the_prose_is_kept():
    page = refreshed("Before.\n<!-- generated: ports -->\nstale\n<!-- end -->\nAfter.\n")
    assert page.startswith("Before.\n<!-- generated: ports -->\n| Key |")
    assert page.endswith("|\n<!-- end -->\nAfter.\n")
    assert "stale" not in page
    assert "| `verdict` | `etude.learning.history.Verdict` |" in page


@pytest.mark.parametrize("page", [DOCS.parent / "README.md", *sorted(DOCS.glob("*.md"))], ids=lambda page: page.name)
def test_what_the_docs_show_of_the_trees_and_nodes_is_current(page):
    text = page.read_text(encoding="utf-8")
    assert refreshed(text) == text, "run scripts/docs"


def test_the_docs_draw_every_tree():
    text = (DOCS / "trees.md").read_text(encoding="utf-8")
    assert [name for name in TREES if f"<!-- generated: tree {name} -->" not in text] == []


MISSION = """
from etude.app import open_session
from etude.trees import execution_tree, identify_tree, sequence

def evening():
    return sequence("Evening round", execution_tree("rocker", "on"), identify_tree("can-1", "heavy"))

def nothing():
    pass
"""


def test_a_users_tree_is_drawn_from_its_file(tmp_path):
    (file := tmp_path / "mission.py").write_text(MISSION)
    code, out, _ = etude("tree", f"{file}:evening")
    assert (code, out.splitlines()[0]) == (0, "{-} Evening round")
    assert "Go to table" in out


@pytest.mark.parametrize(
    ("more", "function", "cause"),
    [
        ("", "evenin", "did you mean evening?"),
        ("", "nothing", "must return a py_trees behaviour"),
        ("1 / 0", "evening", "raised ZeroDivisionError"),
        ("with open_session('flat') as session: session.run(evening())", "evening", "would move the robot"),
    ],
)
def test_a_file_that_cannot_be_drawn_gets_one_line(tmp_path, monkeypatch, more, function, cause):
    monkeypatch.chdir(tmp_path)
    Path("mission.py").write_text(MISSION + more)
    code, _, err = etude("tree", f"mission.py:{function}")
    assert (code, err.count("\n")) == (2, 1)
    assert cause in err
    assert not Path("flat").exists()
