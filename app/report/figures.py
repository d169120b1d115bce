"""The report's pictures of one action."""

from io import BytesIO
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from ...learning.history import Purpose, Trial
from ...learning.locations.learner import Decision, Learner
from ...perception.view import View
from ..display.pictures import ORANGE, TEAL, jpeg, overlay

WINDOW = 5
"""The learning curve averages this many trials."""
_CLOSE_UP = 0.06
_INK = "#5b6676"


def success_map(learner: Learner[Any], action: str) -> tuple[bytes, Decision] | None:
    """What the learner would do now, in the last view in which the action worked, or else was tried."""
    labels = learner.history.labels(action)
    if not labels:
        return None
    trial = max(labels, key=lambda label: (label.success, label.trial.id)).trial
    view = learner.load_view(trial.view)
    decision = learner.decide(learner.extract(trial.view, trial.visit, view), action, Purpose.PERFORM)
    return jpeg(overlay(view, decision)), decision


def trial_picture(view: View, trial: Trial) -> bytes:
    """A close-up of where it was tried."""
    surroundings = np.add(trial.point, [(0, -_CLOSE_UP, -_CLOSE_UP), (0, _CLOSE_UP, _CLOSE_UP)])
    return jpeg(overlay(view, Decision(trial.view, trial.action, trial.purpose, trial.point, ""), surroundings))


def recent_success(worked: list[bool]) -> np.ndarray:
    """After each trial, the share of the last `WINDOW` that worked."""
    return np.array([np.mean(worked[max(end - WINDOW, 0) : end]) for end in range(1, len(worked) + 1)])


def learning_curve(worked: list[bool]) -> bytes:
    """An SVG of `recent_success`, with each trial's verdict above or below it."""
    figure = Figure(figsize=(5.6, 2.0))
    numbers = np.arange(1, len(worked) + 1)
    verdicts = np.array(worked)
    figure.subplots_adjust(left=0.1, right=0.99, bottom=0.22, top=0.99)
    axes = figure.add_subplot(xlim=(0.5, len(worked) + 0.5), ylim=(-0.24, 1.24), yticks=(0, 0.5, 1))
    axes.plot(numbers, recent_success(worked), color=_INK, marker="." if len(worked) < 50 else "")
    for chosen, height, marker, colour in ((verdicts, 1.14, "o", TEAL), (~verdicts, -0.14, "x", ORANGE)):
        axes.plot(numbers[chosen], np.full(chosen.sum(), height), marker, color=np.divide(colour, 255), markersize=5)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.set_xlabel("trials of this action", color=_INK)
    axes.tick_params(colors=_INK, length=0)
    axes.spines[:].set_visible(False)
    axes.grid(axis="y", alpha=0.3)
    figure.savefig(svg := BytesIO(), format="svg", metadata={"Date": None})
    return svg.getvalue()
