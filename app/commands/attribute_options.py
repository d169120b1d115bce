"""What the commands and the benchmarks of attribute learning share."""

from pathlib import Path
from typing import Annotated

import typer

from ...robot_config.names import MAX_ATTRIBUTES

DataOption = Annotated[
    Path | None, typer.Option("--data", metavar="DIR", help="CY101, ISPY32 or other recordings, in place of the robot.")
]
AttributesOption = Annotated[
    int, typer.Option("--attributes", min=1, max=MAX_ATTRIBUTES, help="How many attributes each question joins.")
]
