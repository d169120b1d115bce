"""Runs planners over many splits, and compares them split by split."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, pairwise, product
from typing import Any

import numpy as np
from scipy.stats import t as student

from .attributes import Checkpoint, Run
from .parallel import in_parallel

REFERENCE = "itrs"
CONFIDENCE_BANDS = (0.0, 0.55, 0.65, 0.75, 0.85, 0.9, 0.95, 1.0)
SURE = 0.9
Summary = dict[str, Any]
Runner = Callable[[str, int], Run]
"""Runs a planner on the split of a seed."""


def run_splits(run: Runner, planners: Sequence[str], seeds: range, jobs: int) -> Iterator[tuple[str, Run]]:
    """Each planner's runs, in order of seed."""
    calls = list(product(planners, seeds))
    return zip((planner for planner, _ in calls), in_parallel(run, calls, jobs), strict=True)


def summarise(runs: dict[str, list[Run]]) -> Summary:
    """Means over the splits. Differences are from `itrs` if it ran, and otherwise from the first planner."""
    reference = REFERENCE if REFERENCE in runs else next(iter(runs))
    return {"reference": reference, "planners": [_planner(name, each, runs[reference]) for name, each in runs.items()]}


def paired_interval(differences: np.ndarray) -> float | None:
    """Half the width of the 95% interval of the mean. One split gives none."""
    count = len(differences)
    return float(student.ppf(0.975, count - 1) * differences.std(ddof=1) / np.sqrt(count)) if count > 1 else None


def _planner(name: str, runs: list[Run], reference: list[Run]) -> Summary:
    curve = [
        _point([run.checkpoints[index] for run in runs], [run.checkpoints[index] for run in reference])
        for index in range(len(runs[0].checkpoints))
    ]
    return {
        "name": name,
        **curve[-1],
        "plan_cpu_ms": 1000 * float(np.mean([run.plan_cpu_seconds for run in runs])),
        "split_cpu_seconds": float(np.mean([run.cpu_seconds for run in runs])),
        "calibration": _calibration([run.checkpoints[-1] for run in runs]),
        "attributes": _attributes([run.checkpoints[-1] for run in runs]),
        "curve": curve,
    }


def _point(splits: list[Checkpoint], reference: list[Checkpoint]) -> Summary:
    accuracy = np.array([split.right.mean() for split in splits])
    differences = accuracy - [split.right.mean() for split in reference]
    right_when_sure = np.concatenate([split.right[split.confidence >= SURE] for split in splits])
    return {
        "accuracy": float(accuracy.mean()),
        "difference": float(differences.mean()),
        "difference_interval": paired_interval(differences),
        "balanced_accuracy": float(np.mean([split.balanced_accuracy for split in splits])),
        "cannot_tell": 1 - float(np.mean([split.told.mean() for split in splits])),
        "sure": len(right_when_sure) / sum(len(split.right) for split in splits),
        "accuracy_when_sure": float(right_when_sure.mean()) if len(right_when_sure) else None,
        "training_hours": float(np.mean([split.training_hours for split in splits])),
        "query_seconds": float(np.mean([split.seconds.mean() for split in splits])),
    }


def _attributes(splits: list[Checkpoint]) -> list[Summary]:
    """For each word, over the questions that have it: its accuracy, their cost, and the plan taken most often."""
    tests = [test for split in splits for test in zip(split.questions, split.seconds, split.plans, strict=True)]
    rows = []
    for word in dict.fromkeys(word for question, _, _ in tests for word in question):
        seconds, plans = zip(*((cost, plan) for question, cost, plan in tests if word in question), strict=True)
        balanced = [split.balanced[word] for split in splits if word in split.balanced]
        [(plan, count)] = Counter(plans).most_common(1)
        rows.append(
            {
                "name": word,
                "balanced_accuracy": float(np.mean(balanced)) if balanced else None,
                "worst_balanced_accuracy": min(balanced, default=None),
                "query_seconds": float(np.mean(seconds)),
                "plan": _abridged(plan),
                "plan_share": count / len(plans),
            }
        )
    return rows


def _abridged(plan: Sequence[str]) -> str:
    runs = ((action, len(list(repeats))) for action, repeats in groupby(plan))
    return ", ".join(action if count == 1 else f"{action} × {count}" for action, count in runs) or "none"


def _calibration(splits: list[Checkpoint]) -> list[Summary]:
    """How often the answers in each band of confidence were right."""
    confidence = np.concatenate([split.confidence for split in splits])
    right = np.concatenate([split.right for split in splits])
    return [
        {
            "above": low,
            "up_to": high,
            "answers": int(band.sum()),
            "confidence": float(confidence[band].mean()),
            "accuracy": float(right[band].mean()),
        }
        for low, high in pairwise(CONFIDENCE_BANDS)
        if (band := (low < confidence) & (confidence <= high)).any()
    ]
