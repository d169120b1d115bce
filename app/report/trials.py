"""A page of trials, each with a close-up from before it and one from after."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from xml.etree.ElementTree import Element

import numpy as np

from ...learning.locations.learner import Decision
from ...learning.store.views import ViewFiles
from ..display.pictures import jpeg, overlay
from ..runs.decisions import UNREADABLE, why_unreadable
from ..workflows.curation import ListedTrial
from .elements import document, figure, no_figure, tag

_CLOSE_UP = 0.06
_GAMMA = 2.2
_KEY = "The blue sights mark each trial's point. The darker picture of a pair had less light. To correct a verdict: "


def trials_page(trials: Sequence[ListedTrial], extent: str, workspace: Path, views: ViewFiles) -> str:
    """`extent` says which of the workspace's trials these are."""
    key = tag("p", _KEY, tag("code", "etude trials --success ID"), ", or --failure, --drop or --restore.")
    entries = tag("ul.trials", *(_entry(listed, views) for listed in trials))
    return document("Trials", workspace, tag("p.extent", extent), *[key, entries] if trials else [])


def verdict_of(listed: ListedTrial) -> list[Element | str]:
    trial = listed.trial
    kind = "person" if listed.is_overruled else {True: "good", False: "miss", None: "dim"}[trial.worked]
    return [f"Trial {trial.id} ({trial.purpose}): ", tag(f"b.{kind}", listed.verdict), listed.remark]


def before(listed: ListedTrial, views: ViewFiles, *caption: Element | str, light: float = 1.0) -> Element:
    """A close-up of where it was tried."""
    return _close_up(listed, listed.trial.view, views, light, "Where it was tried", caption)


def _entry(listed: ListedTrial, views: ViewFiles) -> Element:
    # The camera evens out its exposure, which would hide the very change by which a switch is judged.
    ratio = (listed.light_ratio or 1.0) ** (1 / _GAMMA)
    return tag(
        "li",
        tag("h3", f"{listed.site}: {listed.trial.action}"),
        tag("p", *verdict_of(listed), ". Not in use." if listed.label is None else ""),
        before(listed, views, "Before", light=min(1 / ratio, 1.0)),
        _after(listed, views, light=min(ratio, 1.0)),
    )


def _after(listed: ListedTrial, views: ViewFiles, light: float) -> Element:
    if listed.next_sighting is None:
        return no_figure("The robot has not looked at this site since.", "After")
    when = "After" if listed.next_sighting.visit == listed.trial.visit else "After, at the next visit"
    change = f": {listed.light_ratio:.2f} times the light" if listed.light_ratio else ""
    return _close_up(listed, listed.next_sighting.view, views, light, "After the trial", [when + change])


def _close_up(
    listed: ListedTrial, view: int, views: ViewFiles, light: float, description: str, caption: Sequence[Element | str]
) -> Element:
    trial = listed.trial
    surroundings = np.add(trial.point, [(0, -_CLOSE_UP, -_CLOSE_UP), (0, _CLOSE_UP, _CLOSE_UP)])
    aim = Decision(view, trial.action, trial.purpose, trial.point, "")
    try:
        # The point lies in its own view's frame, so it is not marked in another.
        picture = overlay(
            views.load(view), aim if view == trial.view else replace(aim, point=None), surroundings, light
        )
    except UNREADABLE as error:
        return no_figure(f"No picture: {why_unreadable(error)}.", *caption)
    return figure(jpeg(picture), description, *caption)
