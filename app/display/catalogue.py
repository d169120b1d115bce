"""Writes the parts of the docs that come from the code: the trees, the nodes and the ports.

Each lies between `<!-- generated: NAME -->` and `<!-- end -->` in a Markdown page.
"""

import inspect
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from importlib import import_module
from itertools import groupby
from pathlib import Path
from pkgutil import walk_packages
from types import ModuleType
from typing import Any

from py_trees.behaviour import Behaviour

from ... import behaviors, trees
from ...behaviors.common.leaf import Leaf
from ...behaviors.common.node import Port, WiredNode
from .drawing import TREES, build_tree, text_drawing

_BLOCK = re.compile(r"^(<!-- generated: (.+?) -->\n).*?^(<!-- end -->)", re.DOTALL | re.MULTILINE)


def refreshed(page: str) -> str:
    """The page with every generated block made anew."""
    blocks = _blocks()
    return _BLOCK.sub(lambda found: f"{found[1]}{blocks[found[2]]}\n{found[3]}", page)


def _blocks() -> dict[str, str]:
    drawings = {name: text_drawing(build_tree(name), fold_repeats=True) for name in TREES}
    leaves = [node for node in _nodes(behaviors) if issubclass(node, Leaf) and hasattr(node, "title")]
    controls = [node for node in _nodes(trees) if not node.__module__.startswith(f"{trees.__name__}.snapshots")]
    return {
        **{f"tree {name}": f"```text\n{drawing}\n```" for name, drawing in drawings.items()},
        "leaves": "\n\n".join(_leaf_tables(leaves)),
        "ports": _port_table([*leaves, *(node for node in controls if issubclass(node, WiredNode))]),
        "control nodes": _table(["Class", "Does"], ([f"`{_path(node)}`", _summary(node)] for node in controls)),
    }


def _nodes(package: ModuleType) -> Iterator[Any]:
    """The public node classes of a package, module by module, in the order of their source."""
    for found in walk_packages(package.__path__, f"{package.__name__}."):
        for name, member in vars(import_module(found.name)).items():
            is_node = inspect.isclass(member) and issubclass(member, Behaviour) and not inspect.isabstract(member)
            if is_node and member.__module__ == found.name and not name.startswith("_"):
                yield member


def _leaf_tables(leaves: Sequence[type[Leaf[Any]]]) -> Iterator[str]:
    for module, members in groupby(leaves, lambda leaf: leaf.__module__):
        rows = (
            [leaf.title, _call(leaf), _summary(leaf), _keys(leaf.reads + leaf.peeks), _keys(leaf.writes)]
            for leaf in members
        )
        table = _table(["Node", "Class", "Does", "Reads", "Writes"], rows)
        yield f"### `{module}`\n\n{_summary(sys.modules[module])}\n\n{table}"


def _port_table(leaves: Sequence[type[WiredNode[Any]]]) -> str:
    def row(port: Port[Any]) -> list[str]:
        writers = dict.fromkeys(getattr(leaf, "title", leaf.__name__) for leaf in leaves if port in leaf.writes)
        return [_keys([port]), f"`{_path(port.type)}`", port.description, ", ".join(writers)]

    ports = {port for leaf in leaves for port in leaf.reads + leaf.peeks + leaf.writes}
    return _table(["Key", "Type", "Holds", "Written by"], sorted(map(row, ports)))


def _call(node: type) -> str:
    arguments = [name for name in inspect.signature(node.__init__).parameters if name not in ("self", "name")]
    return f"`{node.__name__}({', '.join(arguments)})`"


def _path(kind: type) -> str:
    return f"{kind.__module__}.{kind.__name__}".removeprefix("builtins.")


def _keys(ports: Iterable[Port[Any]]) -> str:
    return ", ".join(f"`{port.key}`" for port in ports)


def _summary(documented: object) -> str:
    return " ".join((documented.__doc__ or "").split())


def _table(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = (f"| {' | '.join(cells)} |" for cells in rows)
    return "\n".join([f"| {' | '.join(heads)} |", "|---" * len(heads) + "|", *lines])


if __name__ == "__main__":
    for path in map(Path, sys.argv[1:]):
        path.write_text(refreshed(path.read_text(encoding="utf-8")), encoding="utf-8")
