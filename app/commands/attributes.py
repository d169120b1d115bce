"""identify, which, explore and export."""

from pathlib import Path
from typing import Annotated

import typer

from ...robot_config.errors import BadInput
from ...robot_config.names import known_names
from ..display.output import require_success, show
from .attribute_options import AttributesOption, DataOption
from .options import DEFAULT_WORKSPACE, ConfigOption, JsonOption, RobotOption, RoomOption, StepOption, WorkspaceOption

commands = typer.Typer()

AskOption = Annotated[
    bool | None, typer.Option(help="Take feedback from the operator, as on a real PR2.", show_default=False)
]
OfflineOption = Annotated[
    bool, typer.Option("--offline", help="Train on the dataset's other objects, whatever the workspace holds.")
]
PlannerOption = Annotated[str, typer.Option("--planner", metavar="NAME", help="What chooses the actions.")]
SeedOption = Annotated[int | None, typer.Option("--seed", min=0, help="Decides the tasks, and the simulated objects.")]


@commands.command()
def identify(
    name: Annotated[str, typer.Argument(metavar="OBJECT")],
    words: Annotated[
        list[str], typer.Argument(metavar="WORD...", help="One to three attributes, each perhaps after `not`.")
    ],
    data: DataOption = None,
    offline: OfflineOption = False,
    planner: PlannerOption = "calibrated",
    seed: SeedOption = None,
    room: RoomOption = None,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
    config: ConfigOption = None,
    robot: RobotOption = "sim",
    step: StepOption = False,
    ask: AskOption = None,
    as_json: JsonOption = False,
) -> None:
    """Explore an object until sure enough whether the words describe it."""
    from ..rigs import RigOptions
    from ..workflows.exploration import open_exploration
    from .attribute_output import show_identification

    _check_offline(offline, data)
    with open_exploration(workspace, config, data, RigOptions(robot, seed, room, step, ask), planner) as place:
        outcome = place.identify(name, words, offline)
    # An answer stands even if the robot then failed to turn the light off.
    if place.context.answers:
        show_identification(place.context, place.labels, as_json)
    require_success(outcome)


@commands.command()
def which(
    words: Annotated[
        list[str], typer.Argument(metavar="WORD...", help="Such as `heavy red`, `not soft` or `heaviest`.")
    ],
    objects: Annotated[str, typer.Option(metavar="A,B,C", help="The objects to choose among.")],
    data: DataOption = None,
    offline: OfflineOption = False,
    seed: SeedOption = None,
    room: RoomOption = None,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
    config: ConfigOption = None,
    robot: RobotOption = "sim",
    step: StepOption = False,
    ask: AskOption = None,
    as_json: JsonOption = False,
) -> None:
    """Find the object that the words describe, or say that none does."""
    from ..rigs import RigOptions
    from ..workflows.exploration import open_exploration
    from .attribute_output import show_search

    _check_offline(offline, data)
    with open_exploration(workspace, config, data, RigOptions(robot, seed, room, step, ask)) as place:
        outcome = place.which(objects.split(","), words, offline)
    if place.context.searches:
        show_search(place.context, as_json)
    require_success(outcome)


def _check_offline(offline: bool, data: Path | None) -> None:
    if offline and not data:
        raise BadInput("--offline trains on a dataset, so it needs --data")


@commands.command()
def explore(
    words: Annotated[
        list[str] | None,
        typer.Argument(metavar="[WORD]...", help="What to learn. By default, the usual attributes, or those it knows."),
    ] = None,
    data: DataOption = None,
    objects: Annotated[
        str | None, typer.Option(metavar="A,B", help="What to learn from. By default, every object that it knows of.")
    ] = None,
    tasks: Annotated[int, typer.Option("--tasks", min=1, help="How many questions to answer and learn from.")] = 200,
    attributes: AttributesOption = 1,
    planner: PlannerOption = "calibrated",
    seed: SeedOption = None,
    room: RoomOption = None,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
    config: ConfigOption = None,
    robot: RobotOption = "sim",
    step: StepOption = False,
    ask: AskOption = None,
    as_json: JsonOption = False,
) -> None:
    """Learn attributes task after task, going on from what the workspace holds."""
    from ...robot_config.attributes import MAX_TASKS
    from ..rigs import RigOptions
    from ..workflows.exploration import open_exploration
    from .attribute_output import show_exploration

    if tasks > MAX_TASKS:
        raise BadInput(f"--tasks {tasks} is more than the limit of {MAX_TASKS} in one run")
    with open_exploration(workspace, config, data, RigOptions(robot, seed, room, step, ask), planner) as place:
        # Where a person can fetch any object and judge any word, the usual ones are those of earlier lessons.
        known, study = place.known, place.study
        vocabulary = study.lexicon(known.objects, known.words).words(words or known.attributes or study.words())
        names = known_names(
            "object", objects.split(",") if objects else known.objects or study.objects(), known.objects
        )
        if not (vocabulary and names):
            raise BadInput("say what to learn, and from which objects: etude explore WORD... --objects A,B")
        outcome, seconds = place.explore(study.draw(names, vocabulary, attributes, tasks))
    require_success(outcome)
    show_exploration(place.context, vocabulary, seconds / 3600, as_json)


@commands.command()
def export(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")],
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
    config: ConfigOption = None,
    as_json: JsonOption = False,
) -> None:
    """Write the robot's recordings of objects as CSV files, in the layout that --data reads."""
    from ...learning.store.workspace import Workspace
    from ..workflows.lessons import export_lessons
    from ..workflows.settings import apply_settings, read_config_file

    with Workspace(workspace, write=False) as opened:
        exports = export_lessons(opened, apply_settings(opened, read_config_file(config)).attributes, folder)
    left_out = [word for sheets in exports.values() for word in sheets.words_left_out]
    result = {
        "folder": str(folder),
        "recordings": sum(sheets.recordings for sheets in exports.values()),
        "words_left_out": left_out,
    }
    lines = [f"Wrote {sheets.recordings} recordings to {path}." for path, sheets in exports.items()]
    notes = [f"Left out, for want of an object that they do not fit: {', '.join(left_out)}."] * bool(left_out)
    show(result, as_json, *lines, *notes)
