import pytest

from etude.app.display.drawing import TREES, build_tree
from etude.trees.snapshots.kinds import kind_of

STAGES = {"Capture point cloud", "Extract features", "Query SVM", "Run behavior", "Detect success", "Retrain"}
SITE_TREES = "teach", "practice", "execute"


def levels(node):
    return 1 + max(map(levels, node.children), default=0)


def size(node):
    """An `execute` inside another tree is not counted."""
    return 0 if node.name == "Execute" and node.parent else 1 + sum(map(size, node.children))


@pytest.mark.parametrize("name", [*SITE_TREES, "errand", "which"])
def test_a_tree_fits_its_reader(name):
    assert size(build_tree(name)) <= 60
    assert name not in SITE_TREES or levels(build_tree(name)) <= 10


@pytest.mark.parametrize("name", SITE_TREES)
def test_each_stage_is_a_node_and_there_is_one_trial(name):
    names = [node.name for node in build_tree(name).iterate()]
    assert STAGES | ({"Navigate to practice pose", "Run inverse"} if name == "practice" else set()) <= set(names)
    assert names.count("Run behavior") == names.count("Detect success") == 1


@pytest.mark.parametrize("name", [*SITE_TREES, "errand", "which"])
def test_the_guards_come_before_the_work_and_are_asked_at_every_tick(name):
    root = build_tree(name)
    guards = ["No stop from a person?", "Run-stop released?", "Have charge", "Work, then stow the arm"]
    assert [child.name for child in root.children if child.name in guards] == guards
    assert not root.memory


@pytest.mark.parametrize("name", TREES)
def test_no_control_node_passes_for_a_sequence(name):
    ours = [node for node in build_tree(name).iterate() if node.children and "etude" in type(node).__module__]
    assert ours and set(map(kind_of, ours)) <= {"selector", "decorator"}
