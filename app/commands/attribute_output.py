"""What the attribute commands print: one JSON object, or the same facts as lines and tables."""

from collections.abc import Sequence
from statistics import fmean
from typing import Any

from rich.box import SIMPLE_HEAD
from rich.table import Column, Table

from ...behaviors.attributes.context import Exploration
from ...learning.attributes.classifiers import Classifiers
from ...learning.attributes.lessons import Feedback, describe
from ...robots.recorded.dataset import Dataset
from ..display.output import show


def show_identification(context: Exploration, dataset: Dataset | None, as_json: bool) -> None:
    inquiry, objects = context.reported[-1], len({lesson.object for lesson in context.agent.lessons})
    labels = dataset.labels[inquiry.task.object] if dataset else None
    offline = any(lesson.given for lesson in context.agent.lessons)
    answer = inquiry.answer()
    truth = {word: (labels or {}).get(word) for word in answer.labels}
    result = {
        "object": answer.object,
        "answer": answer.labels,
        "confidence": answer.confidence,
        "seconds": answer.seconds,
        "steps": [
            {
                "action": step.attempt.action,
                "succeeded": step.attempt.succeeded,
                "seconds": step.attempt.seconds,
                "belief": step.belief.marginals(),
            }
            for step in inquiry.steps
        ],
        "labels": truth,
        "trained_on": "dataset" if offline else "workspace",
        "training_objects": objects,
    }
    labelled = describe({word: holds for word, holds in truth.items() if holds is not None})
    show(
        result,
        as_json,
        f"{inquiry.task} Trained on {objects} other objects from the {result['trained_on']}.",
        *(f"  {step.attempt!s:<28}{step.belief}" for step in inquiry.steps),
        f"Answer: {describe(answer.labels)}, with {answer.confidence:.0%} confidence, for {answer.seconds:.1f} s.",
        *[f"The dataset says: {labelled or 'nothing'}."] * (labels is not None),
    )


def show_exploration(context: Exploration, words: Sequence[str], hours: float, as_json: bool) -> None:
    agent = context.agent
    # A task that got no feedback is neither right nor wrong.
    judged = [
        (answer.labels, answer.labels.items() <= told.labels.items())
        for answer, told in context.judged
        if told != Feedback()
    ]
    rows = []
    for word in words:
        verdicts = [right for question, right in judged if word in question]
        labels = list(agent.classifiers.experience.labels(word).values())
        rows.append(
            {
                "name": word,
                "judged": len(verdicts),
                "right": sum(verdicts),
                "yes_objects": labels.count(True),
                "no_objects": labels.count(False),
            }
        )
    result = {
        "tasks": len(context.reported),
        "judged": len(judged),
        "right": sum(right for _, right in judged),
        "hours": hours,
        "total_tasks": len(agent.lessons),
        "total_hours": sum(lesson.seconds for lesson in agent.lessons) / 3600,
        "attributes": rows,
    }
    table = _table("attribute", "answers", "right", "known yes", "known no")
    for row in rows:
        table.add_row(*map(str, row.values()))
    show(
        result,
        as_json,
        table,
        f"{result['tasks']} tasks, {result['right']} answered right, in {result['hours']:.2f} robot hours. "
        f"The workspace holds {result['total_tasks']} tasks and {result['total_hours']:.2f} hours of actions.",
    )


def show_planners(summary: dict[str, Any], as_json: bool, by_word: bool) -> None:
    headings = "accuracy", f"against\n{summary['reference']}", "balanced", "training\nhours", "query\nseconds"
    table = _table("planner", *headings, "right\nat 90%")
    for planner in summary["planners"]:
        interval = planner["difference_interval"]
        at_90 = [band["accuracy"] for band in planner["calibration"] if band["above"] < 0.9 <= band["up_to"]]
        table.add_row(
            planner["name"],
            f"{planner['accuracy']:.1%}",
            f"{100 * planner['difference']:+.1f}" + (f" ± {100 * interval:.1f}" if interval else ""),
            f"{planner['balanced_accuracy']:.1%}",
            f"{planner['training_hours']:.2f}",
            f"{planner['query_seconds']:.1f}",
            f"{at_90[0]:.1%}" if at_90 else "",
        )
    show(summary, as_json, table, *map(_word_table, summary["planners"] * by_word))


def _word_table(planner: dict[str, Any]) -> Table:
    table = _table(planner["name"], "balanced", "seconds", "commonest plan", "its share")
    for word in planner["attributes"]:
        balanced = "" if word["balanced_accuracy"] is None else f"{word['balanced_accuracy']:.1%}"
        table.add_row(word["name"], balanced, f"{word['query_seconds']:.1f}", word["plan"], f"{word['plan_share']:.0%}")
    return table


def show_classifiers(classifiers: Classifiers, dataset: Dataset, as_json: bool) -> None:
    rows = []
    table = _table("action", "accuracy", "balanced", "best at")
    for action in dataset.repertoire.sensing():
        trained = {word: each for word in dataset.attributes if (each := classifiers.of(action, word)).trained}
        if not trained:
            continue
        confusions = {word: classifier.confusion(pseudocount=0) for word, classifier in trained.items()}
        balanced = {word: confusion.trace() / 2 for word, confusion in confusions.items()}
        row = {
            "action": action,
            "accuracy": fmean(((each.held_out > 0) == each.labels).mean() for each in trained.values()),
            "balanced_accuracy": fmean(balanced.values()),
            "confusion": {word: confusion.tolist() for word, confusion in confusions.items()},
        }
        rows.append(row)
        best = ", ".join(sorted(balanced, key=lambda word: -balanced[word])[:3])
        table.add_row(action, f"{row['accuracy']:.1%}", f"{row['balanced_accuracy']:.1%}", best)
    show({"actions": rows}, as_json, table)


def _table(name: str, *figures: str) -> Table:
    columns = (Column(heading, justify="right") for heading in figures)
    return Table(Column(name, no_wrap=True), *columns, box=SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
