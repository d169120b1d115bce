"""identify, explore and export."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from ...robot_config.errors import BadInput
from ..display.output import progress, require_success, show
from .attribute_options import MAX_ATTRIBUTES, AttributesOption, DataOption, known_names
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
    from ...learning.attributes.inquiry import Task
    from ..rigs import RigOptions
    from ..workflows.exploration import RecordedSession, open_exploration
    from .attribute_output import show_identification

    if offline and not data:
        raise BadInput("--offline trains on a dataset, so it needs --data")
    with open_exploration(workspace, config, data, RigOptions(robot, seed, room, step, ask), planner) as session:
        task = Task(
            known_names("object", [name], session.known_objects)[0], known_names("word", words, session.known_words)
        )
        if len(task.question) > MAX_ATTRIBUTES:
            raise BadInput(f"a question joins at most {MAX_ATTRIBUTES} attributes, not {len(task.question)}")
        lessons = truth = None
        if isinstance(session, RecordedSession):
            dataset, truth = session.dataset, session.dataset.labels[task.object]
            if offline or not session.has_learned(task):
                lessons = [dataset.lesson(other) for other in dataset.objects if other != task.object]
        elif not session.has_learned(task):
            if not session.known_objects:
                raise BadInput(f"the robot needs a yes and a no for each word first: etude explore {shlex.join(words)}")
            progress.print(f"Learning {' and '.join(task.question)} from other objects first.")
            require_success(session.prepare_for(task).outcome)
        explored = session.identify(task, lessons)
    # An answer stands even if the robot then failed to turn the light off.
    if explored.context.reported:
        show_identification(explored.context, truth, lessons is not None, as_json)
    require_success(explored.outcome)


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
    with open_exploration(workspace, config, data, RigOptions(robot, seed, room, step, ask), planner) as session:
        vocabulary = known_names("word", words, session.known_words) if words else session.attributes
        names = known_names("object", objects.split(","), session.known_objects) if objects else session.objects
        if not (vocabulary and names):
            raise BadInput("say what to learn, and from which objects: etude explore WORD... --objects A,B")
        explored = session.explore(names, vocabulary, attributes, tasks)
    require_success(explored.outcome)
    show_exploration(explored.context, vocabulary, explored.hours, as_json)


@commands.command()
def export(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")],
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
    config: ConfigOption = None,
    as_json: JsonOption = False,
) -> None:
    """Write the robot's recordings of objects as CSV files, in the layout that --data reads."""
    from ...behaviors.table.explorer import SENSORS, pr2_repertoire
    from ...learning.store.lessons import LessonStore
    from ...learning.store.workspace import Workspace
    from ...robot_config.config import load_config
    from ...robots.recorded.export import write_lab
    from ..workflows.exploration import TIMINGS

    handling = load_config(config).attributes.handling
    with Workspace(workspace, write=False) as opened:
        repertoire = pr2_repertoire(opened.recall(TIMINGS) or {}, handling)
        count, left_out = write_lab(folder, repertoire, LessonStore(opened, SENSORS).lessons())
    notes = [f"Left out, for want of an object that they do not fit: {', '.join(left_out)}."] * bool(left_out)
    result = {"folder": str(folder), "recordings": count, "words_left_out": left_out}
    show(result, as_json, f"Wrote {count} recordings to {folder}.", *notes)
