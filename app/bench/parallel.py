"""Runs a benchmark's rooms or splits side by side."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

import cv2
from joblib import Parallel, delayed
from threadpoolctl import threadpool_limits

T = TypeVar("T")


def in_parallel(work: Callable[..., T], calls: Sequence[tuple[Any, ...]], jobs: int) -> Iterator[T]:
    """The result of each call, in order."""
    tasks = (delayed(_on_one_thread)(work, arguments) for arguments in calls)
    yield from Parallel(min(jobs, len(calls)), return_as="generator")(tasks)  # pyright: ignore[reportReturnType]


def _on_one_thread(work: Callable[..., T], arguments: tuple[Any, ...]) -> T:
    # The matrices are small, so more threads would only burn the CPU time that is being measured.
    cv2.setNumThreads(1)
    with threadpool_limits(1):
        return work(*arguments)
