"""Which nodes to leave out. The viewer shrinks whatever it gets to fit its window, and folds nothing by itself."""

from py_trees.common import BlackBoxLevel, Status

from ...trees.snapshots.recording import Snapshot

_MOST_LEVELS = 10
"""Beyond this, the height of a screen and not its width makes names too small to read."""


def folded_away(snapshot: Snapshot, most: int) -> set[int]:
    """The nodes to hide so that at most `most` are left, though never the tip or a running leaf.

    The others are added a family at a time: those beside the way to the tip, upwards, then those of idle subtrees.
    An idle subtree that has a `blackbox_level` stays shut, unless the whole tree fits. A long way loses its top.
    """
    nodes = snapshot.tree.nodes
    if len(nodes) <= most:
        return set()
    shown = {snapshot.tip} | {number for number in snapshot.visited if snapshot.showing(number)[0] == Status.RUNNING}
    children: list[set[int]] = [set() for _ in nodes]
    for number, node in reversed(list(enumerate(nodes))):
        if node.parent is not None:
            children[node.parent].add(number)
            if number in shown:
                shown.add(node.parent)
    busy = sorted(shown, reverse=True)
    deepest = max(nodes[number].depth for number in busy)
    while deepest - nodes[busy[-1]].depth >= _MOST_LEVELS and len(children[busy[-1]] & shown) == 1:
        shown.remove(busy.pop())
    idle = [n for n, node in enumerate(nodes) if n not in shown and node.blackbox_level == BlackBoxLevel.NOT_A_BLACKBOX]
    for parent in busy + sorted(idle, key=lambda number: nodes[number].depth):
        if parent in shown and len(shown | children[parent]) <= most:
            shown |= children[parent]
    return set(range(len(nodes))) - shown
