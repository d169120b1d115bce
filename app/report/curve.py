"""Draws an action's learning curve."""

from io import BytesIO

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from ..display.pictures import ORANGE, TEAL
from .findings import ActionFindings

_INK, _VIOLET = "#5b6676", "#7a3fd1"
_MARKS = {
    True: (1.16, "o", np.divide(TEAL, 255)),
    False: (-0.16, "x", np.divide(ORANGE, 255)),
    None: (-0.16, "_", _INK),
}
"""The height, shape and colour for a trial that worked, missed, or has no verdict to go by."""


def learning_curve(action: ActionFindings) -> bytes:
    """An SVG of the curve, with each trial's verdict above or below it, and a box around those overruled."""
    numbers = {listed.trial.id: number for number, listed in enumerate(action.trials, 1)}
    curve = action.curve
    figure = Figure(figsize=(5.0, 1.9))
    figure.subplots_adjust(left=0.11, right=0.99, bottom=0.23, top=0.99)
    axes = figure.add_subplot(xlim=(0.5, len(numbers) + 0.5), ylim=(-0.3, 1.3), yticks=(0, 0.5, 1))
    axes.plot([*map(numbers.__getitem__, curve)], [*curve.values()], color=_INK, marker="." if len(curve) < 50 else "")
    for worked, (height, shape, colour) in _MARKS.items():
        alike = [listed for listed in action.trials if listed.trial.worked is worked]
        places = [numbers[listed.trial.id] for listed in alike]
        boxed = [numbers[listed.trial.id] for listed in alike if listed.is_overruled]
        axes.plot(places, [height] * len(places), shape, color=colour, markersize=5)
        axes.plot(boxed, [height] * len(boxed), "s", color=_VIOLET, fillstyle="none", markersize=10)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.set_xlabel("trials of this action", color=_INK)
    axes.tick_params(colors=_INK, length=0)
    axes.spines[:].set_visible(False)
    axes.grid(axis="y", alpha=0.3)
    figure.savefig(svg := BytesIO(), format="svg", metadata={"Date": None})
    return svg.getvalue()
