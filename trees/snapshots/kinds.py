"""The kinds of node that viewers tell apart, and the order in which they list them."""

from py_trees.behaviour import Behaviour
from py_trees.composites import Parallel, Selector, Sequence
from py_trees.decorators import Decorator

KINDS: dict[str, type[Behaviour]] = {
    "sequence": Sequence,
    "selector": Selector,
    "parallel": Parallel,
    "decorator": Decorator,
    "behaviour": Behaviour,
}


def kind_of(node: Behaviour) -> str:
    return next(kind for kind, base in KINDS.items() if isinstance(node, base))


def class_name(node: Behaviour) -> str:
    return f"{type(node).__module__}.{type(node).__name__}"


def parents_first(node: Behaviour) -> list[Behaviour]:
    """py_trees' own `iterate` gives the children first."""
    return [node, *(descendant for child in node.children for descendant in parents_first(child))]
