"""Measures `which` among six unseen objects at the simulated table, against `identify` on each in turn."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import combinations
from statistics import fmean
from typing import Any, cast

import numpy as np

from ...behaviors.attributes.context import Exploration
from ...behaviors.common.leaf import InlineExecutor
from ...learning.attributes.agent import Agent
from ...learning.attributes.inquiry import Task
from ...learning.attributes.search import Search, SearchAnswer
from ...robots.jobs import RobotFault
from ...robots.recorded.dataset import Dataset
from ...robots.recorded.explorer import RecordedExplorer
from ...robots.recorded.playback import Playback
from ...robots.sim.items import Item
from ...trees.attributes import search_tree
from ...trees.runner import run_tree
from .attributes import Experiment, Training, inquire

AMONG = 6
_DEGREES = {
    "heaviest": ("heavy", lambda item: item.mass),
    "softest": ("soft", lambda item: -item.stiffness),
}


@dataclass(frozen=True)
class Case:
    kind: str
    right: bool
    """Whether the likeliest answer was."""
    told: bool
    confidence: float
    seconds: float
    handovers: int
    in_turn: "InTurn | None"


@dataclass(frozen=True)
class InTurn:
    """`identify` on each object, and the same if it stops at the first that seems to fit."""

    right: bool
    seconds: float
    seconds_to_first: float
    handovers_to_first: int


def run_searches(experiment: Experiment, items: Mapping[str, Item], seed: int) -> list[Case]:
    """Trains as the attribute benchmark does, and searches among its test objects."""
    dataset, training, rng = experiment.dataset, Training(experiment, "calibrated", seed), np.random.default_rng(seed)
    for _ in range(experiment.config.benchmark.batches):
        training.batch()
    agent, cases = training.agent, []
    for kind, tasks, truth in _questions(dataset, training.split.test, items, rng):
        explorer = RecordedExplorer(Playback(dataset, rng, first_trial=seed))
        context = Exploration(explorer, agent, InlineExecutor(), lambda _: None)
        if not (outcome := run_tree(search_tree(Search(tasks)), context, explorer.wait)).succeeded:
            raise RobotFault(outcome.reason)
        search = context.searches[0]
        found = cast(SearchAnswer, search.finding)
        in_turn = None if tasks[0].graded else _in_turn(agent, Playback(dataset, rng, first_trial=seed), tasks, truth)
        right, told = found.likeliest == truth, not found.doubt
        cases.append(Case(kind, right, told, found.confidence, found.seconds, len(search.visits), in_turn))
    return cases


def _questions(
    dataset: Dataset, objects: list[str], items: Mapping[str, Item], rng: np.random.Generator
) -> Iterator[tuple[str, tuple[Task, ...], str | None]]:
    """For each pair of words, some with `not`: two lots in which one object fits, and one in which none does."""

    def lot(task: Task, names: list[str]) -> tuple[Task, ...]:
        return tuple(replace(task, object=name) for name in rng.permutation(names).tolist())

    for words in combinations(dataset.attributes, 2):
        for fitting in (1, 1, 0):
            task = Task("", words, denied=frozenset(word for word in words if rng.random() < 0.25))
            shuffled: list[str] = rng.permutation(objects).tolist()
            fits = [name for name in shuffled if task.asked.items() <= dataset.labels[name].items()]
            chosen = fits[:fitting] + [name for name in shuffled if name not in fits][: AMONG - fitting]
            if len(chosen) == AMONG:
                yield ("one fits", lot(task, chosen), fits[0]) if fitting else ("none fits", lot(task, chosen), None)
    for kind, (word, degree) in [*_DEGREES.items()] * 4:
        if len(chosen := rng.permutation(objects).tolist()[:AMONG]) == AMONG:
            yield kind, lot(Task("", (word,), graded=word), chosen), max(chosen, key=lambda name: degree(items[name]))


def _in_turn(agent: Agent, playback: Playback, tasks: tuple[Task, ...], truth: str | None) -> InTurn:
    answers = [inquire(agent, playback, task).answer() for task in tasks]
    fitting = [answer for answer in answers if answer.labels == tasks[0].asked]
    best = max(fitting, key=lambda answer: answer.confidence).object if fitting else None
    to_first = answers[: answers.index(fitting[0]) + 1] if fitting else answers
    seconds, seconds_to_first = (sum(answer.seconds for answer in each) for each in (answers, to_first))
    return InTurn(best == truth, seconds, seconds_to_first, len(to_first))


def summarise_searches(cases: list[Case], handing_over: float) -> list[dict[str, Any]]:
    """A row for each kind of question. `handing_over` is the seconds for one object."""
    rows = []
    for kind in dict.fromkeys(case.kind for case in cases):
        of_kind = [case for case in cases if case.kind == kind]
        told, in_turn = [case.right for case in of_kind if case.told], [c.in_turn for c in of_kind if c.in_turn]
        row = {
            "kind": kind,
            "searches": len(of_kind),
            "accuracy": fmean(case.right for case in of_kind),
            "confidence": fmean(case.confidence for case in of_kind),
            "cannot_tell": 1 - len(told) / len(of_kind),
            "accuracy_when_told": fmean(told) if told else None,
            "seconds": fmean(case.seconds for case in of_kind),
            "handing_over_seconds": handing_over * fmean(case.handovers for case in of_kind),
        }
        if in_turn:
            row["identify"] = {
                "accuracy": fmean(each.right for each in in_turn),
                "seconds": fmean(each.seconds for each in in_turn),
                "handing_over_seconds": handing_over * AMONG,
                "seconds_to_first": fmean(each.seconds_to_first for each in in_turn),
                "handing_over_seconds_to_first": handing_over * fmean(each.handovers_to_first for each in in_turn),
            }
        rows.append(row)
    return rows
