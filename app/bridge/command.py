"""The bridge's command line. It has only the standard library to work with."""

import os
import sys
from argparse import ArgumentParser
from pathlib import Path

from ...robot_config.errors import BadInput
from ...trees.snapshots.run_folder import find_run

_ROS_PACKAGES = ("py_trees", "py_trees_ros", "py_trees_ros_interfaces", "rclpy")


def main() -> int:
    parser = ArgumentParser("etude bridge", description="Serve a run to py-trees-tree-viewer.")
    parser.add_argument("run", nargs="?", help="a run's number, its path or `latest`; by default, follow the live run")
    parser.add_argument("--workspace", type=Path, default=os.environ.get("ETUDE_WORKSPACE", "etude-workspace"))
    parser.add_argument("--start", type=int, default=1, metavar="TICK", help="where a replay begins")
    parser.add_argument("--rate", type=float, default=2.0, help="snapshots a second")
    parser.add_argument("--nodes", type=int, default=25, help="fold the tree down to this many")
    options = parser.parse_args()
    try:
        _bridge(options.run, options.workspace, options.start, options.rate, options.nodes)
    except BadInput as error:
        print(f"etude: {error}", file=sys.stderr)
        return 2
    return 0


def _bridge(run: str | None, workspace: Path, start: int, rate: float, nodes: int) -> None:
    try:
        from .feeds import Live, Replay
        from .server import serve
    except ModuleNotFoundError as error:
        if error.name not in _ROS_PACKAGES:
            raise
        raise BadInput(
            f"the bridge needs ROS 2, and {sys.executable} has no {error.name}: source ROS 2's setup.bash and"
            " `apt install ros-$ROS_DISTRO-py-trees-ros ros-$ROS_DISTRO-py-trees-ros-viewer`, or use `etude view`,"
            " which needs only a browser"
        ) from error
    if not 0.01 <= rate <= 100:
        raise BadInput(f"--rate must be from 0.01 to 100 snapshots a second, not {rate}")
    if nodes < 1:
        raise BadInput(f"--nodes must be at least 1, not {nodes}")
    serve(Replay(find_run(run, workspace), start) if run else Live(workspace), rate, nodes)
