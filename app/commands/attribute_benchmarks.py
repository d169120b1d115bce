"""bench attributes and classifiers."""

from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ...robot_config.errors import BadInput
from ...robot_config.names import known_names
from ..display.output import progress
from .attribute_options import AttributesOption, DataOption
from .options import ConfigOption, JobsOption, JsonOption, check_plot, parse_seeds

if TYPE_CHECKING:
    from ...robot_config.attributes import AttributesConfig

benchmarks = typer.Typer()


class ClassifierKind(StrEnum):
    RIDGE = "ridge"
    SVM = "svm"


class SplitBy(StrEnum):
    OBJECT = "object"
    FAMILY = "family"


ClassifierOption = Annotated[
    ClassifierKind | None, typer.Option("--classifier", help="Ours, or the paper's. The configuration's by default.")
]


@benchmarks.command("attributes")
def bench_attributes(
    data: DataOption = None,
    planners: Annotated[
        str | None, typer.Option("--planners", metavar="A,B", help="By default all, or on the robot calibrated,itrs.")
    ] = None,
    seeds: Annotated[
        str | None, typer.Option(metavar="A:B", help="By default 100:120, or on the robot 100:105.")
    ] = None,
    attributes: AttributesOption = 1,
    split: Annotated[SplitBy, typer.Option(help="A family shares its name up to the first _.")] = SplitBy.OBJECT,
    classifier: ClassifierOption = None,
    as_published: Annotated[
        bool, typer.Option("--as-published", help="As the authors' code: SVMs, and observations drawn from the model.")
    ] = False,
    plot: Annotated[Path | None, typer.Option(metavar="FILE", help="Test after every batch, and draw that.")] = None,
    jobs: JobsOption = 1,
    config: ConfigOption = None,
    as_json: JsonOption = False,
) -> None:
    """Compare planners: accuracy on unseen objects, hours of training and seconds a query."""
    from rich.progress import track

    from ...robot_config.config import load_config
    from ...robots.recorded.layouts import load_dataset
    from ..bench import attributes_plot
    from ..bench.attributes import Experiment, run_split
    from ..bench.attributes_summary import run_splits, summarise
    from .attribute_output import show_planners

    if not data and (as_published or split == SplitBy.FAMILY):
        raise BadInput("--as-published and --split family are for recordings, so they need --data")
    settings = _settings(config, classifier)
    seed_range = parse_seeds(seeds or ("100:120" if data else "100:105"))
    names = _planner_names(planners or (None if data else "calibrated,itrs"), settings, as_published)
    if as_published and classifier == ClassifierKind.RIDGE:
        raise BadInput("--as-published uses the authors' SVMs, so it cannot go with --classifier ridge")
    check_plot(plot)
    if data:
        by_family = split == SplitBy.FAMILY
        run = partial(
            run_split, Experiment(load_dataset(data), settings, attributes, by_family, as_published, bool(plot))
        )
    else:
        from ..bench.attributes_robot import run_on_robot

        run = partial(
            run_on_robot, load_config(config).model_copy(update={"attributes": settings}), attributes, bool(plot)
        )
    runs = {name: [] for name in names}
    finished = run_splits(run, names, seed_range, jobs)
    for name, finished_run in track(finished, "Splits", len(names) * len(seed_range), console=progress, transient=True):
        runs[name].append(finished_run)
    summary = summarise(runs)
    show_planners(summary, as_json, by_word=not data)
    if plot:
        source = data.resolve().name if data else "The simulated PR2"
        attributes_plot.plot(summary, f"{source}, {len(seed_range)} splits by {split}", plot)


@benchmarks.command("classifiers")
def bench_classifiers(
    data: Annotated[Path, typer.Option(metavar="DIR", help="CY101, ISPY32 or other recordings.")],
    classifier: ClassifierOption = None,
    config: ConfigOption = None,
    as_json: JsonOption = False,
) -> None:
    """Learn offline from a whole dataset, and cross-validate each action's classifiers by object."""
    from ...learning.attributes.classifiers import Classifiers
    from ...learning.attributes.experience import Experience
    from ...robots.recorded.layouts import load_dataset
    from .attribute_output import show_classifiers

    settings, dataset = _settings(config, classifier), load_dataset(data)
    experience = Experience(map(dataset.lesson, dataset.objects), sharing=True)
    show_classifiers(Classifiers(experience, settings.classifier), dataset, as_json)


def _settings(config: Path | None, classifier: ClassifierKind | None = None) -> "AttributesConfig":
    from ...robot_config.config import load_config

    settings = load_config(config).attributes
    return settings.with_classifier(kind=classifier.value) if classifier else settings


def _planner_names(listed: str | None, settings: "AttributesConfig", as_published: bool) -> list[str]:
    from ...learning.attributes.planners import planners
    from ..bench.attributes_published import PUBLISHED_PLANNERS

    kind, known = ("published planner", PUBLISHED_PLANNERS) if as_published else ("planner", planners(settings))
    return list(known_names(kind, listed.split(","), list(known)) if listed else known)
