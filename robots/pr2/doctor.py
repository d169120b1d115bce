"""Checks that a PR2 has all that the driver needs, and says how to mend what it lacks. Nothing here moves it."""

import statistics
import time
from collections.abc import Iterator

import numpy as np

from ...robot_config.config import Config
from ...robot_config.errors import BadInput
from ...robot_config.pr2 import Pr2Config
from ..anatomy import HEAD_LINK
from ..jobs import RobotFault
from . import graph, master
from .arms import check_guard
from .cameras import Cameras
from .conversions import floor_pose, laser_points, occupancy_map
from .findings import Finding, check, trouble_of
from .interfaces import Listener, check_interfaces
from .link import Link
from .needs import BRING_UP, CAMERAS, GUARD, NAVIGATION
from .robot import check_limits, connect
from .senses import Senses
from .supervisor import is_numb, unsigned

_MAX_SKEW = 0.2
_MIN_DEPTH_SHARE = 0.05


def examine(config: Config) -> list[Finding]:
    check_limits(config)
    pr2 = config.pr2
    graph.join(f"etude_doctor_{time.time_ns() % 10**6}")
    link = Link(pr2.liveness_seconds)
    with link.connections:
        senses = Senses(link, pr2)
        findings, heard = check_interfaces(link, pr2)
        findings += _frames(senses, pr2, heard)
        findings += _joints(senses, pr2, heard)
        findings += _hand_and_laser(pr2, heard)
        findings += _fitness_to_drive(senses, config, heard)
        if pr2.names.map in heard:
            findings.append(check(link, "floor", _floor(senses, pr2, heard), NAVIGATION))
        findings.append(check(link, "guard", _guard(link, pr2), GUARD))
        if all(finding.ok for finding in findings if finding.remedy == CAMERAS):
            findings += _cameras(link, senses, pr2)
    return [*findings, _driver(config)] if all(finding.ok for finding in findings) else findings


def _frames(senses: Senses, config: Pr2Config, heard: dict[str, Listener]) -> Iterator[Finding]:
    frames, cameras = config.frames, config.cameras
    remedies = {frames.map: NAVIGATION} | dict.fromkeys(
        [frames.odometry, frames.torso, frames.tool, HEAD_LINK], BRING_UP
    )
    remedies |= {camera.frame: CAMERAS for camera in (cameras.colour, cameras.light, cameras.cloud) if camera}
    if laser := heard.get(config.names.base_scan):
        remedies[laser.last.header.frame_id] = BRING_UP
    for frame, remedy in remedies.items():
        stamp = senses.frames.stamp(frame, frames.base)
        if stamp is None:
            yield Finding(f"frame {frame}", False, f"tf does not lead there from {frames.base}", remedy)
        else:
            age = max(senses.present() - stamp, 0.0) if stamp else 0.0
            detail = f"{age:.2f} s old" if stamp else "static"
            yield Finding(f"frame {frame}", age < config.liveness_seconds, detail, remedy)


def _joints(senses: Senses, config: Pr2Config, heard: dict[str, Listener]) -> Iterator[Finding]:
    if not (joints := heard.get(config.names.joint_states)):
        return
    if len(joints.senders) > 1:
        detail = f"{' and '.join(sorted(joints.senders))} each publish the robot's own joints"
        yield Finding("joints", False, detail, "stop the node that is not the robot's realtime loop")
    else:
        trouble = senses.joint_trouble()
        yield Finding("joints", not trouble, trouble or "all are there", BRING_UP)
    skew = statistics.median(joints.ages)
    detail = f"this computer is {abs(skew):.3f} s {'ahead of' if skew > 0 else 'behind'} the robot's stamps"
    yield Finding("clock", abs(skew) < _MAX_SKEW, detail, "synchronise this computer with the robot, by chrony")


def _hand_and_laser(config: Pr2Config, heard: dict[str, Listener]) -> Iterator[Finding]:
    if pressure := heard.get(config.names.pressure):
        numb = is_numb(unsigned(pressure.last.l_finger_tip + pressure.last.r_finger_tip))
        detail = "a fingertip reads zero in every cell" if numb else "both feel"
        remedy = "reseat or replace the fingertip sensor, or set pr2.side to the other arm"
        yield Finding("fingertips", not numb, detail, remedy)
    if laser := heard.get(config.names.base_scan):
        returns = len(laser_points(laser.last))
        yield Finding("laser", returns > 0, f"{returns} returns", "clean the base laser, or start it again")


def _fitness_to_drive(senses: Senses, config: Config, heard: dict[str, Listener]) -> Iterator[Finding]:
    names = config.pr2.names
    if halted := heard.get(names.motors_halted):
        detail = "the motors are halted" if halted.last.data else "released"
        yield Finding("run-stop", not halted.last.data, detail, "release both run-stops, and reset the motors")
    if power := heard.get(names.power):
        charge, is_plugged_in = power.last.relative_capacity, power.last.AC_present > 0
        is_low = charge < 100 * config.robot.low_battery
        detail = f"{charge}%, {'plugged in' if is_plugged_in else 'unplugged'}"
        remedy = "charge the robot" if is_low else "unplug the robot: it never drives plugged in"
        yield Finding("battery", not (is_low or is_plugged_in), detail, remedy)
    has_cable = senses.has_network_cable()
    remedy = "unplug the network cable: the robot never drives with it in"
    yield Finding("network cable", not has_cable, "plugged in" if has_cable else "none is reported", remedy)


async def _floor(senses: Senses, config: Pr2Config, heard: dict[str, Listener]) -> str:
    floor = occupancy_map(heard[config.names.map].last)
    base = floor_pose(senses.frames.pose(config.frames.base, config.frames.map))
    if (clearance := floor.clearance(base[:2])[0]) < config.base.half_width / 2:
        raise RobotFault(f"the map has no free floor where the robot is, at ({base.x:.2f}, {base.y:.2f})")
    return f"the map is free for {clearance:.1f} m around the robot"


async def _guard(link: Link, config: Pr2Config) -> str:
    await check_guard(link, config)
    return "its arm and limits are as configured, and its controller is loaded"


def _cameras(link: Link, senses: Senses, config: Pr2Config) -> Iterator[Finding]:
    """Takes a picture and a cloud as the driver would, and restores the cameras' settings."""
    if drivers := master.live_publishers(f"{config.names.guard}/heartbeat"):
        yield Finding("cameras", False, f"not tried, since {drivers[0]} is using them", f"stop the node {drivers[0]}")
        return
    cameras = Cameras(link, senses, config)

    async def picture() -> str:
        await cameras.connect()
        await cameras.photograph(None, 8, (config.cameras.light or config.cameras.colour).max_exposure)
        taken = await cameras.photograph(None, 1, None)
        if np.ptp(taken.pixels) == 0:
            raise RobotFault("every pixel is the same; uncover the lens")
        return f"{taken.camera.width} × {taken.camera.height}, focal length {taken.camera.fx:.0f}"

    async def cloud() -> str:
        share = float(np.isfinite((await cameras.scan()).points[..., 2]).mean())
        if share < _MIN_DEPTH_SHARE:
            raise RobotFault(f"only {share:.0%} of it has depth; face the robot to a wall a metre or two away")
        return f"{share:.0%} of it has depth"

    try:
        for capture in (picture, cloud):
            yield check(link, capture.__name__, capture(), CAMERAS)
    finally:
        for settings in cameras.settings:
            trouble_of(link, settings.restore())


def _driver(config: Config) -> Finding:
    """Connects as every command does, so that nothing which would stop one there goes unseen."""
    troubles: list[str] = []
    try:
        with connect(config.pr2, config.robot.arm, troubles.append):
            pass
    except BadInput as error:
        troubles.append(str(error.__cause__ or error))
    return Finding("driver", not troubles, troubles[0] if troubles else "it connects", BRING_UP)
