"""`etude bench locations`: how many trials each learner needs in generated rooms, and how often it then succeeds."""

import json
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict
from hashlib import sha256
from pathlib import Path
from typing import Any

import numpy as np

from ...robot_config.config import Config
from .parallel import in_parallel
from .trial_room import ActionResult, Setup, run_room

_RESAMPLES = 4000


def run_rooms(
    setup: Setup, seeds: Sequence[int], config: Config, jobs: int, keep: Path | None = None
) -> Iterator[list[ActionResult]]:
    """Each seed's results, in order. A room whose results are already in the folder `keep` is not run again."""
    return in_parallel(_run_room, [(setup, seed, config, keep) for seed in seeds], jobs)


def _run_room(setup: Setup, seed: int, config: Config, keep: Path | None) -> list[ActionResult]:
    settings = config.model_dump_json(include={"robot", "skills", "learning", "simulator"})
    digest = sha256(f"{setup}{settings}".encode()).hexdigest()[:8]
    file = keep and keep / f"{setup.learner}-{setup.scene}-{seed}-{digest}.json"
    if file and file.exists():
        return [ActionResult(**result) for result in json.loads(file.read_bytes())]
    results = run_room(setup, seed, config)
    if file:
        file.write_text(json.dumps([asdict(result) for result in results]))
    return results


_MEASURES: dict[str, Callable[[ActionResult], float]] = {
    "trials": lambda result: result.trials,
    "robot_minutes": lambda result: result.robot_minutes,
    "first_try": lambda result: result.tries.count(1) / len(result.tries),
    "within_retry": lambda result: np.count_nonzero(result.tries) / len(result.tries),
    "converged": lambda result: result.converged,
}


def summarise_rooms(setup: Setup, rooms: list[list[ActionResult]]) -> dict[str, Any]:
    """Means over the rooms, for each action and for all together."""
    actions = [
        {"skill": results[0].skill, "action": results[0].action, **_figures([[result] for result in results])}
        for results in zip(*rooms, strict=True)
    ]
    summary = {**asdict(setup), "rooms": len(rooms), "actions": actions, "overall": _figures(rooms)}
    summary["neighbours_left_disturbed"] = sum(result.left_disturbed for room in rooms for result in room)
    summary["sites"] = sum(len({result.skill for result in room}) for room in rooms)
    summary["sites_asked_about"] = sum(result.asked for room in rooms for result in room)
    summary["failures"] = Counter(failure for room in rooms for result in room for failure in result.failures)
    recoveries = [result.recovery_trials for room in rooms for result in room if result.recovery_trials is not None]
    if recoveries:
        recovered = [trials for trials in recoveries if trials]
        summary["recovery"] = {"share": len(recovered) / len(recoveries), "most_trials": max(recovered, default=0)}
    summary["by_room"] = [
        {"seed": room[0].seed, **{name: float(np.mean([*map(measure, room)])) for name, measure in _MEASURES.items()}}
        for room in rooms
    ]
    return summary


def _figures(rooms: list[list[ActionResult]]) -> dict[str, Any]:
    """Each measure, with a 95% interval from resampling whole rooms: the tries within one are not independent."""
    draws = np.random.default_rng(0).integers(len(rooms), size=(_RESAMPLES, len(rooms)))
    figures: dict[str, Any] = {"evaluations": sum(len(result.tries) for room in rooms for result in room)}
    for count in ("false_successes", "labels", "wrong_labels"):
        figures[count] = sum(getattr(result, count) for room in rooms for result in room)
    for name, measure in _MEASURES.items():
        by_room = np.array([np.mean([measure(result) for result in room]) for room in rooms])
        figures[name] = float(by_room.mean())
        figures[f"{name}_interval"] = np.percentile(by_room[draws].mean(axis=1), [2.5, 97.5]).tolist()
    return figures
