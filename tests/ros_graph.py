"""A rosmaster on loopback for this test process, and the processes that tests start on it."""

import atexit
import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

import pytest

from etude.robot_config.config import load_config
from etude.robot_config.errors import BadInput
from etude.robot_config.files import overlay, read_yaml
from etude.robots.contract.waiting import PATIENCE, eventually, finish, tick_until
from etude.robots.guard import GuardedMove
from etude.robots.pr2.installation import require_ros

ROOT = Path(__file__).parents[1]
ETUDE = str(Path(sys.executable).with_name("etude"))
SETTINGS = {
    # A busy test machine can stall a process for longer than a robot's network would.
    "pr2": {"liveness_seconds": 20, "guard": {"heartbeat_seconds": 4}},
    # A quarter of the pixels, through the same lens, is a quarter of the rendering.
    "simulator": {"colour_camera": {"width": 1224, "height": 1024, "fx": 1136.3, "fy": 1137.0, "cx": 602, "cy": 490.4}},
    # How well the learner converges is tested without ROS. Here one visit shows that practice works.
    "learning": {"anchored": {"confidence": 0.8, "fresh_visits": 1}},
}
LEANING = (0.25, 0.05, 300), (-0.008, 0.05, 1e9), (0.05, 0.005, 300), (0.002, 0.01, 1e9)
"""Each a step, a speed and a pressure: find the wall, back off, touch it gently, and press 2 mm in."""


def need_ros():
    try:
        require_ros()
    except BadInput as error:
        pytest.skip(str(error), allow_module_level=True)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Process(subprocess.Popen):
    """It has a process group of its own, which is ended with it."""

    def __init__(self, *command, **options):
        self._log = tempfile.NamedTemporaryFile()  # noqa: SIM115
        options = {"stdin": subprocess.DEVNULL, "env": os.environ | {"OMP_NUM_THREADS": "1"}} | options
        # A suite that was started in the background ignores SIGINT, and so would its children.
        options["preexec_fn"] = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
        super().__init__(list(map(str, command)), stdout=self._log, stderr=self._log, start_new_session=True, **options)

    @property
    def output(self):
        return Path(self._log.name).read_text(errors="replace")

    def says(self, text, times=1):
        eventually(lambda: self.poll() is not None or self.output.count(text) >= times)
        assert self.output.count(text) >= times, self.output

    def ends(self):
        return self.wait(5 * PATIENCE)

    def __exit__(self, *_):
        self.send_signal(signal.SIGCONT)
        self.terminate()
        with suppress(subprocess.TimeoutExpired):
            self.wait(40)
        with suppress(ProcessLookupError):
            os.killpg(self.pid, signal.SIGKILL)
        self.wait()
        print(self.output)
        self._log.close()


@cache
def _master():
    """A process can become a node only once, so its master lasts as long as it does."""
    port, home = free_port(), tempfile.mkdtemp(prefix="etude-ros-")
    variables = {"ROS_MASTER_URI": f"http://127.0.0.1:{port}", "ROS_IP": "127.0.0.1", "ROS_HOME": home}
    variables |= {"ROS_HOSTNAME": "127.0.0.1", "ROS_NAMESPACE": "/", "ROS_PACKAGE_PATH": str(ROOT)}
    master = Process("rosmaster", "--core", "-p", port, env=os.environ | variables)
    atexit.register(shutil.rmtree, home, ignore_errors=True)
    atexit.register(master.kill)
    return variables


@contextmanager
def joined():
    """Makes this process the node /etude_test, and points the processes that it starts at the same master."""
    need_ros()
    from etude.robots.pr2 import graph, master

    with pytest.MonkeyPatch.context() as patch:
        for name, value in _master().items():
            patch.setenv(name, value)
        eventually(master.has_master)
        with master.enquiry() as registry:
            registry.setParam("/use_sim_time", True)
        graph.join("etude_test")
        yield


def write_config(folder, *changes):
    content = SETTINGS
    for change in changes:
        content = overlay(content, read_yaml(change) if isinstance(change, Path) else change)
    (path := Path(folder) / "config.yaml").write_text(json.dumps(content))
    return path


def call(service, type_name="std_srvs/Trigger", **request):
    import rospy

    from etude.robots.pr2.messages import service_type

    return rospy.ServiceProxy(service, service_type(type_name))(**request)


class Simulator:
    """`etude sim serve`, and the person beside it."""

    def __init__(self, process, config_file):
        self.process, self.config_file, self.config = process, config_file, load_config(config_file)

    def truth(self):
        return json.loads(call("/etude_sim/truth").message)

    def point_at(self, mechanism):
        call("/etude_sim/point_at", "etude_msgs/PointAt", mechanism=mechanism)

    def set_run_stop(self, pressed):
        call("/etude_sim/run_stop", "std_srvs/SetBool", data=pressed)

    def plug_in(self, plugged):
        call("/etude_sim/plug_in", "std_srvs/SetBool", data=plugged)

    def settings(self, node, **changes):
        from etude.robots.pr2.settings import RECONFIGURE, decode, encode

        return decode(call(f"{node}/set_parameters", RECONFIGURE, config=encode(changes)).config)

    def connect(self, warn=pytest.fail, **changes):
        from etude.robots.pr2.robot import connect

        return connect(self.config.pr2.model_copy(update=changes), self.config.robot.arm, warn)

    def lean_on_wall(self, robot):
        """A move that presses on the wall ahead for as long as it is let, once the guard has taken it up."""
        for step, speed, pressure in LEANING:
            finish(robot, robot.move(GuardedMove((step, 0, 0), speed, 45, pressure, relative=True)))
        statuses = robot.link.latest("etude_guard/move/status", "actionlib_msgs/GoalStatusArray")
        leaning = robot.move(GuardedMove((0.1, 0, 0), 1e-6, 45, relative=True))

        def is_active():
            return statuses.message and any(goal.status == goal.ACTIVE for goal in statuses.message.status_list)

        tick_until(robot, is_active)
        assert self.truth()["force"] > 10
        return leaning

    def etude(self, *arguments, **options):
        return Process(ETUDE, *arguments, "--config", self.config_file, **options)


@contextmanager
def simulator(folder, *changes, command=None):
    with joined():
        import rospy

        config_file, old_time = write_config(folder, *changes), rospy.get_time()
        command = command(config_file) if command else (ETUDE, "sim", "serve", "--speed", 100, "--config", config_file)
        with Process(*command) as process:
            process.says("is up")
            eventually(lambda: rospy.get_time() != old_time)
            yield Simulator(process, config_file)
