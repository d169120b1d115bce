"""Views on disk: a JPEG of the picture, and a NumPy archive of the cloud and the calibration."""

import json
import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from functools import lru_cache
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from ...perception.camera import Camera
from ...perception.geometry import Part
from ...perception.view import Picture, View

_JPEG_QUALITY = 92


class ViewFiles:
    """Needs no database, so a learner may load views from any thread."""

    def __init__(self, folder: Path, *, write: bool = False) -> None:
        self._folder, self._write = folder, write
        self.load = lru_cache(maxsize=4)(self._load)

    def picture_path(self, view_id: int) -> Path:
        return self._folder / f"{view_id:06d}.jpg"

    def save(self, view_id: int, view: View) -> View:
        """Returns the view as it was stored: learning from that one makes a later refit repeat this run exactly."""
        picture, archive = view.picture, BytesIO()
        placing = {"parts": [asdict(part) for part in view.parts], "drift": view.drift}
        details = json.dumps({"camera": asdict(picture.camera), "exposure": picture.exposure, **placing})
        np.savez(archive, cloud=view.cloud, pose=picture.pose, details=details)
        self._folder.mkdir(exist_ok=True)
        # A view that a kill left unrecorded may have had this number.
        self.delete(view_id)
        for path, content in zip(self._paths(view_id), (_jpeg(picture.pixels), archive.getvalue()), strict=True):
            with path.open("wb") as file:
                file.write(content)
                file.flush()
                # A committed trial must never outlive its view, even if the power fails.
                os.fsync(file.fileno())
        self.load.cache_clear()
        return self.load(view_id)

    def save_question(self, pixels: np.ndarray) -> Path:
        """A picture for a person to answer a question by. It takes the place of the last."""
        path = self._folder.with_name("question.jpg")
        path.write_bytes(_jpeg(pixels))
        return path

    def memo(self, view_id: int, question: str, work: Callable[[], Any]) -> Any:
        """The JSON value that `work` gives, kept beside the view. `question` must name all else that it depends on."""
        path = self._memo_path(view_id)
        key = sha256(question.encode()).hexdigest()[:16]
        answers = {}
        # Every answer can be worked out again, so a file that is missing or cut off is no loss.
        with suppress(OSError, ValueError):
            answers = json.loads(path.read_bytes())
        if key not in answers:
            answers[key] = work()
            if self._write:
                path.write_text(json.dumps(answers))
        return answers[key]

    def delete(self, view_id: int) -> None:
        for path in (*self._paths(view_id), self._memo_path(view_id)):
            path.unlink(missing_ok=True)

    def _memo_path(self, view_id: int) -> Path:
        return self.picture_path(view_id).with_suffix(".json")

    def _paths(self, view_id: int) -> tuple[Path, Path]:
        return self.picture_path(view_id), self.picture_path(view_id).with_suffix(".npz")

    def _load(self, view_id: int) -> View:
        picture_path, archive_path = self._paths(view_id)
        jpeg = np.fromfile(picture_path, np.uint8)
        pixels = cv2.imdecode(jpeg, cv2.IMREAD_COLOR_RGB) if jpeg.size else None
        if pixels is None:
            raise OSError(f"{picture_path} is damaged")
        with np.load(archive_path) as archive:
            details = json.loads(str(archive["details"]))
            camera = Camera(**details["camera"] | {"distortion": tuple(details["camera"]["distortion"])})
            picture = Picture(pixels, camera, archive["pose"], details["exposure"])
            parts = tuple(Part(**part) for part in details.get("parts", ()))
            return View(picture, archive["cloud"], parts, details.get("drift", 0.0))


def _jpeg(pixels: np.ndarray) -> bytes:
    _, jpeg = cv2.imencode(".jpg", cv2.cvtColor(pixels, cv2.COLOR_RGB2BGR), [cv2.IMWRITE_JPEG_QUALITY, _JPEG_QUALITY])
    return jpeg.tobytes()
