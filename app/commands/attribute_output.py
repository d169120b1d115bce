"""What the attribute commands print: one JSON object, or the same facts as lines and tables."""

from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import Any, cast

from rich.box import SIMPLE_HEAD
from rich.table import Column, Table

from ...behaviors.attributes.context import Exploration
from ...learning.attributes.classifiers import Classifiers
from ...learning.attributes.inquiry import Step
from ...learning.attributes.lessons import Feedback, describe
from ...learning.attributes.search import SearchAnswer
from ...robots.recorded.dataset import Dataset
from ..display.output import show

_TRAINED = "Trained on {training_objects} other objects from the {trained_on}."


def show_identification(context: Exploration, labels: Mapping[str, Mapping[str, bool]] | None, as_json: bool) -> None:
    """`labels` are a dataset's."""
    inquiry, training = context.reported[-1], _training(context)
    answer, asked = context.agent.answer(inquiry), inquiry.task.asked
    truth = {word: labels[answer.object].get(word) if labels else None for word in answer.labels}
    is_refuted = any(holds not in (None, asked[word]) for word, holds in answer.told.items())
    result = {
        "object": answer.object,
        "answer": answer.told,
        "fits": False if is_refuted else None if answer.doubts else True,
        "likeliest": answer.labels,
        "confidence": answer.confidence,
        "doubts": dict(answer.doubts),
        "seconds": answer.seconds,
        "steps": list(map(_step, inquiry.steps)),
        "labels": truth,
        **training,
    }
    told = describe({word: holds for word, holds in answer.told.items() if holds is not None})
    unknown = f"cannot tell whether {' or '.join(answer.doubts)} ({inquiry.belief})"
    verdict = (
        "; ".join(filter(None, [told, unknown]))
        if answer.doubts
        else f"{told}, with {answer.confidence:.0%} confidence"
    )
    labelled = describe({word: holds for word, holds in truth.items() if holds is not None})
    show(
        result,
        as_json,
        f"{inquiry.task} {_TRAINED.format(**training)}",
        *(f"  {step.attempt!s:<28}{step.belief}" for step in inquiry.steps),
        f"Answer: {verdict}, for {answer.seconds:.1f} s.",
        *(f"Why: {doubt}." for doubt in answer.doubts.values()),
        *[f"The dataset says: {labelled or 'nothing'}."] * (labels is not None),
    )


def show_search(context: Exploration, as_json: bool) -> None:
    search, training = context.searches[-1], _training(context)
    finding = cast(SearchAnswer, search.finding)
    steps = [(visit.task.object, step) for visit in search.visits for step in visit.steps]
    result = {
        "answer": finding.answer,
        "verdict": "cannot tell" if finding.doubt else "found" if finding.answer else "none",
        "likeliest": finding.likeliest,
        "confidence": finding.confidence,
        "doubt": finding.doubt,
        "chances": dict(finding.chances),
        "seconds": finding.seconds,
        "handovers": len(search.visits),
        "handing_over_seconds": search.handing_over,
        "steps": [{"object": name, **_step(step)} for name, step in steps],
        **training,
    }
    verdict = f"{finding.likeliest or 'none of them'}, with {finding.confidence:.0%} confidence"
    if finding.doubt:
        verdict = f"cannot tell (likeliest is {finding.likeliest or 'none of them'}, at {finding.confidence:.0%})"
    width = max(map(len, finding.chances)) + 2
    show(
        result,
        as_json,
        f"{search.question} {_TRAINED.format(**training)}",
        *(f"  {name:<{width}}{step.attempt!s:<24}{step.belief}" for name, step in steps),
        f"Answer: {verdict}, for {finding.seconds:.1f} s of actions and {search.handing_over:.1f} s of handing over.",
        *[f"Why: {finding.doubt}."] * bool(finding.doubt),
    )


def _training(context: Exploration) -> dict[str, Any]:
    lessons = context.agent.lessons
    return {
        "trained_on": "dataset" if any(lesson.given for lesson in lessons) else "workspace",
        "training_objects": len({lesson.object for lesson in lessons}),
    }


def _step(step: Step) -> dict[str, Any]:
    attempt = step.attempt
    return {
        "action": attempt.action,
        "succeeded": attempt.succeeded,
        "seconds": attempt.seconds,
        "belief": step.belief.marginals(),
    }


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
        "tasks": len(context.judged),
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
    headings = "accuracy", f"against\n{summary['reference']}", "balanced", "train\nhours", "query\nsecs"
    table = _table("planner", *headings, "cannot\ntell", "90%\nsure", "then\nright")
    for planner in summary["planners"]:
        interval = planner["difference_interval"]
        table.add_row(
            planner["name"],
            f"{planner['accuracy']:.1%}",
            f"{100 * planner['difference']:+.1f}" + (f"±{100 * interval:.1f}" if interval else ""),
            f"{planner['balanced_accuracy']:.1%}",
            f"{planner['training_hours']:.2f}",
            f"{planner['query_seconds']:.1f}",
            *(_percent(planner[key]) for key in ("cannot_tell", "sure", "accuracy_when_sure")),
        )
    ceiling = [f"With every label and action: {summary['ceiling']:.1%}"] if summary["ceiling"] else []
    show(summary, as_json, table, *ceiling, *map(_word_table, summary["planners"] * by_word))


def show_searches(rows: list[dict[str, Any]], as_json: bool) -> None:
    costs = "actions,\nseconds", "handing\nover"
    table = _table("question", "right", "cannot\ntell", *costs, "identify:\nright", *costs)
    for row in rows:
        each = row.get("identify")
        table.add_row(
            row["kind"],
            *(_percent(row[key]) for key in ("accuracy", "cannot_tell")),
            *_costs(row),
            *([_percent(each["accuracy"]), *_costs(each)] if each else []),
        )
    show({"questions": rows}, as_json, table)


def _costs(row: dict[str, Any]) -> list[str]:
    return [f"{row[key]:.1f}" for key in ("seconds", "handing_over_seconds")]


def _percent(share: float | None) -> str:
    return "" if share is None else f"{share:.0%}"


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
            "accuracy": fmean(((each.held_out.values > 0) == each.labels).mean() for each in trained.values()),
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
