"""The whole bridge, over real ROS 2. It runs wherever /usr/bin/python3, or $ETUDE_ROS2_PYTHON, has py_trees_ros."""

import html
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from recordings import MARKUP, Scripted, errand, new_writer, record

PYTHON = os.environ.get("ETUDE_ROS2_PYTHON", "/usr/bin/python3")
BEHAVIOUR, SEQUENCE = 1, 2
INVALID, RUNNING, FAILURE = 1, 2, 4


def test_a_viewer_gets_each_snapshot_of_each_tree_with_its_blackboard(tmp_path):
    if subprocess.run([PYTHON, "-c", "import rclpy, py_trees_ros"], capture_output=True).returncode:
        pytest.skip(f"{PYTHON} has no ROS 2 py_trees_ros")
    writer = new_writer(tmp_path)
    record(writer, errand(MARKUP, value=MARKUP), 6)
    record(writer, Scripted("Next tree", "r"), 1)
    # ROS 2 Humble knows only the second way to stay on this machine.
    local = {"ROS_AUTOMATIC_DISCOVERY_RANGE": "LOCALHOST", "ROS_LOCALHOST_ONLY": "1", "ROS_DOMAIN_ID": "83"}
    environment = os.environ | local
    command = [sys.executable, "-c", "from etude.app.cli import main; main()", "bridge", "1", "--python", PYTHON]
    with subprocess.Popen(
        [*command, "--workspace", tmp_path, "--rate", "1", "--nodes", "3"], env=environment
    ) as bridge:
        try:
            client = [PYTHON, Path(__file__).with_name("viewer_client.py"), "4"]
            lines = subprocess.check_output(client, env=environment, timeout=60).splitlines()
        finally:
            bridge.send_signal(signal.SIGINT)
    (driving, _), _, (failed, blackboard), (following, _) = map(json.loads, lines)
    assert driving["Drive"] == [BEHAVIOUR, RUNNING, "busy", True]
    assert driving[f"{html.escape(MARKUP)} (+1)"] == [SEQUENCE, INVALID, "", False]
    assert failed["Errand (+1)"] == [SEQUENCE, FAILURE, "", True]
    assert failed[html.escape(MARKUP)] == [SEQUENCE, FAILURE, "", True]
    assert blackboard == {"/test/value": html.escape(MARKUP)}
    assert list(following) == ["Next tree"]
    assert bridge.returncode == 0
