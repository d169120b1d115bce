"""Measures the figures in docs/inspection.md. It is no test, because its results depend on the machine."""

import random
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from unittest.mock import patch

from browsing import browser_page, chromium
from recordings import Scripted, etude, new_writer, record

from etude.trees.control.base import sequence
from etude.trees.snapshots.recorder import Recorder
from etude.trees.snapshots.recording import RecordedRun

SNAPSHOTS, SEEKS = 100_000, 50
_OPENED = """() => new Promise((resolve) => {
  const painted = () => setTimeout(() => resolve(performance.now()));
  const poll = () => requestAnimationFrame(document.querySelector(".row") ? painted : poll);
  poll();
})"""
_SEEK = """(tick) => new Promise((resolve) => {
  const [started, box] = [performance.now(), document.getElementById("tick")];
  box.value = tick;
  box.dispatchEvent(new Event("change"));
  requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - started)));
})"""


def measure_recording(workspace):
    """The CPU time inside the recorder's hooks, which do all the observing and writing, during one demo."""
    spent = []

    def timed(hook):
        def call(*arguments):
            started = time.thread_time()
            hook(*arguments)
            spent.append(time.thread_time() - started)

        return call

    with ExitStack() as patches:
        for name in ("initialise", "run", "finalise", "close"):
            patches.enter_context(patch.object(Recorder, name, timed(getattr(Recorder, name))))
        started = time.process_time()
        etude("demo", "--workspace", workspace)
    demo = time.process_time() - started
    print(f"recording: {sum(spent):.2f} s of a demo's {demo:.1f} s ({sum(spent) / demo:.1%})")


def measure_page(workspace):
    """From navigation to the first painted tree, and from asking for a tick to the frame that shows it."""
    groups = [
        sequence(f"Group {group}", *(Scripted(f"Step {group}.{step}", "rs", f"{group}.{step}") for step in range(12)))
        for group in range(23)
    ]
    run, path = record(new_writer(workspace), sequence("Root", *groups), SNAPSHOTS), workspace / "run.html"
    snapshots = RecordedRun(run).snapshots
    print(f"run: {len(snapshots[0].tree.nodes)} nodes, {len(snapshots)} snapshots")
    etude("replay", run.stream, "--html", path)
    with chromium() as browser, browser_page(browser, path.as_uri()) as page:
        print(f"opening: {page.evaluate(_OPENED) / 1000:.2f} s")
        page.uncheck("#fold-idle")
        seeks = [page.evaluate(_SEEK, tick) for tick in random.Random(0).sample(range(SNAPSHOTS), SEEKS)]
        print(f"seeking, all unfolded: median {median(seeks):.0f} ms, worst {max(seeks):.0f} ms")


if __name__ == "__main__":
    for measure in (measure_page, measure_recording):
        with TemporaryDirectory() as folder:
            measure(Path(folder))
