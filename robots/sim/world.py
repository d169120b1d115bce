"""The simulator's truth. Only the simulated robot, the simulated person, tests and benchmarks may read it."""

import math
from collections.abc import Sequence

import cv2
import mujoco
import numpy as np

from ...perception.geometry import Pose2D
from ...perception.occupancy import OccupancyMap
from ...robot_config.errors import BadInput
from ...robot_config.room import Room
from .item_model import ITEM, add_item
from .items import Item
from .mjcf import build_room
from .pr2_model import BASE, pr2_spec
from .scenery import Scenery

_MAP_RESOLUTION = 0.05
_FLOOR, _ROBOT_HEIGHT = 0.01, 1.6
_DRAWN_GROUPS = 3
"""As in MuJoCo's own viewer. Models keep their collision shapes in the groups after these."""


class World:
    """The physics of a room with a PR2 in it, and what rays can hit there."""

    def __init__(self, room: Room, side: str = "l") -> None:
        self.room, self.side = room, side
        self._spec = pr2_spec(side)
        self.item: Item | None = None
        try:
            self.mechanisms = {mechanism.name: mechanism for mechanism in build_room(self._spec, room)}
            self.model = self._spec.compile()
        except ValueError as error:
            # Such as a mechanism with the name of one of the robot's joints.
            raise BadInput(f"the room cannot be built: {' '.join(str(error).split())}") from error
        self.data = mujoco.MjData(self.model)
        self._sort_geoms()
        self.floor_map = OccupancyMap.load(room.map) if room.map else self._draw_map()
        for mechanism in self.mechanisms.values():
            self.set_state(mechanism.name, mechanism.initial)
        self.dead_lamps: set[str] = set()
        self._switched_on: dict[str, float] = dict.fromkeys(self._lamps_fed(), -math.inf)
        self.laser_spot: np.ndarray | None = None
        self.base = Pose2D(room.start[0], room.start[1], math.radians(room.start[2]))

    @property
    def base(self) -> Pose2D:
        """Where the base really is."""
        return self._base

    @base.setter
    def base(self, pose: Pose2D) -> None:
        self._base = pose
        index = self.model.body("base_footprint").mocapid[0]
        self.data.mocap_pos[index] = pose.x, pose.y, 0
        self.data.mocap_quat[index] = math.cos(pose.yaw / 2), 0, 0, math.sin(pose.yaw / 2)

    def state(self, name: str) -> str | None:
        """`on`, `off`, `open` or `close`; None for a drawer that is ajar."""
        position = self.data.joint(name).qpos[0]
        spans = self.mechanisms[name].spans
        return next((state for state, (low, high) in spans.items() if low <= position <= high), None)

    def states(self) -> dict[str, str | None]:
        return {name: self.state(name) for name in self.mechanisms}

    def lit_lamps(self) -> dict[str, bool]:
        """Whether each lamp that some mechanism works is lit. Every mechanism that is `on` or `open` turns it over."""
        lit: dict[str, bool] = {}
        for name, mounted in self.room.mechanisms.items():
            if name in self.mechanisms and (isinstance(mounted.lamp, str) or "on" in self.mechanisms[name].spans):
                lamp, _ = self.room.lamp_of(name)
                lit[lamp] = lit.get(lamp, False) != (self.state(name) in ("on", "open"))
        dead = {self.room.lamp_of(name)[0] for name in self.dead_lamps}
        return {lamp: is_lit and lamp not in dead for lamp, is_lit in lit.items()}

    def shining_lamps(self, time: float) -> dict[str, bool]:
        """The same, less those that are still warming up. Each begins to when this first finds it switched on."""
        self._switched_on = {lamp: self._switched_on.get(lamp, time) for lamp in self._lamps_fed()}
        warm = {lamp for lamp, since in self._switched_on.items() if time - since >= self.room.lamp_seconds}
        return {lamp: lamp in warm for lamp in self.lit_lamps()}

    def flip(self, name: str) -> None:
        """A person works the mechanism. One that is between its states, they put back as the room began."""
        mechanism, state = self.mechanisms[name], self.state(name)
        self.set_state(name, next(other for other in mechanism.rests if other != state) if state else mechanism.initial)

    def set_state(self, name: str, state: str) -> None:
        """What a person would do by hand."""
        joint = self.data.joint(name)
        joint.qpos[0], joint.qvel[0] = self.mechanisms[name].rests[state], 0

    def put(self, item: Item, pose: np.ndarray) -> None:
        """Brings an item in, in place of any other: a position and a quaternion. It makes new models and data."""
        if self.item:
            self._spec.delete(self._spec.body(ITEM))
        add_item(self._spec, item)
        old, self.item = self.model, item
        self.model, self.data = self._spec.recompile(self.model, self.data)
        self._sort_geoms()
        # A camera may have been moved since the model was described.
        self.model.site_pos[:], self.model.site_quat[:] = old.site_pos, old.site_quat
        self.item_pose()[:] = pose
        mujoco.mj_forward(self.model, self.data)

    def item_pose(self) -> np.ndarray:
        return self.data.joint(ITEM).qpos

    def contact_force(self) -> np.ndarray:
        """Newtons with which the arm pushes on the room, in the room's frame."""
        mujoco.mj_rnePostConstraint(self.model, self.data)
        on_robot = self.model.body_rootid == self.model.body("base_footprint").id
        return -self.data.cfrc_ext[on_robot, 3:].sum(axis=0)

    def frame(self, site: str) -> np.ndarray:
        """The pose in the room of a frame on the robot."""
        mujoco.mj_kinematics(self.model, self.data)
        pose = np.eye(4)
        pose[:3, :3], pose[:3, 3] = self.data.site(site).xmat.reshape(3, 3), self.data.site(site).xpos
        return pose

    def base_touches_room(self) -> bool:
        """Whether the base stands in a wall or in furniture, such as an open drawer."""
        mujoco.mj_kinematics(self.model, self.data)
        return self._touches_room([self.model.geom(BASE).id])

    def arm_touches_room(self) -> bool:
        """For a motion whose physics is not simulated."""
        mujoco.mj_kinematics(self.model, self.data)
        return self._touches_room(self._arm)

    def _touches_room(self, geoms: Sequence[int]) -> bool:
        model, data, solid = self.model, self.data, self._solid
        # Only the pairs that are near enough for their bounds to overlap are worth measuring.
        offsets = data.geom_xpos[geoms][:, None] - data.geom_xpos[solid]
        local = np.einsum("gsi,sij->gsj", offsets, data.geom_xmat[solid].reshape(-1, 3, 3)) - model.geom_aabb[solid, :3]
        gaps = np.linalg.norm(np.maximum(np.abs(local) - model.geom_aabb[solid, 3:], 0), axis=2)
        near = np.argwhere(gaps < model.geom_rbound[geoms][:, None])
        return any(mujoco.mj_geomDistance(model, data, geoms[own], solid[other], 0.01, None) < 0 for own, other in near)

    def _lamps_fed(self) -> list[str]:
        return [lamp for lamp, is_lit in self.lit_lamps().items() if is_lit]

    def _sort_geoms(self) -> None:
        """Of the robot, only the working arm is drawn."""
        model = self.model
        of_room = model.body_rootid[model.geom_bodyid] != model.body("base_footprint").id
        alpha = model.geom_rgba[:, 3].copy()
        alpha[model.geom_matid >= 0] = model.mat_rgba[model.geom_matid[model.geom_matid >= 0], 3]
        self._drawn = np.flatnonzero(of_room & (model.geom_group < _DRAWN_GROUPS) & (alpha > 0)).tolist()
        self._solid = np.flatnonzero(of_room & (model.geom_conaffinity & 1 > 0)).tolist()
        self._arm = np.flatnonzero(~of_room & (np.arange(model.ngeom) != model.geom(BASE).id)).tolist()
        self.scenery = Scenery(model, self.data, self._drawn + self._arm)

    def _draw_map(self) -> OccupancyMap:
        """Marks every cell over which something stands lower than the robot's head, with the drawers shut."""
        furniture = Scenery(self.model, self.data, self._drawn)
        furniture.update()
        triangles = np.concatenate(furniture.corners())
        heights = triangles[..., 2]
        in_the_way = triangles[(heights.max(axis=1) > _FLOOR) & (heights.min(axis=1) < _ROBOT_HEIGHT), :, :2]
        columns, rows = np.ceil(np.array(self.room.size) / _MAP_RESOLUTION).astype(int)
        free = np.ones((rows, columns), np.uint8)
        # A wall lies on the border of two cells, and takes both.
        for nudge in (-1e-4, 1e-4):
            for corners in np.floor(in_the_way / _MAP_RESOLUTION + nudge).astype(np.int32):
                cv2.fillConvexPoly(free, corners, 0)
        return OccupancyMap(free.view(bool), _MAP_RESOLUTION, Pose2D(0.0, 0.0, 0.0))
