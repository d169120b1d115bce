"""Options that the commands share."""

from pathlib import Path
from typing import Annotated

import typer

from ...robot_config.errors import BadInput

DEFAULT_WORKSPACE = Path("etude-workspace")
MAX_SEEDS = 10_000
_PLOT_FORMATS = (".png", ".svg", ".pdf")

WorkspaceOption = Annotated[
    Path, typer.Option("--workspace", metavar="DIR", envvar="ETUDE_WORKSPACE", help="Holds sites, trials and runs.")
]
ConfigOption = Annotated[
    Path | None, typer.Option("--config", metavar="FILE", help="YAML laid over the settings; a workspace keeps it.")
]
RobotOption = Annotated[str, typer.Option("--robot", metavar="NAME", help="The robot to run on.")]
SiteArgument = Annotated[str, typer.Argument(help="The site's name.")]
LearnerOption = Annotated[
    str | None, typer.Option(metavar="NAME", help="anchored or paper. The workspace keeps to the last one given.")
]
SeedOption = Annotated[int | None, typer.Option(min=0, metavar="N", help="Seeds a new workspace's simulator.")]
RoomOption = Annotated[
    Path | None, typer.Option(metavar="FILE", help="A new workspace's simulated room: YAML, or `generated`.")
]
StepOption = Annotated[bool, typer.Option(help="On a PR2, ask before each motion.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON object on standard output.")]
SeedsOption = Annotated[str, typer.Option("--seeds", metavar="A:B", help="Seeds from A up to but not including B.")]
JobsOption = Annotated[int, typer.Option("--jobs", min=1, help="Processes to run side by side.")]


def parse_seeds(text: str) -> range:
    first, colon, end = text.partition(":")
    if not (colon and first.isdecimal() and end.isdecimal() and int(first) < int(end)):
        raise BadInput(f"--seeds must be A:B with A below B, such as 100:110, not {text!r}")
    if int(end) - int(first) > MAX_SEEDS:
        raise BadInput(f"--seeds {text} is more than the limit of {MAX_SEEDS} seeds")
    return range(int(first), int(end))


def check_plot(path: Path | None) -> None:
    """A benchmark may run for an hour before it draws."""
    if path and not (path.suffix.lower() in _PLOT_FORMATS and path.parent.is_dir()):
        raise BadInput(f"--plot must name a {', '.join(_PLOT_FORMATS)} file in a folder that exists, not {path}")
