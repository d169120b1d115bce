"""Leaves that look at the mechanism."""

from itertools import product

import numpy as np
from py_trees.common import Status

from ...learning.history import Sighting
from ...perception.clouds import thin
from ...perception.geometry import transform
from ...perception.view import Picture, Scan, View
from ...robots.jobs import Job, Reason, RobotFault, Routine, completion
from ..skills.senses import take_scans
from .context import CAPTURE, PERCEPT, SIGHTING, SITE, STANCE, Capture, SiteJobLeaf, SiteLeaf

_MIN_POINTS = 50


class CapturePointCloud(SiteJobLeaf[Capture]):
    """Takes the cloud, and the part of the colour image that the touch volume's windows need, and stores both."""

    title = "Capture point cloud"
    reads = (SITE, STANCE)
    writes = (CAPTURE,)
    uses = "look_at", "scan", "colour_camera", "photograph"

    def start(self) -> Job[Capture]:
        return Routine(self._capture())

    async def _capture(self) -> Capture:
        context, stance, volume = self.context, self.read(STANCE), self.read(SITE).volume
        count = context.skills[self.read(SITE).skill].scans(stance)
        scans = await take_scans(context.robot, stance.to_base(volume.centre), count)
        camera, pose = context.robot.colour_camera()
        # The square in which the volume meets the surface, and the furthest that an open drawer can stand out.
        extremes = [(-0.8, 0, -0.6), (-0.8, 0, 0.6), *product([0], (-1, 1), (-1, 1))]
        outline = transform(np.linalg.inv(pose) @ stance.matrix, np.multiply(extremes, volume.radius))
        margin = max(context.config.learning.features.windows) // 2 + 8
        picture = await context.robot.photograph(camera.region_around(camera.project(outline), margin))
        return await completion(context.executor.submit(self._store, context.store.next_view_id(), picture, scans))

    def _store(self, view_id: int, picture: Picture, scans: list[Scan]) -> Capture:
        stance, radius = self.read(STANCE), self.read(SITE).volume.radius
        cloud = stance.to_site(np.vstack([scan.cloud() for scan in scans]))
        cloud = cloud.compress(np.maximum.reduce(np.abs(cloud.T.copy())) < radius + 0.1, axis=0)
        if len(cloud) < _MIN_POINTS:
            raise RobotFault("the cloud is empty around the site", Reason.EMPTY_CLOUD)
        thinned = thin(cloud, self.context.config.learning.features.cloud_spacing)
        view = View(picture.moved(np.linalg.inv(stance.matrix)), thinned, stance.parts, stance.drift)
        return Capture(view_id, self.context.store.views.save(view_id, view))


class ReadState(SiteLeaf):
    """Records the view with the mechanism's state, which is unknown if the skill and the learner disagree about it."""

    title = "Read state"
    reads = (SITE, PERCEPT)
    writes = (SIGHTING,)

    def update(self) -> Status:
        store, site, percept = self.context.store, self.read(SITE), self.read(PERCEPT)
        inferred = self.context.skills[site.skill].read_state(
            percept.view, percept.visit, store.history(site.name), store.state(site.name)
        )
        opinions = {inferred, percept.state} - {None}
        state = opinions.pop() if len(opinions) == 1 else None
        sighting = Sighting(percept.view_id, percept.visit, state, percept.view.brightness)
        store.record_sighting(sighting, self.context.robot.now())
        return self.publish(SIGHTING, sighting)
