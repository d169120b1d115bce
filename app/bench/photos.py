"""`etude bench photos`: finding the plate in real photographs. Nothing is pressed."""

from functools import partial
from pathlib import Path

from ...robot_config.config import Config
from ...robots.recorded.photos import Photo, load_photos
from .offline import Recorded, learn_and_try, recorded_skill, score, with_registration

_RADIUS, _EXPECTED_SIZE = 0.15, (0.015, 0.015)


def bench_photos(folder: Path, learner: str, config: Config) -> dict[str, float]:
    """Leaves each photograph out in turn: teaches on the next, practises on the rest, and acts on it."""
    photos = load_photos(folder)
    config = with_registration(config, drift=(0.1, 0.1), max_turn_degrees=56, max_scale=2)

    def recorded(photo: Photo, hinted: bool = False) -> Recorded:
        view = photo.view(photo.plates[0, :2] if hinted else None, config.learning.features.cloud_spacing)
        return Recorded(view, partial(photo.is_on_plate, view))

    skill, results = recorded_skill(config, _RADIUS, _EXPECTED_SIZE), []
    for index, held_out in enumerate(photos):
        taught, *others = photos[index + 1 :] + photos[:index]
        practised = map(recorded, (*others, taught))
        results.append(learn_and_try(learner, config, skill, recorded(taught, True), practised, recorded(held_out)))
    return score(results)
