"""Leaves that make a site of the very part that the person meant, before anything is touched."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np
from py_trees.common import Status

from ...learning.pointing import rank_parts
from ...learning.site import Site
from ...perception.geometry import Part
from ...perception.relief import Relief
from ...perception.view import Picture
from ...robots.jobs import Job, Reason, RobotFault, Routine, completion
from ..skills.hand import Stance
from ..skills.senses import sweeps_of, take_scans
from .context import SITE, STANCE, VISIT, SiteJobLeaf
from .locating import SQUARES_UP, look_around, square_up

_SCANS = 12
_PICTURED = 0.3


class FindPart(SiteJobLeaf[Site]):
    """At a site's first visit, finds the lever or handle at the hint, and centres the site on it.

    If the hint could mean another too, it asks whoever pointed. It stores the scene, by which the part is known again.
    """

    title = "Find the part"
    reads = (SITE, VISIT)
    writes = (SITE,)
    uses = *SQUARES_UP, "colour_camera", "photograph"

    def update(self) -> Status:
        site = self.read(SITE)
        self.announces = not site.parts and self.context.skills[site.skill].part_name is not None
        return super().update() if self.announces else self.succeed("there is nothing new to find")

    def start(self) -> Job[Site]:
        return Routine(self._find(self.read(SITE)))

    def finish(self, result: Site) -> Status:
        self.write(SITE, result)
        own, name = result.parts[0], self.context.skills[result.skill].part_name
        others = f", with {len(result.parts) - 1} more nearby" if result.parts[1:] else ""
        return self.succeed(f"{result.name} is a {name} {own.width * 1000:.0f} mm wide{others}")

    async def _find(self, site: Site) -> Site:
        context, robot, skill = self.context, self.context.robot, self.context.skills[site.skill]
        stance = await square_up(context, site)
        scans = await take_scans(robot, stance.to_base((0, 0, 0)), _SCANS)
        picture = await self._photograph(stance)
        scans += await look_around(robot, stance)
        parts = await completion(context.executor.submit(skill.find_parts, sweeps_of(scans, stance), picture))
        if self.history().visits[0].id != self.read(VISIT).id:
            site = site.found_by_map(context.config.robot.map_error)
        own = await self._choose(site, parts, stance, picture)
        site = site.centred_on(own, parts)
        scene = await completion(context.executor.submit(Relief.of, sweeps_of(scans, stance.shifted(own.y, own.z))))
        context.store.update_site(site, scene)
        return site

    async def _photograph(self, stance: Stance) -> Picture:
        camera, pose = self.context.robot.colour_camera()
        to_site = np.linalg.inv(stance.matrix)
        corners = np.array([(0, 1, 0.6), (0, -1, -0.6), (0, 1, -0.6), (0, -1, 0.6)]) * _PICTURED
        region = camera.region_around(Picture(np.empty(0), camera, to_site @ pose).project(corners), 8)
        return (await self.context.robot.photograph(region)).moved(to_site)

    async def _choose(self, site: Site, parts: Sequence[Part], stance: Stance, picture: Picture) -> Part:
        context, skill = self.context, self.context.skills[site.skill]
        name, error = skill.part_name, site.hint_error
        if error >= context.config.robot.map_error:
            # Localisation is at times far worse than is usual.
            error = max(error, 2 / 3 * context.config.robot.worst_map_error)
        slack = max(max(action.expected_size) for action in skill.config.actions.values())
        meant, is_sure = rank_parts(parts, error, slack, skill.config.touch_radius)
        if is_sure:
            return meant[0]
        if not meant:
            raise RobotFault(f"the cameras show no {site.skill}'s {name} near the hint", Reason.UNCLEAR_HINT)
        path = context.store.views.save_question(_numbered(picture, meant))
        doubt = f"the hint could mean any of {len(meant)} {name}s" if meant[1:] else f"the hint is not on a {name}"
        if context.pointer is None:
            raise RobotFault(f"{doubt} (see {path}), and there is nobody to ask", Reason.UNCLEAR_HINT)
        self.feedback_message = f"{doubt}; asking"
        for number, part in enumerate(meant, 1):
            place = stance.to_base((0.0, part.y, part.z))
            await context.robot.look_at(place)
            question = f"Is {site.name} the {name} numbered {number} in {path}, {_among(part, meant)}?"
            if await context.pointer.means(site, place, question):
                return part
        raise RobotFault(f"none of the {name}s in {path} is {site.name}", Reason.UNCLEAR_HINT)


class SightFingertip(SiteJobLeaf[Site]):
    """Before a site's first trial, sees where the fingertips really go, and so cancels the hand-eye error."""

    title = "Sight fingertip"
    reads = (SITE, STANCE)
    writes = (SITE,)

    def update(self) -> Status:
        site = self.read(SITE)
        is_due = self.context.skills[site.skill].sights_fingertip and not self.history().trials
        return super().update() if is_due else self.succeed("it is not due")

    def start(self) -> Job[Site]:
        return Routine(self._sight(self.read(SITE)))

    def finish(self, result: Site) -> Status:
        self.write(SITE, result)
        return self.succeed(
            "the hand lands {:+.0f} mm left and {:+.0f} mm up".format(*np.multiply(result.hand_error, 1e3))
        )

    async def _sight(self, site: Site) -> Site:
        site = replace(site, hand_error=(0.0, 0.0))
        site = replace(site, hand_error=await self.context.hand(site, self.read(STANCE)).sight())
        self.context.store.update_site(site)
        return site


def _among(part: Part, parts: Sequence[Part]) -> str:
    row = sorted((other for other in parts if part.gaps_to(other.y, other.z)[1] == 0), key=lambda other: -other.y)
    return f"at which the robot now looks (number {row.index(part) + 1} from the left of {len(row)} in its row)"


def _numbered(picture: Picture, parts: Sequence[Part]) -> np.ndarray:
    pixels = cv2.normalize(picture.pixels, picture.pixels.copy(), 0, 255, cv2.NORM_MINMAX)
    for number, part in enumerate(parts, 1):
        corners = np.add((0, part.y, part.z), np.outer((1, -1), (0, part.width / 2, part.height / 2)))
        top_left, bottom_right = picture.project(corners).round().astype(int).tolist()
        cv2.rectangle(pixels, top_left, bottom_right, (255, 40, 40), 3)
        cv2.putText(pixels, str(number), (top_left[0], top_left[1] - 12), cv2.FONT_HERSHEY_SIMPLEX, 2, (255, 40, 40), 5)
    return pixels
