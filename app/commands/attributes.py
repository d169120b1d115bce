"""identify, explore and export."""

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
PlannerOption = Annotated[str, typer.Option("--planner", metavar="NAME", help="What chooses the actions.")]
SeedOption = Annotated[int | None, typer.Option("--seed", min=0, help="Decides the tasks, and the simulated objects.")]


@commands.command()
def identify(
    name: Annotated[str, typer.Argument(metavar="OBJECT")],
    words: Annotated[list[str], typer.Argument(metavar="WORD...", help="One to three attributes.")],
    data: DataOption = None,
    offline: Annotated[
        bool, typer.Option("--offline", help="Train on the dataset's other objects, whatever the workspace holds.")
    ] = False,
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

    if offline and not data:
        raise BadInput("--offline trains on a dataset, so it needs --data")
    with open_exploration(workspace, config, data, RigOptions(robot, seed, room, step, ask), planner) as place:
        outcome = place.identify(name, words, offline)
    # An answer stands even if the robot then failed to turn the light off.
    if any(not inquiry.task.learning for inquiry in place.context.reported):
        show_identification(place.context, getattr(place, "dataset", None), as_json)
    require_success(outcome)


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
        known, learned = place.known, place.context.agent.classifiers.experience
        vocabulary = known_names("word", words or known.attributes or learned.words(), known.words)
        met = sorted({lesson.object for lesson in place.context.agent.lessons})
        names = known_names("object", objects.split(",") if objects else known.objects or met, known.objects)
        if not (vocabulary and names):
            raise BadInput("say what to learn, and from which objects: etude explore WORD... --objects A,B")
        start = place.context.explorer.now()
        outcome = place.explore(place.study.draw(names, vocabulary, attributes, tasks))
        hours = (place.context.explorer.now() - start) / 3600
    require_success(outcome)
    show_exploration(place.context, vocabulary, hours, as_json)


@commands.command()
def export(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")],
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
    config: ConfigOption = None,
    as_json: JsonOption = False,
) -> None:
    """Write the robot's recordings of objects as CSV files, in the layout that --data reads."""
    from ...behaviors.table.explorer import SENSORS, TIMINGS, pr2_repertoire
    from ...learning.store.lessons import LessonStore
    from ...learning.store.workspace import Workspace
    from ...robots.recorded.export import write_lab
    from ..workflows.settings import apply_settings, read_config_file

    with Workspace(workspace, write=False) as opened:
        handling = apply_settings(opened, read_config_file(config)).attributes.handling
        repertoire = pr2_repertoire(opened.recall(TIMINGS) or {}, handling)
        count, left_out = write_lab(folder, repertoire, LessonStore(opened, SENSORS).lessons())
    notes = [f"Left out, for want of an object that they do not fit: {', '.join(left_out)}."] * bool(left_out)
    result = {"folder": str(folder), "recordings": count, "words_left_out": left_out}
    show(result, as_json, f"Wrote {count} recordings to {folder}.", *notes)
