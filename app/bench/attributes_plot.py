"""Draws the attribute benchmark: accuracy against hours of training and seconds a query, and how true confidence is."""

from collections import defaultdict
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ...robot_config.errors import BadInput
from .attributes import PRICED
from .attributes_summary import Summary

COLOURS = {
    "calibrated": "#0072b2",
    "itrs": "#d55e00",
    "itrs-tuned": "#e69f00",
    "repeated-assembly": "#cc79a7",
    "random-legal": "#009e73",
    "look-only": "#56b4e9",
    "always-no": "#777777",
}
_FEWEST_ANSWERS = 20
"""A band of confidence with fewer is left out."""


def plot(summary: Summary, title: str, path: Path) -> None:
    """A planner that ran at several rewards is a line through them. Any other is a line through its batches."""
    figure = Figure(figsize=(12, 4.4), dpi=120, layout="constrained")
    by_hours, by_seconds, reliability = figure.subplots(1, 3)
    by_seconds.sharey(by_hours)
    families: dict[str, list[Summary]] = defaultdict(list)
    for planner in summary["planners"]:
        families[planner["name"].partition(PRICED)[0]].append(planner)
    for name, members in families.items():
        usual = next((each for each in members if each["name"] == name), members[0])
        points = sorted(members, key=lambda each: each["query_seconds"]) if len(members) > 1 else usual["curve"]
        for axes, cost in ((by_hours, "training_hours"), (by_seconds, "query_seconds")):
            _draw_costs(axes, name, points, usual, cost)
        bands = [band for band in usual["calibration"] if band["answers"] >= _FEWEST_ANSWERS]
        said, right = ([100 * band[key] for band in bands] for key in ("confidence", "accuracy"))
        reliability.plot(said, right, "o-", markersize=4, color=COLOURS[name])
    for axes in (by_hours, by_seconds):
        if summary["ceiling"]:
            axes.axhline(100 * summary["ceiling"], color="black", linestyle=":", label="every label and action")
        axes.set_xlim(left=0)
    reliability.axline((100, 100), slope=1, color="black", linewidth=0.8)
    by_hours.set(xlabel="Hours of exploration in training", ylabel="Accuracy on unseen objects, %")
    by_seconds.set(xlabel="Seconds a query")
    reliability.set(xlabel="Confidence given, %", ylabel="Answers that were right, %")
    figure.suptitle(title, parse_math=False)
    handles, labels = by_hours.get_legend_handles_labels()
    note = "A ring marks a planner's own settings, after the last batch"
    figure.legend(handles, labels, frameon=False, loc="outside lower center", ncols=len(labels), title=note)
    for axes in figure.axes:
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(alpha=0.25)
    try:
        figure.savefig(path)
    except OSError as error:
        raise BadInput(f"cannot write {path}: {error.strerror}") from error


def _draw_costs(axes: Axes, name: str, points: list[Summary], usual: Summary, cost: str) -> None:
    colour = COLOURS[name]
    if not any(point["query_seconds"] for point in points):
        axes.axhline(100 * usual["accuracy"], color=colour, linestyle="--", label=name)
        return
    costs, accuracies = [point[cost] for point in points], [100 * point["accuracy"] for point in points]
    axes.plot(costs, accuracies, "o-", markersize=4, color=colour, label=name)
    axes.plot(usual[cost], 100 * usual["accuracy"], "o", markersize=11, color=colour, fillstyle="none")
