"""Brings the base to where a site is worked from, and finds the site's frame from there."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ...learning.site import Site
from ...perception.clouds import mounting_surface
from ...perception.relief import Alignment, Relief, align
from ...perception.view import Scan, face_depth
from ...robots.jobs import Reason, RobotFault, completion
from ...robots.protocol import Robot
from ..common.context import STOWS
from ..skills.hand import Stance, plan_stance
from ..skills.senses import sweeps_of, take_scans
from .context import SiteContext

SQUARES_UP = *STOWS, "move_torso", "base_pose", "shift", "look_at", "scan"
"""The robot's methods that `square_up` uses."""

_FURTHEST_OUT, _MARGIN = 0.6, 0.02
_FAR_SEARCH, _NEAR_SEARCH, _NEAR_SCENE = (0.7, 0.1), (0.025, 0.01), 0.3
_LIKENESS, _STANDS_OUT = 0.4, 0.012
_DEPTH_ERRORS = (0.0, -0.25, 0.25)
"""How far beyond its expected place the surface is sought, in turn."""
_GLANCES = np.radians([-54, -27, 27, 54])


async def square_up(context: SiteContext, site: Site) -> Stance:
    """The surface gives the robot's distance and heading, and the scene on it gives its place along the wall.

    For a site that has no parts, that place rests on localisation.
    """
    robot, skill, scene = context.robot, context.skills[site.skill], context.store.scene(site.name)
    await context.stow()
    wanted, torso = plan_stance(skill.config, site.height, context.config.pr2.mirror)
    await robot.move_torso(torso)
    located = robot.base_pose().inverse().compose(site.surface)
    seen, scans = await _find_surface(robot, replace(wanted, surface=located))
    # A heading error swings the expected point along the wall. The base's own place on the map is free of it.
    stance = seen.shifted(seen.surface.inverse().y - located.inverse().y, 0.0)
    drift = 0.0
    if scene:
        found = await _recognise(context, site, scene, stance, scans)
        stance, drift = stance.shifted(found.y, found.z), found.y
    _check_way_in(stance.to_site(scans[0].cloud()), skill.config.clearance)
    await robot.shift(stance.surface.compose(wanted.surface.inverse()))
    stance, scans = await _find_surface(robot, replace(wanted, height=stance.height))
    if scene:
        found = await _align(context, site, scene.cropped(_NEAR_SCENE), stance, scans, _NEAR_SEARCH)
        stance = replace(stance.shifted(found.y, found.z), parts=site.parts, drift=drift + found.y)
        # The scene may be as it was and the part gone. A drawer that stands out cannot look as it did.
        if found.likeness < _LIKENESS and (face_depth(stance.to_site(scans[0].cloud())) or 0.0) > -_STANDS_OUT:
            raise RobotFault(f"the {skill.part_name} of {site.name} is no longer where it was", Reason.NOT_IN_VIEW)
    return stance


async def look_around(robot: Robot, stance: Stance) -> list[Scan]:
    """Clouds of the surface to both sides. One may be empty, if it looks past the surface's end."""
    scans = []
    for aside in stance.surface.x * np.tan(_GLANCES):
        await robot.look_at(stance.to_base((0.0, aside, 0.0)))
        scans.append(await robot.scan())
    return scans


async def _recognise(context: SiteContext, site: Site, scene: Relief, stance: Stance, scans: list[Scan]) -> Alignment:
    found = await _align(context, site, scene, stance, scans, _FAR_SEARCH)
    if not found.sure:
        scans = scans + await look_around(context.robot, stance)
        found = await _align(context, site, scene, stance, scans, _FAR_SEARCH)
    if not found.sure:
        part = context.skills[site.skill].part_name
        doubt = (
            f"it cannot tell the taught {part} from the others" if len(site.parts) > 1 else f"it finds no such {part}"
        )
        raise RobotFault(f"the robot stands before {site.name}, but {doubt}", Reason.NOT_IN_VIEW)
    return found


async def _align(
    context: SiteContext, site: Site, scene: Relief, stance: Stance, scans: Sequence[Scan], reach: tuple[float, float]
) -> Alignment:
    def work() -> Alignment:
        across, up = scene.places()
        seen = Relief.of(sweeps_of(scans, stance), scene.cell, (across[-1], up[-1]))
        return align(scene, seen, reach, is_unique=len(site.parts) == 1)

    return await completion(context.executor.submit(work))


async def _find_surface(robot: Robot, expected: Stance) -> tuple[Stance, list[Scan]]:
    point = expected.to_base((0, 0, 0))
    scans = await take_scans(robot, point)
    cloud = scans[0].cloud()
    for off_by in _DEPTH_ERRORS:
        if surface := mounting_surface(cloud, np.array(expected.to_base((off_by, 0, 0))), expected.surface.yaw):
            return replace(expected, surface=surface), scans
    raise RobotFault("the cloud shows no upright surface where the site should be", Reason.NOT_IN_VIEW)


def _check_way_in(cloud: np.ndarray, clearance: float) -> None:
    """The robot looks from afar, since at working distance a drawer that is far out is too close to see."""
    out = -(face_depth(cloud[cloud[:, 0] > -_FURTHEST_OUT]) or 0.0)
    if out > clearance - _MARGIN:
        raise RobotFault(f"something stands {out * 100:.0f} cm out, where the hand must move", Reason.OBSTRUCTED)
