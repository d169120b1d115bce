import pytest
from py_trees.common import BlackBoxLevel, ParallelPolicy
from py_trees.composites import Parallel, Sequence
from recordings import Scripted, new_writer, record, records_of, rewrite

from etude.app.bridge.folding import folded_away
from etude.trees.snapshots.mirror import Mirror
from etude.trees.snapshots.recording import RecordedRun


def stage(name, letters, level=BlackBoxLevel.NOT_A_BLACKBOX):
    node = Sequence(name, True, [Scripted(f"{name}.{number}", letter) for number, letter in enumerate(letters)])
    node.blackbox_level = level
    return node


def job():
    """Thirteen nodes, with its tip at work.1."""
    stages = [stage("boxed", "sss", BlackBoxLevel.COMPONENT), stage("work", "srs"), stage("rest", "sss")]
    return Sequence("job", True, stages)


def shown(folder, most):
    snapshot = RecordedRun(folder).snapshots[-1]
    mirror = Mirror(snapshot)
    mirror.show(snapshot, folded_away(snapshot, most))
    return {node.name: node for node in mirror.root.iterate()}


@pytest.mark.parametrize(
    ("most", "names"),
    [
        (1, "job (+2), work (+2), work.1"),
        (5, "job (+2), work, work.0, work.1, work.2"),
        (7, "job, boxed (+3), work, work.0, work.1, work.2, rest (+3)"),
        (12, "job, boxed (+3), work, work.0, work.1, work.2, rest, rest.0, rest.1, rest.2"),
    ],
)
def test_the_tip_comes_first_then_its_surroundings_then_idle_subtrees_that_are_no_black_box(tmp_path, most, names):
    nodes = shown(record(new_writer(tmp_path), job(), 1), most)
    assert set(nodes) == set(names.split(", "))
    assert {node.tip() for node in nodes.values()} <= {None, *nodes.values()}


def test_a_tree_that_fits_is_shown_whole_with_its_blackbox_levels(tmp_path):
    nodes = shown(record(new_writer(tmp_path), job(), 1), 13)
    assert len(nodes) == 13
    assert nodes["boxed"].blackbox_level == BlackBoxLevel.COMPONENT


def test_every_running_node_is_shown_even_in_a_black_box(tmp_path):
    stages = [stage(name, "rs", BlackBoxLevel.DETAIL) for name in ("left", "right")]
    folder = record(new_writer(tmp_path), Parallel("both", ParallelPolicy.SuccessOnAll(), stages), 1)
    assert {"left.0", "right.0"} <= set(shown(folder, 1))


def test_a_subtree_unfolds_when_the_work_reaches_it_and_the_last_one_folds(tmp_path):
    first = Sequence("first", True, [Scripted("slow", "rs")])
    root = Sequence("job", True, [first, stage("second", "r")])
    snapshots = RecordedRun(record(new_writer(tmp_path), root, 2)).snapshots
    mirror, names = Mirror(snapshots[0]), []
    for snapshot in snapshots:
        mirror.show(snapshot, folded_away(snapshot, 4))
        names.append([node.name for node in mirror.root.iterate()])
    assert names == [["slow", "first", "second (+1)", "job"], ["first (+1)", "second.0", "second", "job"]]


def test_a_very_deep_tree_is_drawn_from_ten_levels_above_its_tip(tmp_path):
    root = Scripted("tip", "r")
    for level in reversed(range(14)):
        root = Sequence(f"level {level}", True, [root, Scripted(f"after {level}", "s")])
    folder = record(new_writer(tmp_path), root, 1)
    nodes = shown(folder, 25)
    assert len(nodes) == 19
    assert next(nodes["../level 5"].tick()).name == nodes["../level 5"].tip().name == "tip"
    assert "level 0" in shown(folder, 29)


def test_a_run_that_recorded_no_levels_folds_too(tmp_path):
    folder = record(new_writer(tmp_path), job(), 1)
    header, tree, *ticks = records_of(folder)
    for node in tree["nodes"]:
        del node["blackbox_level"]
    rewrite(folder, [header, tree, *ticks])
    assert {"boxed.0", "work.1", "rest (+3)"} <= set(shown(folder, 12))
