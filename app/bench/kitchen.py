"""`etude bench kitchen`: finding one handle among identical ones in real RGB-D frames. Nothing is pulled."""

from pathlib import Path

import numpy as np
from scipy.spatial.transform import Rotation

from ...perception.geometry import Point, transform
from ...robot_config.config import Config
from ...robot_config.errors import BadInput
from ...robots.recorded.frames import Frame, load_frames
from .offline import Recorded, learn_and_try, recorded_skill, score, with_registration

# The nearest handle of 7-Scenes' RedKitchen, model-labelled once in frame 150, in the recording's world frame.
_HANDLE_ENDS = np.array([(-1.8207, -0.0006, 1.4730), (-1.8373, -0.0762, 1.6256)])
_INTO_DOOR, _UP = np.array([-0.9930, -0.0182, -0.1170]), np.array([0.0681, -0.9081, -0.4131])
_HANDLE_STANDOFF = 0.03
_GRASPABLE = (0.07, 0.02)
"""Half the width and height in which a grasp would close on the bar."""
_RADIUS = 0.25


def bench_kitchen(folder: Path, learner: str, seeds: range, config: Config) -> dict[str, float]:
    """Leaves each frame that shows the handle out in turn. Each seed draws new errors for the poses."""
    to_handle = _handle_frame()
    frames = [frame for frame in load_frames(folder) if frame.picture.shows(_HANDLE_ENDS).all()]
    if len(frames) < 2:
        raise BadInput(f"{folder} is not the RedKitchen recording: fewer than two frames show the marked handle")
    errors = config.simulator.errors
    config = with_registration(config, drift=(0.06, 0.06))

    def recorded(frame: Frame, error: np.ndarray) -> Recorded:
        def works(point: Point) -> bool:
            return bool((np.abs(transform(np.linalg.inv(error), point)[1:]) <= _GRASPABLE).all())

        return Recorded(frame.view(error @ to_handle, _RADIUS + 0.1, config.learning.features.cloud_spacing), works)

    def mislocated(frame: Frame, rng: np.random.Generator) -> Recorded:
        """The camera's pose is off by the simulator's localisation error, along and about every axis."""
        camera, error = transform(to_handle, frame.picture.pose[:3, 3]), np.eye(4)
        error[:3, :3] = Rotation.from_rotvec(rng.normal(0, errors.localisation_degrees, 3), degrees=True).as_matrix()
        error[:3, 3] = camera - error[:3, :3] @ camera + rng.normal(0, errors.localisation, 3)
        return recorded(frame, error)

    skill, results = recorded_skill(config, _RADIUS, config.skills.drawer.actions["open"].expected_size), []
    for seed in seeds:
        for index, held_out in enumerate(frames):
            rng = np.random.default_rng([seed, index])
            # Drawn first, so that every learner is tested on the same errors.
            test = mislocated(held_out, rng)
            taught, *others = (frames[other] for other in rng.permutation(len(frames)) if other != index)
            hint_error = np.eye(4)
            hint_error[1:3, 3] = rng.normal(0, errors.hint, 2)
            practised = (mislocated(frame, rng) for frame in (*others, taught))
            results.append(learn_and_try(learner, config, skill, recorded(taught, hint_error), practised, test))
    return score(results)


def _handle_frame() -> np.ndarray:
    """From the recording's world to the handle's site frame."""
    left = np.cross(_UP, _INTO_DOOR)
    pose = np.eye(4)
    pose[:3, :3] = Rotation.from_matrix(np.column_stack([_INTO_DOOR, left, _UP])).as_matrix()
    pose[:3, 3] = _HANDLE_ENDS.mean(axis=0) + _HANDLE_STANDOFF * _INTO_DOOR
    return np.linalg.inv(pose)
