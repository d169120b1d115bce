"""The simulator's truth. Only the simulated robot, the simulated person, tests and benchmarks may read it."""

import math

import mujoco
import numpy as np

from ...perception.geometry import Pose2D, transform
from ...perception.occupancy import OccupancyMap
from ...robot_config.errors import BadInput
from ...robot_config.room import Room
from .item_model import ITEM, add_item
from .items import Item
from .mjcf import build_room
from .pr2_model import pr2_spec

_MAP_RESOLUTION = 0.05
_ROBOT_HEIGHT = 1.6


class World:
    """The physics of a room with a PR2 in it, and a lighter copy of the room alone for casting rays."""

    def __init__(self, room: Room, side: str = "l") -> None:
        self.room, self.side = room, side
        self._specs = spec, scenery = pr2_spec(side), mujoco.MjSpec()
        self.item: Item | None = None
        try:
            self.mechanisms = {mechanism.name: mechanism for mechanism in build_room(spec, room)}
            build_room(scenery, room)
            self.model, self.scenery = spec.compile(), scenery.compile()
        except ValueError as error:
            # Such as a mechanism with the name of one of the robot's joints.
            raise BadInput(f"the room cannot be built: {' '.join(str(error).split())}") from error
        self.data, self._scenery_data = mujoco.MjData(self.model), mujoco.MjData(self.scenery)
        self._joints = [
            self.model.joint(self.scenery.joint(index).name).qposadr[0] for index in range(self.scenery.njnt)
        ]
        self.floor_map = OccupancyMap.load(room.map) if room.map else self._draw_map()
        for mechanism in self.mechanisms.values():
            self.set_state(mechanism.name, mechanism.initial)
        self.dead_lamps: set[str] = set()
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
        for spec, physical in zip(self._specs, (True, False), strict=True):
            if self.item:
                spec.delete(spec.body(ITEM))
            add_item(spec, item, physical)
        old, self.item = self.model, item
        self.model, self.data = self._specs[0].recompile(self.model, self.data)
        self.scenery, self._scenery_data = self._specs[1].recompile(self.scenery, self._scenery_data)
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

    def pose_scenery(self) -> mujoco.MjData:
        """Brings the copy for rays up to date."""
        self._scenery_data.qpos[:] = self.data.qpos[self._joints]
        if self.item:
            self._scenery_data.mocap_pos[0], self._scenery_data.mocap_quat[0] = np.split(self.item_pose(), [3])
        mujoco.mj_kinematics(self.scenery, self._scenery_data)
        mujoco.mj_comPos(self.scenery, self._scenery_data)
        return self._scenery_data

    def cast(
        self, origin: np.ndarray, directions: np.ndarray, normals: np.ndarray | None = None
    ) -> tuple[np.ndarray, np.ndarray]:
        """For each ray, the geom that it hits (-1 for none) and how many of its own lengths away. Fills `normals`."""
        count = len(directions)
        geoms, distances = np.empty(count, np.int32), np.empty(count)
        flat = np.ascontiguousarray(directions, float).ravel()
        out = None if normals is None else normals.ravel()
        self.scenery.geom_group[:] = self._beside_rays(origin, directions)
        model, data, in_the_way = self.scenery, self._scenery_data, np.array([1, 0, 0, 0, 0, 0], np.uint8)
        mujoco.mj_multiRay(
            model, data, origin.astype(float), flat, in_the_way, True, -1, geoms, distances, out, count, 20
        )
        return geoms, distances

    def _beside_rays(self, origin: np.ndarray, directions: np.ndarray) -> np.ndarray | bool:
        """Which geoms lie wholly outside the pyramid that holds the rays. Skipping them trebles the speed."""
        ahead = directions[:: len(directions) // 16 + 1].sum(axis=0)
        # The first right singular vector is the axis itself, and the other two complete a frame.
        _, across, up = np.linalg.svd(ahead[None])[2]
        depths, *offsets = np.array([ahead, across, up], directions.dtype) @ directions.T
        if depths.min() <= 0:
            return False
        outward = []
        for axis, slopes in zip((across, up), offsets / depths, strict=True):
            outward += [axis - slopes.max() * ahead, slopes.min() * ahead - axis]
        turned = np.array(outward) @ self._scenery_data.geom_xmat.reshape(-1, 3, 3)
        centres, halves = self.scenery.geom_aabb[:, None, :3], self.scenery.geom_aabb[:, None, 3:]
        nearest = (turned * centres - np.abs(turned) * halves).sum(axis=2)
        return ((self._scenery_data.geom_xpos - origin) @ np.transpose(outward) + nearest > 1e-4).any(axis=1)

    def _draw_map(self) -> OccupancyMap:
        """Marks every cell over which a box stands lower than the robot's head, with the drawers shut."""
        data = self.pose_scenery()
        columns, rows = (np.ceil(np.array(self.room.size) / _MAP_RESOLUTION)).astype(int)
        centres = (np.indices((rows, columns))[::-1].reshape(2, -1).T + 0.5) * _MAP_RESOLUTION
        free = np.ones(rows * columns, bool)
        for geom in np.flatnonzero(self.scenery.geom_type == mujoco.mjtGeom.mjGEOM_BOX):
            half, (x, y, z) = self.scenery.geom_size[geom], data.geom_xpos[geom]
            if z + half[2] > 0.01 and z - half[2] < _ROBOT_HEIGHT:
                box = Pose2D(x, y, math.atan2(data.geom_xmat[geom][3], data.geom_xmat[geom][0]))
                local = transform(box.inverse().matrix(), np.pad(centres, ((0, 0), (0, 1))))[:, :2]
                free &= (np.abs(local) > half[:2] + _MAP_RESOLUTION / 2).any(axis=1)
        return OccupancyMap(free.reshape(rows, columns), _MAP_RESOLUTION, Pose2D(0.0, 0.0, 0.0))
