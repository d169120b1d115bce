"""A PR2 driven over ROS 1. This is the only package that imports rospy.

`guard_node` and what it imports run on the robot, so they keep to Python 3.8, rospy, actionlib and NumPy.
"""

import os
import sys
import warnings
from pathlib import Path

ROS_PREFIXES = Path(os.environ.get("ETUDE_ROS_PREFIXES", "/opt/ros"))
UPSTREAM_ROS = sorted(rospy.parent for rospy in ROS_PREFIXES.glob("*/lib/python*/*-packages/rospy"))[-1:]
"""The Python folder of the newest ROS 1 under /opt/ros, if there is one. Debian's own ROS lies among its packages."""

# ROS is outside every virtual environment. It goes last, so that the environment's own packages win.
sys.path += [*map(str, UPSTREAM_ROS), "/usr/lib/python3/dist-packages"]
# Python 3.12 would complain of the backslashes in Noetic's docstrings at every start.
warnings.filterwarnings("ignore", "invalid escape sequence", SyntaxWarning)
