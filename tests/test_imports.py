"""The rules that keep the folders apart, read from the source."""

import ast
from collections import Counter
from importlib import import_module
from importlib.util import resolve_name
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
LAYERS = ["app", "trees", "behaviors", "robots", "learning", "perception", "robot_config"]
"""Each may import only from those after it."""
ROS_1 = ["rospy", "actionlib", "rosgraph", "rosmaster", "genpy", "genmsg"]
HOMES = {
    "py_trees": ("app/", "trees/", "behaviors/"),
    "mujoco": ("robots/sim/",),
    **dict.fromkeys(ROS_1, ("robots/pr2/",)),
    **dict.fromkeys(["rclpy", "py_trees_ros"], ("app/bridge/",)),
    "etude.robots.sim": ("app/", "robots/sim/", "robots/pr2/simulated/"),
    "etude.robots.pr2": ("app/", "robots/pr2/"),
}
"""The only places that may import each of these."""


def imported(path, source):
    package = ".".join(["etude", *Path(path).parent.parts])
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


def breaches(path, source):
    above = LAYERS[: LAYERS.index(Path(path).parts[0])]
    away_from_home = [name for name, homes in HOMES.items() if not path.startswith(homes)]
    forbidden = tuple(f"{name}." for name in [*(f"etude.{layer}" for layer in above), *away_from_home])
    return [f"{path} imports {name}" for name in imported(path, source) if f"{name}.".startswith(forbidden)]


@pytest.mark.parametrize("layer", LAYERS)
def test_the_source_keeps_the_rules(layer):
    sources = {str(path.relative_to(ROOT)): path.read_bytes() for path in (ROOT / layer).rglob("*.py")}
    assert sources
    assert [breach for path, source in sources.items() for breach in breaches(path, source)] == []


@pytest.mark.parametrize(
    ("path", "source"),
    [
        ("perception/view.py", "from ..learning.site import Site"),
        ("robots/sim/arm.py", "from ... import trees"),
        ("behaviors/leaf.py", "import etude.app.cli"),
        ("learning/site.py", "def late():\n    import py_trees.common"),
        ("app/demo.py", "from mujoco import MjSpec"),
        ("robots/guard.py", "import rospy"),
        ("behaviors/skills/hand.py", "from ...robots.sim.world import World"),
    ],
)
def test_a_breach_is_noticed(path, source):
    assert len(breaches(path, source)) == 1


@pytest.mark.parametrize("layer", LAYERS)
def test_each_folder_exports_its_public_names(layer):
    folder = import_module(f"etude.{layer}")
    assert folder.__all__
    assert all(getattr(folder, name) for name in folder.__all__)
    assert not hasattr(folder, "nothing_of_the_kind")


def test_no_two_classes_share_a_name():
    modules = [ast.parse(path.read_bytes()) for layer in LAYERS for path in (ROOT / layer).rglob("*.py")]
    names = Counter(node.name for module in modules for node in module.body if isinstance(node, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1] == []
