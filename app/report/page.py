"""Lays the report out."""

from collections.abc import Sequence
from xml.etree.ElementTree import Element

from ...learning.store.views import ViewFiles
from ..display.embedding import data_url
from ..display.needs import SiteNeed
from .curve import learning_curve
from .elements import document, figure, no_figure, table, tag
from .findings import WINDOW, ActionFindings, Findings
from .trials import before, verdict_of
from .words import words_section

_TITLE = "What the robot has learned"
_MAP_KEY = (
    "In a success map, teal predicts success and orange failure. Rings are trials that worked, crosses are misses,"
    " the blue dot is the mean of the rings, and the blue sights are where the robot would act now. Practice tries"
    " doubtful points on purpose, so a learning curve dips while the learner finds the edges."
)
_CURVE_KEY = ("good", "●", "worked"), ("miss", "✕", "missed"), ("dim", "–", "not counted"), ("person", "□", "overruled")


def report_page(findings: Findings) -> str:
    words = [words_section(findings.words)] if findings.words else []
    return document(_TITLE, findings.workspace, *_sites(findings), *words)


def _sites(findings: Findings) -> Sequence[Element]:
    if not findings.actions:
        return [tag("p", "No site yet. Teach one with ", tag("code", "etude teach"))]
    troubles = {need.site: need.condition for need in findings.needs if need.is_trouble}
    actions = [(action, _standing(action, troubles)) for action in findings.actions]
    trials, minutes = (sum(action.summary[key] for action in findings.actions) for key in ("trials", "robot_minutes"))
    return (
        tag("div.needs", *[*map(_need, findings.needs)] or [tag("p.well", "No site needs you: all have converged.")]),
        tag("p", f"{trials} trials in {minutes:.0f} minutes on {findings.robot}, with the {findings.learner} learner."),
        _overview(actions),
        tag("p", _MAP_KEY),
        *(_action(action, standing, findings.views) for action, standing in actions),
    )


def _need(need: SiteNeed) -> Element:
    return tag(
        "article.trouble" if need.is_trouble else "article",
        tag("h2", need.headline),
        tag("p", tag("b", "Why: "), need.why),
        tag("p", tag("b", "What to do: "), f"{need.advice} ", tag("code", need.command)),
    )


def _standing(action: ActionFindings, troubles: dict[str, str]) -> Element:
    if trouble := troubles.get(action.summary["site"]):
        return tag("b.fault", trouble)
    return tag("span", "converged" if action.summary["converged"] else "not converged")


def _overview(actions: list[tuple[ActionFindings, Element]]) -> Element:
    headings = "Site", "Action", "Standing", "Trials", "Worked", "Overruled", "Robot minutes"
    rows = []
    for action, standing in actions:
        row = action.summary
        figures = str(row["trials"]), str(row["positives"]), str(len(action.overruled)), f"{row['robot_minutes']:.1f}"
        rows.append((row["site"], row["action"], standing, *figures))
    return table(headings, rows)


def _action(action: ActionFindings, standing: Element, views: ViewFiles) -> Element:
    row = action.summary
    details = tag("div")
    if action.trials:
        misses = (tag("li", before(listed, views, *verdict_of(listed))) for listed in action.recent_misses)
        details = tag(
            "div",
            tag("h3", f"Share of the last {WINDOW} trials that worked"),
            tag("img", src=data_url(learning_curve(action), "image/svg+xml"), alt="Learning curve"),
            tag("p.key", *(tag("span", tag(f"b.{kind}", mark), f" {meaning}") for kind, mark, meaning in _CURVE_KEY)),
            tag("h3", "Recent misses" if action.recent_misses else "No misses"),
            tag("ul.misses", *misses),
        )
    if action.overruled:
        details.append(tag("h3", "Overruled by a person"))
        details.append(tag("ul.overruled", *(tag("li", *verdict_of(listed)) for listed in action.overruled)))
    heading = tag(
        "header",
        tag("h2", f"{row['site']}: {row['action']}"),
        tag("p", f"{row['trials']} trials, {row['robot_minutes']:.1f} robot minutes, ", standing),
    )
    return tag("section", heading, _map(action), details)


def _map(action: ActionFindings) -> Element:
    if isinstance(drawn := action.success_map, str):
        return no_figure(f"No success map: {drawn}.")
    return figure(drawn.picture, "Success map", f"View {drawn.decision.view_id}: {drawn.decision.note}")
