"""The measurements that skills and leaves take at a site, in its frame."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from ...perception.geometry import Part
from ...perception.light import ignores_exposure, radiance_map
from ...perception.relief import Sweep
from ...perception.view import Scan
from ...robots.jobs import Reason, RobotFault
from ...robots.protocol import Robot
from .hand import Stance

_FEWEST_POINTS = 100
_SCANS = (3, 16)
_ONE_SCAN = 6e-7
"""In m⁴, of a lever's half-width times its half-height cubed: at this, one scan measures its lean well enough."""
_PIXELS_ACROSS = 76


async def take_scans(robot: Robot, at: ArrayLike, count: int = 2) -> list[Scan]:
    """Several clouds of a point in the base frame, which average each other's noise and fill each other's holes."""
    x, y, z = np.asarray(at, float).tolist()
    await robot.look_at((x, y, z))
    scans = [await robot.scan() for _ in range(count)]
    if not (full := [scan for scan in scans if np.isfinite(scan.points[::3, ::3, 2]).sum() >= _FEWEST_POINTS]):
        raise RobotFault("the cloud is empty", Reason.EMPTY_CLOUD)
    return full


def sweeps_of(scans: Sequence[Scan], stance: Stance) -> list[Sweep]:
    return [Sweep(stance.to_site(scan.cloud()), stance.to_site(scan.pose[:3, 3])) for scan in scans]


def scans_for(levers: Sequence[Part]) -> int:
    """How many scans show which way each of these leans. A toggle swings far, and needs the fewest."""
    needed = [_ONE_SCAN / (lever.sweep[0] * lever.sweep[1] ** 3) for lever in levers if not lever.swings]
    return int(np.clip(np.ceil(max(needed, default=0)), *_SCANS))


async def measure_light(robot: Robot, exposures: Sequence[float]) -> np.ndarray:
    """A map of the light that the head faces."""
    binning = max(1, robot.colour_camera()[0].width // _PIXELS_ACROSS)
    pictures = [await robot.photograph(None, binning, exposure) for exposure in sorted(exposures)]
    short, long = pictures[0], pictures[-1]
    if ignores_exposure(short, long):
        raise RobotFault(
            f"the camera ignores the exposure asked for: its pictures at {short.exposure:g} and {long.exposure:g} s "
            f"have the brightness {np.median(short.pixels):.0f} and {np.median(long.pixels):.0f}. Turn its automatic "
            "exposure off, or name a camera that can hold one in pr2.cameras.light"
        )
    return radiance_map(pictures)
