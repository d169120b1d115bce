import subprocess
import sys
from importlib.util import find_spec

import pytest
from recordings import Scripted, errand, new_writer, record

from etude.app.bridge.feeds import Live, Replay


def test_a_replay_waits_for_a_viewer_and_then_gives_every_snapshot(tmp_path):
    feed = Replay(record(new_writer(tmp_path), errand(), 11), start=5)
    assert [feed.next(watched=False).tick for _ in range(2)] == [4, 4]
    assert [feed.next(watched=True).tick for _ in range(6)] == [4, 6, 7, 10, 11, 11]


def test_the_live_feed_follows_run_after_run_and_skips_ahead_when_far_behind(tmp_path):
    """py_trees_ros_viewer#45."""
    feed = Live(tmp_path)
    assert feed.next(watched=True) is None
    writer = new_writer(tmp_path)
    assert feed.next(watched=True) is None
    record(writer, errand(), 4)
    assert [feed.next(watched=True).tick for _ in range(3)] == [1, 4, 4]
    record(new_writer(tmp_path), Scripted("Busy", "rs"), 50)
    assert feed.next(watched=True).tick == 50


def test_the_bridge_imports_nothing_but_py_trees_and_the_standard_library():
    script = """if True:
        import sys, py_trees
        before = set(sys.modules)
        import etude.app.bridge.command, etude.app.bridge.feeds, etude.app.bridge.folding
        import etude.trees.snapshots.mirror
        print(*{name.partition(".")[0] for name in set(sys.modules) - before} - sys.stdlib_module_names)"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["etude"]


@pytest.mark.skipif(find_spec("py_trees_ros") is not None, reason="ROS 2 is installed")
def test_without_ros_2_it_says_what_to_install_and_points_to_the_page():
    command = [sys.executable, "-c", "from etude.app.cli import main; main()", "bridge", "--python", sys.executable]
    result = subprocess.run(command, capture_output=True, text=True)
    assert (result.returncode, len(result.stderr.splitlines())) == (2, 1)
    assert "py-trees-ros-viewer" in result.stderr
    assert "etude view" in result.stderr
