"""bench attributes, which and classifiers."""

from dataclasses import replace
from enum import StrEnum
from functools import partial
from pathlib import Path
from statistics import fmean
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
RecordingsOption = Annotated[
    Path | None, typer.Option("--recordings", metavar="DIR", help="Keep the simulated recordings here, to use again.")
]
SplitsOption = Annotated[
    str, typer.Option("--seeds", metavar="A:B", help="One split each. The first also generates the simulated objects.")
]


@benchmarks.command("attributes")
def bench_attributes(
    data: DataOption = None,
    planners: Annotated[
        str | None, typer.Option("--planners", metavar="A,B", help="By default all. A@1000 sets A's report_reward.")
    ] = None,
    seeds: SplitsOption = "100:120",
    attributes: AttributesOption = 1,
    split: Annotated[SplitBy, typer.Option(help="A family shares its name up to the first _.")] = SplitBy.OBJECT,
    classifier: ClassifierOption = None,
    as_published: Annotated[
        bool, typer.Option("--as-published", help="As the authors' code: SVMs, and observations drawn from the model.")
    ] = False,
    plot: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Draw the ceiling, and each planner's rewards, or else batches.")
    ] = None,
    recordings: RecordingsOption = None,
    jobs: JobsOption = 1,
    config: ConfigOption = None,
    as_json: JsonOption = False,
) -> None:
    """Compare planners: accuracy on unseen objects, hours of training and seconds a query."""
    from rich.progress import track

    from ...robot_config.config import load_config
    from ...robots.recorded.layouts import load_dataset
    from ..bench import attributes_plot
    from ..bench.attributes import PRICED, Experiment, ceiling, run_split
    from ..bench.attributes_summary import run_splits, summarise
    from ..bench.parallel import in_parallel
    from .attribute_output import show_planners

    if not data and (as_published or split == SplitBy.FAMILY):
        raise BadInput("--as-published and --split family are for recordings, so they need --data")
    if data and recordings:
        raise BadInput("--recordings keeps the simulated robot's, so it cannot go with --data")
    everything, seed_range = load_config(config), parse_seeds(seeds)
    settings = _with_classifier(everything.attributes, classifier)
    names = _planner_names(planners, settings, as_published)
    if as_published and classifier == ClassifierKind.RIDGE:
        raise BadInput("--as-published uses the authors' SVMs, so it cannot go with --classifier ridge")
    check_plot(plot)
    if data:
        experiment = Experiment(
            load_dataset(data), settings, by_family=split == SplitBy.FAMILY, as_published=as_published
        )
    else:
        from ..bench.attributes_robot import table_experiment

        experiment = table_experiment(everything.model_copy(update={"attributes": settings}), seed_range[0], recordings)
    by_batch = bool(plot) and not any(PRICED in name for name in names)
    experiment = replace(experiment, attributes=attributes, curve=by_batch)
    runs = {name: [] for name in names}
    finished = run_splits(partial(run_split, experiment), names, seed_range, jobs)
    for name, finished_run in track(finished, "Splits", len(names) * len(seed_range), console=progress, transient=True):
        runs[name].append(finished_run)
    ceilings = in_parallel(ceiling, [(experiment, seed) for seed in seed_range], jobs)
    summary = summarise(runs) | {"ceiling": fmean(ceilings) if plot and not as_published else None}
    show_planners(summary, as_json, by_word=not data)
    if plot:
        source = data.resolve().name if data else "The simulated PR2"
        attributes_plot.plot(summary, f"{source}, {len(seed_range)} splits by {split}", plot)


@benchmarks.command("which")
def bench_which(
    seeds: SplitsOption = "100:120",
    recordings: RecordingsOption = None,
    jobs: JobsOption = 1,
    config: ConfigOption = None,
    as_json: JsonOption = False,
) -> None:
    """Search among six unseen objects at the simulated table, and compare that with `identify` on each in turn."""
    from ...robot_config.config import load_config
    from ...robots.sim.attendant import FETCHING_SECONDS
    from ...robots.sim.items import generate_items
    from ..bench.attributes_robot import table_experiment
    from ..bench.attributes_which import run_searches, summarise_searches
    from ..bench.parallel import in_parallel
    from .attribute_output import show_searches

    settings, seed_range = load_config(config), parse_seeds(seeds)
    experiment = table_experiment(settings, seed_range[0], recordings)
    items = generate_items(seed_range[0], settings.attributes.benchmark.robot_objects)
    splits = in_parallel(run_searches, [(experiment, items, seed) for seed in seed_range], jobs)
    show_searches(summarise_searches([case for cases in splits for case in cases], FETCHING_SECONDS), as_json)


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
    from ...robot_config.config import load_config
    from ...robots.recorded.layouts import load_dataset
    from .attribute_output import show_classifiers

    settings, dataset = _with_classifier(load_config(config).attributes, classifier), load_dataset(data)
    experience = Experience(map(dataset.lesson, dataset.objects), sharing=True)
    show_classifiers(Classifiers(experience, settings.classifier), dataset, as_json)


def _with_classifier(settings: "AttributesConfig", classifier: ClassifierKind | None) -> "AttributesConfig":
    return settings.with_classifier(kind=classifier.value) if classifier else settings


def _planner_names(listed: str | None, settings: "AttributesConfig", as_published: bool) -> list[str]:
    from ...learning.attributes.planners import planners
    from ..bench.attributes import priced
    from ..bench.attributes_published import PUBLISHED_PLANNERS

    kind, known = ("published planner", PUBLISHED_PLANNERS) if as_published else ("planner", planners(settings))
    names = list(known_names(kind, listed.split(","), []) if listed else known)
    known_names(kind, (priced(name, settings)[0] for name in names), list(known))
    return names
