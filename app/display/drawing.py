"""Builds a tree with no robot, and draws it as text."""

import inspect
import runpy
import sys
from collections.abc import Callable, Iterator
from contextvars import copy_context
from pathlib import Path

from py_trees import display
from py_trees.behaviour import Behaviour
from rich.text import Text

from ...learning.attributes.inquiry import Task
from ...robot_config.errors import BadInput, unknown_name
from ...trees.attributes import answer_tree, explore_tree
from ...trees.control.base import Control
from ...trees.errand import identify_tree, which_tree
from ...trees.execution import execution_tree
from ...trees.practice import practice_tree
from ...trees.snapshots.kinds import parents_first
from ...trees.teach import teach_tree
from ..session import only_drawing

TREES: dict[str, Callable[[], Behaviour]] = {
    "teach": lambda: teach_tree("SITE", "SKILL"),
    "practice": lambda: practice_tree(["SITE"]),
    "execute": lambda: execution_tree("SITE", "ACTION"),
    "identify": lambda: answer_tree(Task("OBJECT", ("WORD",))),
    "explore": lambda: explore_tree([]),
    "errand": lambda: identify_tree("OBJECT", "WORD"),
    "which": lambda: which_tree("WORD", objects=["A", "B"]),
}


def build_tree(name: str) -> Behaviour:
    """One of Étude's by its name, or a user's as FILE.py:FUNCTION."""
    if name in TREES:
        return TREES[name]()
    file, _, function = name.rpartition(":")
    if not file.endswith(".py"):
        raise BadInput(f"{unknown_name('tree', name, TREES)} (or give FILE.py:FUNCTION)")
    try:
        root = copy_context().run(_call, Path(file), function)
    except BadInput:
        raise
    except (Exception, SystemExit) as error:
        raise BadInput(f"{name} raised {type(error).__name__}: {error}") from error
    if not isinstance(root, Behaviour):
        raise BadInput(f"{name} must return a py_trees behaviour, not {type(root).__name__}")
    return root


def _call(file: Path, function: str) -> object:
    only_drawing.set(True)
    # As when Python runs the file, it may import its neighbours.
    sys.path.insert(0, str(file.parent))
    names = runpy.run_path(str(file))
    if function not in names:
        raise unknown_name("function", function, [name for name in names if inspect.isfunction(names[name])])
    return names[function]()


def text_drawing(root: Behaviour, *, fold_repeats: bool = False) -> str:
    """py_trees' own drawing. It shows our control nodes as selectors, so their classes are added."""
    lines = dict(zip(parents_first(root), _plain(root).splitlines(), strict=True))
    drawn: set[str] = set()

    def draw(node: Behaviour) -> Iterator[str]:
        line = lines[node] + (f" ({type(node).__name__})" if isinstance(node, Control) else "")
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
