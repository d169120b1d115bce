import html

from hypothesis import given, strategies as st
from py_trees import decorators
from py_trees.blackboard import Blackboard
from py_trees.common import ParallelPolicy
from py_trees.composites import Parallel, Selector, Sequence
from py_trees.trees import BehaviourTree
from py_trees.visitors import SnapshotVisitor, VisitorBase
from recordings import MARKUP, Scripted, errand, new_writer, record

from etude.trees.snapshots.kinds import class_name, kind_of
from etude.trees.snapshots.mirror import Mirror
from etude.trees.snapshots.recording import RecordedRun

PARENTS = [
    lambda children: Sequence("Sequence", True, children),
    lambda children: Sequence("Reactive sequence", False, children),
    lambda children: Selector("Selector", True, children),
    lambda children: Selector("Priorities", False, children),
    lambda children: Parallel("Race", ParallelPolicy.SuccessOnOne(), children),
    lambda children: decorators.Retry("Retry", children[0], 2),
    lambda children: decorators.RunningIsFailure("Impatient", children[0]),
]
shapes = st.recursive(
    st.text("rsf", min_size=1, max_size=5),
    lambda below: st.tuples(st.sampled_from(PARENTS), st.lists(below, min_size=1, max_size=3)),
    max_leaves=12,
)


def build(shape):
    return Scripted(shape, shape) if isinstance(shape, str) else shape[0]([build(child) for child in shape[1]])


class Truth(VisitorBase):
    """Keeps, for every tick, what each node returned or, if it was not visited, what it was left with."""

    def __init__(self, root):
        super().__init__()
        self._root, self.ticks = root, []

    def initialise(self):
        self._returned = {}

    def run(self, behaviour):
        self._returned[behaviour] = behaviour.status, behaviour.feedback_message

    def finalise(self):
        self.ticks.append([self._returned.get(n, (n.status, n.feedback_message)) for n in self._root.iterate()])


@given(shapes)
def test_the_mirror_shows_any_tree_as_it_was_at_every_tick_in_any_order(tmp_path_factory, shape):
    root = build(shape)
    truth = Truth(root)
    recording = RecordedRun(record(new_writer(tmp_path_factory.mktemp("any")), root, 20, [truth]))
    mirror = Mirror(recording.snapshots[0])
    for describe in (kind_of, class_name, lambda node: (node.name, len(node.children))):
        assert list(map(describe, mirror.root.iterate())) == list(map(describe, root.iterate()))
    for tick in [*range(20, 0, -2), *range(1, 20, 2)]:
        mirror.show(recording.snapshots[recording.index_at_tick(tick)])
        assert [(node.status, node.feedback_message) for node in mirror.root.iterate()] == truth.ticks[tick - 1]


def test_ticking_the_mirror_visits_the_recorded_path_with_its_tip_and_blackboard(tmp_path):
    snapshots = RecordedRun(record(new_writer(tmp_path), errand(), 6)).snapshots
    Blackboard.clear()
    mirror, visitor = Mirror(snapshots[-1]), SnapshotVisitor()
    tree = BehaviourTree(mirror.root)
    tree.add_visitor(visitor)
    tree.tick()
    assert [node.name for node in mirror.root.iterate() if node.id in visitor.visited] == ["Grasp", "Fetch", "Errand"]
    assert (tree.tip().name, visitor.visited_blackboard_keys) == ("Grasp", {"/test/value"})
    assert Blackboard.get("/test/value") == "a mug"
    mirror.show(snapshots[0])
    assert (tree.tip().name, Blackboard.storage) == ("Drive", {})


def test_the_mirror_goes_on_to_a_runs_next_tree_and_escapes_its_texts(tmp_path):
    writer = new_writer(tmp_path)
    record(writer, Scripted("First", "s"), 1)
    snapshots = RecordedRun(record(writer, errand(MARKUP, value=MARKUP), 6)).snapshots
    mirror = Mirror(snapshots[0], html.escape)
    mirror.show(snapshots[-1])
    assert mirror.root.children[1].name == Blackboard.get("/test/value") == html.escape(MARKUP)
