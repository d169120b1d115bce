"""Settings of a PR2 that is driven over ROS."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, NonNegativeFloat, PositiveFloat, model_validator

from .files import Section
from .robot import Force, Speed

Side = Literal["l", "r"]
Name = Annotated[str, Field(pattern=r"^/?[A-Za-z][\w/]*$")]
Frame = Annotated[str, Field(pattern=r"^[^/\s{}][^\s{}]*$")]
Vector = tuple[float, float, float]


class Names(Section):
    move_base: Name
    base_command: Name
    base_scan: Name
    map: Name
    head_trajectory: Name
    torso: Name
    gripper: Name
    left_trajectory: Name
    right_trajectory: Name
    joint_controller: Name
    compliant_controller: Name
    switch_controller: Name
    list_controllers: Name
    guard: Name
    joint_states: Name
    pressure: Name
    accelerometer: Name
    power: Name
    motors_halted: Name
    network_cable: Name
    description: Name
    """The parameter that holds the robot's URDF."""
    clicked_point: Name

    @model_validator(mode="before")
    @classmethod
    def _upgrade(cls, content: Any) -> Any:
        """Files for 0.1.0 may name a Cartesian controller, and the head's pointing action. Neither is used now."""
        if not isinstance(content, dict):
            return content
        upgraded = {key: name for key, name in content.items() if key not in ("cartesian_controller", "head")}
        if isinstance(head := content.get("head"), str):
            controller, slash, _ = head.rpartition("/")
            upgraded["head_trajectory"] = f"{controller}{slash}joint_trajectory_action"
        return upgraded


class Microphone(Section):
    topic: Name
    """Raw 16-bit little-endian samples, as audio_capture gives with `format:=wave`."""
    rate: Annotated[int, Field(ge=1000, le=192_000)] = 16_000
    channels: Annotated[int, Field(ge=1, le=16)] = 1
    """Only the first is used."""


class FramesConfig(Section):
    map: Frame
    odometry: Frame
    base: Frame
    torso: Frame
    tool: Frame


class GuardLimits(Section):
    reach_low: Vector
    reach_high: Vector
    max_speed: Speed
    max_force: Force
    heartbeat_seconds: Annotated[float, Field(ge=0.1, le=10)]


class BaseConfig(Section):
    max_speed: Speed
    max_turn_speed: Annotated[float, Field(gt=0, le=1)]
    max_shift: PositiveFloat
    tolerance: PositiveFloat
    tolerance_degrees: PositiveFloat
    half_width: PositiveFloat
    margin: PositiveFloat


class ArmsConfig(Section):
    poses: dict[Annotated[str, Field(pattern="^[lr]_")], Annotated[list[float], Field(min_length=7, max_length=7)]]
    """The first letter of a pose's name says which arm takes it."""
    tuck: Annotated[list[str], Field(min_length=1)]
    untuck: dict[Side, Annotated[list[str], Field(min_length=1)]]
    waypoint_seconds: Annotated[float, Field(ge=1.5)]

    @model_validator(mode="after")
    def _check_routes(self) -> Self:
        for route in (self.tuck, *self.untuck.values()):
            if unknown := set(route) - self.poses.keys():
                raise ValueError(f"a route goes through {min(unknown)}, which is not among the poses")
        return self


class CameraConfig(Section):
    frame: Frame
    image: Name
    """A topic, or the service of a polled camera."""
    polled: bool
    info: Name
    driver: Name | None
    """The node whose dynamic parameter `exposure` can be set, if there is one."""
    manual: dict[str, bool | int | float | str] = Field(default_factory=dict)
    """The parameters of that node which make brightness depend on the exposure alone."""
    max_exposure: PositiveFloat
    settle_seconds: NonNegativeFloat
    """How much later than the request a frame must be stamped."""


class CloudConfig(Section):
    frame: Frame
    points: Name
    projector: Name | None
    """The node that switches the texture projector, if the cloud needs it."""
    settle_seconds: NonNegativeFloat


class CamerasConfig(Section):
    colour: CameraConfig
    light: CameraConfig | None
    cloud: CloudConfig

    @model_validator(mode="after")
    def _check_drivers(self) -> Self:
        if not (self.light or self.colour).driver:
            raise ValueError("lights are judged at fixed exposures, so `light` or else `colour` needs a driver")
        if any(camera and camera.polled and not camera.driver for camera in (self.colour, self.light)):
            raise ValueError("a polled camera needs a driver")
        return self


class Pr2Config(Section):
    side: Side
    charging_pose: Vector | None
    liveness_seconds: PositiveFloat
    grip_effort: Annotated[float, Field(gt=0, le=100)]
    microphone: Microphone | None
    names: Names
    frames: FramesConfig
    guard: GuardLimits
    base: BaseConfig
    arms: ArmsConfig
    cameras: CamerasConfig

    @property
    def mirror(self) -> int:
        """Places are given for the left arm. This factor on their y suits them to the working arm."""
        return 1 if self.side == "l" else -1

    @model_validator(mode="before")
    @classmethod
    def _fill_in_side(cls, content: Any) -> Any:
        if not isinstance(content, dict) or content.get("side") not in ("l", "r"):
            return content
        filled = {
            section: {key: str(name).replace("{side}", content["side"]) for key, name in content[section].items()}
            for section in ("names", "frames")
            if isinstance(content.get(section), dict)
        }
        return content | filled
