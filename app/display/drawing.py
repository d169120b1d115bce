"""The shipped trees, built with no robot, and their drawing as text."""

from collections.abc import Callable, Iterator

from py_trees import display
from py_trees.behaviour import Behaviour
from py_trees.composites import Composite
from rich.text import Text

from ...robot_config.config import Config
from ...robot_config.errors import unknown_name
from ...trees.attributes import explore_tree, identify_tree
from ...trees.errand import errand_tree
from ...trees.execution import execution_tree
from ...trees.practice import practice_tree
from ...trees.snapshots.kinds import parents_first
from ...trees.teach import teach_tree

TREES: dict[str, Callable[[Config], Behaviour]] = {
    "teach": lambda config: teach_tree("SITE", "SKILL", config.robot.budgets),
    "practice": lambda config: practice_tree(["SITE"], config.robot.budgets),
    "execute": lambda config: execution_tree("SITE", "ACTION", config.robot.budgets),
    "identify": lambda config: identify_tree(config.attributes),
    "explore": lambda config: explore_tree(config.attributes),
    "errand": lambda config: errand_tree(config, "LIGHT", learning=False),
}


def build_tree(name: str, config: Config) -> Behaviour:
    if name not in TREES:
        raise unknown_name("tree", name, TREES)
    return TREES[name](config)


def text_drawing(root: Behaviour, *, fold_repeats: bool = False) -> str:
    """py_trees' own drawing. It shows our control nodes as sequences, so their classes are added."""
    lines = dict(zip(parents_first(root), _plain(root).splitlines(), strict=True))
    drawn: set[str] = set()

    def draw(node: Behaviour) -> Iterator[str]:
        is_ours = isinstance(node, Composite) and not type(node).__module__.startswith("py_trees")
        line = lines[node] + (f" ({type(node).__name__})" if is_ours else "")
        if fold_repeats and node.children and _plain(node) in drawn:
            yield f"{line} … as above"
            return
        drawn.add(_plain(node))
        yield line
        for child in node.children:
            yield from draw(child)

    return "\n".join(draw(root))


def _plain(root: Behaviour) -> str:
    return Text.from_ansi(display.ascii_tree(root)).plain
