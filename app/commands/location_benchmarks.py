"""bench locations, faults, photos, kitchen, svm and speed."""

import os
from pathlib import Path
from typing import Annotated, Any, Literal

import typer
from rich.table import Table

from ...robot_config.errors import BadInput
from ..display.output import progress, show
from .options import ConfigOption, JobsOption, JsonOption, SeedsOption, check_plot, parse_seeds

benchmarks = typer.Typer()

CORES = os.cpu_count() or 1
EvaluationsOption = Annotated[int, typer.Option(min=1, max=1000, help="Tries of each action in each room.")]
LearnerOption = Annotated[str, typer.Option(metavar="NAME", help="anchored, paper, random, template or blind.")]


@benchmarks.command()
def locations(
    learner: Annotated[
        str, typer.Option(metavar="NAME,...", help="Any of anchored, paper, random, template and blind.")
    ] = "anchored",
    seeds: SeedsOption = "100:110",
    scene: Annotated[
        Literal["standard", "house", "adjacent", "relit", "moved", "replaced"], typer.Option()
    ] = "standard",
    label_noise: Annotated[float, typer.Option(metavar="P", help="The share of verdicts to flip.")] = 0.0,
    evaluations: EvaluationsOption = 20,
    plot: Annotated[Path | None, typer.Option(metavar="FILE.png", help="Plot success against trials.")] = None,
    keep: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Keep each room's results here, and reuse those already there.")
    ] = None,
    jobs: JobsOption = CORES,
    config: ConfigOption = None,
    json: JsonOption = False,
) -> None:
    """Teach, practise and try all six actions in generated rooms."""
    from ...learning.locations.registry import learner_type
    from ...robot_config.config import load_config
    from ..bench.locations import run_rooms, summarise_rooms
    from ..bench.locations_plot import plot_locations
    from ..bench.trial_room import Setup

    chosen = parse_seeds(seeds)
    settings = load_config(config)
    names = [name.strip() for name in learner.split(",")]
    for name in names:
        learner_type(name)
    if not 0 <= label_noise < 0.5:
        raise BadInput(f"--label-noise must be at least 0 and below 0.5, not {label_noise}")
    check_plot(plot)
    if keep and not keep.is_dir():
        raise BadInput(f"--keep must name a folder that exists, not {keep}")
    summaries = []
    for setup in (Setup(name, scene, label_noise, evaluations) for name in names):
        rooms = []
        for room in run_rooms(setup, chosen, settings, jobs, keep):
            rooms.append(room)
            progress.print(f"{setup.learner}: room {len(rooms)} of {len(chosen)}")
        summaries.append(summarise_rooms(setup, rooms))
    if plot:
        plot_locations(summaries, plot)
    show(summaries[0] if len(summaries) == 1 else {"learners": summaries}, json, *map(_locations_table, summaries))


@benchmarks.command()
def faults(
    seeds: SeedsOption = "100:105",
    learner: LearnerOption = "anchored",
    jobs: JobsOption = CORES,
    config: ConfigOption = None,
    json: JsonOption = False,
) -> None:
    """Teach and practise while the simulator injects faults. The exit code is 1 unless every run was clean."""
    from ...learning.locations.registry import learner_type
    from ...robot_config.config import load_config
    from ..bench.night import run_nights, summarise_nights

    learner_type(learner)
    nights = []
    for night in run_nights(parse_seeds(seeds), learner, load_config(config), jobs):
        nights.append(night)
        progress.print(
            f"seed {night.seed}, {night.skill}: {f'clean in {night.trials} trials' if night.is_clean else night}",
            soft_wrap=True,
        )
    summary, table = summarise_nights(nights), Table("In simulated rooms", "Count")
    counts = {name: value for name, value in summary.items() if isinstance(value, int)}
    for name, count in (counts | {f"injected: {fault}": count for fault, count in summary["strikes"].items()}).items():
        table.add_row(name.replace("_", " "), str(count))
    show(summary, json, table)
    if summary["unclean"]:
        raise typer.Exit(1)


@benchmarks.command()
def photos(
    data: Annotated[Path, typer.Option(metavar="DIR", help="Photographs of one switch, with YOLO box files.")],
    learner: LearnerOption = "anchored",
    config: ConfigOption = None,
    json: JsonOption = False,
) -> None:
    """Find the plate of a switch in real photographs."""
    from ...robot_config.config import load_config
    from ..bench.photos import bench_photos

    _show_found(bench_photos(data, learner, load_config(config)), "plate", json)


@benchmarks.command()
def kitchen(
    data: Annotated[Path, typer.Option(metavar="DIR", help="Frames of 7-Scenes' RedKitchen.")],
    learner: LearnerOption = "anchored",
    seeds: SeedsOption = "100:103",
    config: ConfigOption = None,
    json: JsonOption = False,
) -> None:
    """Find one handle among identical ones in real RGB-D frames."""
    from ...robot_config.config import load_config
    from ..bench.kitchen import bench_kitchen

    _show_found(bench_kitchen(data, learner, parse_seeds(seeds), load_config(config)), "handle", json)


@benchmarks.command()
def svm(
    seeds: SeedsOption = "0:3",
    evaluations: EvaluationsOption = 5,
    jobs: JobsOption = CORES,
    config: ConfigOption = None,
    json: JsonOption = False,
) -> None:
    """Search a grid for the width of the SVM's kernel."""
    from ...robot_config.config import load_config
    from ..bench.svm import grid_search

    result = grid_search(parse_seeds(seeds), evaluations, load_config(config), jobs)
    table = Table("gamma", "Trials", "First try")
    for row in result["settings"]:
        table.add_row(f"{row['gamma']:g}", f"{row['trials']:.1f}", f"{row['first_try']:.1%}")
    show(result, json, table, f"Best: learning.gamma: {result['best']:g}")


@benchmarks.command()
def speed(
    seed: Annotated[int, typer.Option(min=0, metavar="N")] = 100, config: ConfigOption = None, json: JsonOption = False
) -> None:
    """Time decisions, retraining, and the ticks while a decision is computed."""
    from ...robot_config.config import load_config
    from ..bench.speed import bench_speed

    timings = bench_speed(seed, load_config(config))
    table = Table("Step", "ms", "Baseline or budget, ms", "Ratio")
    for row in timings:
        table.add_row(
            row["name"], f"{row['ms']:.1f}", f"{row['baseline_ms']:.1f}", f"{row['baseline_ms'] / row['ms']:.1f}"
        )
    show({"timings": timings}, json, table, f"The two decisions chose points {timings[0]['apart_mm']:.2f} mm apart.")


def _show_found(result: dict[str, float], thing: str, json: bool) -> None:
    found = round(result["first_try"] * result["evaluations"])
    line = (
        f"Found the {thing} {found} times in {result['evaluations']}, after {result['trials']:.1f} trials on average."
    )
    show(result, json, line)


def _locations_table(summary: dict[str, Any]) -> Table:
    title = f"{summary['learner']} in {summary['rooms']} simulated rooms, scene {summary['scene']} (95% intervals)"
    table = Table("Action", "Trials", "Robot minutes", "First try", "Within a retry", title=title)
    styles = {"trials": ".1f", "robot_minutes": ".1f", "first_try": ".1%", "within_retry": ".1%"}
    for name, row in [*((f"{a['skill']} {a['action']}", a) for a in summary["actions"]), ("all", summary["overall"])]:
        cells = [
            "{:{s}} ({:{s}}–{:{s}})".format(row[key], *row[f"{key}_interval"], s=style) for key, style in styles.items()
        ]
        table.add_row(name, *cells)
    notes = [
        "{false_successes} false successes in {evaluations} tries; {wrong_labels} of {labels} labels wrong.".format(
            **summary["overall"]
        ),
        "It asked about {sites_asked_about} of {sites} sites.".format(**summary),
    ]
    if recovery := summary.get("recovery"):
        notes.append("{share:.1%} worked again within ten trials, the slowest in {most_trials}.".format(**recovery))
    if summary["neighbours_left_disturbed"]:
        notes.append(f"Practice left {summary['neighbours_left_disturbed']} neighbours disturbed.")
    table.caption = " ".join(notes)
    return table
