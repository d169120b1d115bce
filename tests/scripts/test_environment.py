"""The set-up functions, against the real apt, pip and uv. Their packages are made here, so nothing is downloaded."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest

ROOT = Path(__file__).parents[2]
SYSTEM_PATH = "/usr/bin:/bin"


def shell(commands, **variables):
    script = f"set -euo pipefail; source {ROOT}/scripts/environment.sh; {commands}"
    environment = {"PATH": SYSTEM_PATH} | {name: str(value) for name, value in variables.items()}
    return subprocess.run(["bash", "-c", script], env=environment, capture_output=True, text=True)


def write(path, text, mode=0o644):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    path.chmod(mode)


@pytest.fixture
def apt(tmp_path):
    """Variables for an apt that only simulates, on a system that has `resident` and is offered `friend` and `rival`."""
    if not shutil.which("apt-get"):
        pytest.skip("there is no apt")
    package = "Package: {0}\nVersion: 1\nArchitecture: all\n{1}\nFilename: {0}.deb\nSize: 1\n\n".format
    write(
        tmp_path / "offers/Packages", package("friend", "Depends: resident") + package("rival", "Conflicts: resident")
    )
    write(tmp_path / "status", package("resident", "Status: install ok installed"))
    write(tmp_path / "etc/apt/sources.list", f"deb [trusted=yes] file:{tmp_path}/offers ./")
    write(tmp_path / "apt.conf", f'Dir "{tmp_path}"; Dir::State::status "{tmp_path}/status"; APT::Get::Simulate "1";')
    write(tmp_path / "bin/sudo", '#!/bin/sh\nexec "$@"', 0o755)
    for folder in ("var/lib/apt/lists/partial", "var/cache/apt/archives/partial"):
        (tmp_path / folder).mkdir(parents=True)
    return {"APT_CONFIG": tmp_path / "apt.conf", "PATH": f"{tmp_path}/bin:{SYSTEM_PATH}"}


def test_apt_may_install_a_package_but_not_remove_one_for_it(apt):
    assert shell("need_debian friend", **apt).returncode == 0
    refused = shell("need_debian rival", **apt)
    assert refused.returncode == 1
    assert "remove is disabled" in refused.stderr


@pytest.mark.parametrize(
    ("package", "variables", "installs"),
    [
        ("noetic/lib/python3/dist-packages/rospy", {}, False),
        ("humble/lib/python3.10/site-packages/rclpy", {"ROS_VERSION": 2}, True),
        ("", {"ROS_VERSION": 1}, False),
        ("", {}, True),
    ],
)
def test_ros_1_is_installed_only_where_there_is_none(tmp_path, package, variables, installs):
    (tmp_path / package).mkdir(parents=True, exist_ok=True)
    done = shell('need_debian() { echo "$@"; }; need_ros', ETUDE_ROS_PREFIXES=tmp_path, **variables)
    assert (done.returncode, "python3-rospy" in done.stdout) == (0, installs)


def test_a_sourced_ros_cannot_hide_py_trees_but_the_users_own_folders_stay(tmp_path):
    noetic = tmp_path / "ros/noetic/lib/python3/dist-packages"
    write(noetic / "py_trees.py", "raise SystemExit('this is py_trees 0.7')")
    write(tmp_path / "mine/mission.py", "import py_trees")
    variables = {"ETUDE_ROS_PREFIXES": tmp_path / "ros", "PYTHONPATH": f"{noetic}:{tmp_path}/mine"}
    assert "py_trees 0.7" in shell(f"{sys.executable} -m mission", **variables).stderr
    assert shell(f"drop_ros_from_python_path; {sys.executable} -m mission", **variables).returncode == 0


@pytest.fixture
def installers(tmp_path):
    """Variables with which pip and uv find uv and the seed packages in a folder, and this Python on the path."""
    if not (uv := Path(sys.executable).with_name("uv")).exists():
        pytest.skip("this environment has no uv")
    (wheels := tmp_path / "wheels").mkdir()
    for name in ("uv", "pip", "setuptools", "wheel"):
        with ZipFile(wheels / f"{name}-1-py3-none-any.whl", "w") as wheel:
            wheel.writestr(f"{name}-1.dist-info/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: 1\n")
            wheel.writestr(f"{name}-1.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
            wheel.writestr(f"{name}-1.dist-info/RECORD", "")
            if name == "uv":
                wheel.write(uv, "uv-1.data/scripts/uv")
    pip = {"PIP_NO_INDEX": 1, "PIP_FIND_LINKS": wheels}
    path = os.pathsep.join([f"{sys.base_prefix}/bin", SYSTEM_PATH])
    return pip | {"UV_OFFLINE": 1, "UV_FIND_LINKS": wheels, "UV_CACHE_DIR": tmp_path / "cache", "PATH": path}


def test_an_environment_whose_python_is_gone_is_replaced_and_a_sound_one_is_kept(tmp_path, installers):
    venv = tmp_path / ".venv"
    write(venv / "bin/uv", "", 0o755)
    (venv / "bin/python").symlink_to("/nowhere/python3.8")
    done = shell(f"venv={venv}; need_venv; is_venv_sound; $venv/bin/uv --version", **installers)
    assert (done.returncode, done.stdout.split()[:1]) == (0, ["uv"]), done.stderr
    assert "Replacing" in done.stderr
    write(venv / "mine", "")
    assert shell(f"venv={venv}; need_venv", **installers).returncode == 0
    assert (venv / "mine").exists()


@pytest.mark.parametrize(("version", "is_sound"), [((3, 8), False), ((3, 10), False), ((3, 12), True)])
def test_an_environment_is_unsound_if_its_python_is_older_than_3_11(tmp_path, version, is_sound):
    # The real Python runs the real check, and only its version number is changed.
    pretence = f"import sys, sysconfig; sys.version_info = {version}"
    write(tmp_path / "bin/python", f'#!/bin/sh\nexec {sys.executable} -c "{pretence}\n$3"', 0o755)
    assert (shell(f"venv={tmp_path}; is_venv_sound").returncode == 0) == is_sound
