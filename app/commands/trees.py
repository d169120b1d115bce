"""tree: draws a tree, with no robot."""

import shutil
from typing import Annotated, Literal, cast

import typer

from ...robot_config.errors import BadInput
from ..display.output import show
from .options import ConfigOption, JsonOption

commands = typer.Typer()


@commands.command()
def tree(
    name: Annotated[
        str, typer.Argument(help="teach, practice, execute, identify, explore, errand, which, or FILE.py:FUNCTION.")
    ],
    format: Annotated[Literal["text", "dot", "svg"], typer.Option()] = "text",
    config: ConfigOption = None,
    json: JsonOption = False,
) -> None:
    """Draw a tree."""
    from py_trees import display

    from ...robot_config.config import load_config
    from ..display.drawing import build_tree, text_drawing

    # No setting changes the shape of a tree, but a file that is wrong is still refused.
    load_config(config)
    root = build_tree(name)
    if format == "svg" and not shutil.which("dot"):
        raise BadInput("--format svg needs Graphviz: apt install graphviz")
    if format == "text":
        drawing = text_drawing(root)
    else:
        graph = display.dot_tree(root)
        drawing = graph.to_string() if format == "dot" else cast(bytes, graph.create(format="svg")).decode()
    show({"name": name, "format": format, "drawing": drawing}, json, drawing.rstrip())
