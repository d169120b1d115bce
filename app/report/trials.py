"""A page of trials, each with a close-up of where it was tried."""

from collections.abc import Callable, Sequence
from xml.etree.ElementTree import Element

from ...learning.history import Trial
from ...learning.store.views import ViewFiles
from ...perception.view import View
from ..runs.decisions import UNREADABLE
from ..workflows.curation import TrialRow
from .elements import document, figure, tag
from .figures import trial_picture

_LEAD = "The blue sights mark each trial's point. To correct one: etude trials --success ID, --failure ID or --drop ID."


def trials_page(listed: Sequence[tuple[Trial, TrialRow]], views: ViewFiles) -> str:
    return document("Trials", tag("p", _LEAD), tag("ul", *(_entry(trial, row, views) for trial, row in listed)))


def _entry(trial: Trial, row: TrialRow, views: ViewFiles) -> Element:
    caption = "Trial {id}, {site} {action} ({purpose}): {verdict}; {note}".format(**row).removesuffix("; ")
    if row["label"] is None:
        caption += ". Not in use."
    return close_up(trial, caption, views.load)


def close_up(trial: Trial, caption: str, load_view: Callable[[int], View]) -> Element:
    try:
        return tag("li", figure(trial_picture(load_view(trial.view), trial), "Where it was tried", caption))
    except UNREADABLE:
        return tag("li", caption)
