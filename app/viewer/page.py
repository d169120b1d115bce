"""Assembles the page from its parts in static/."""

import gzip
import json
from base64 import b64encode
from html import escape
from pathlib import Path
from string import Template

from ...trees.snapshots.recording import RecordedRun, Track, read_lines
from ..display.embedding import data_url
from .images import decision_image, map_image
from .listing import listed

MAX_PICTURES = 1500
"""A file holds the pictures of its run's latest decisions, up to this many."""
_PANELS = ("heading", "tree", "timeline", "camera", "map", "belief", "blackboard")
_SCRIPTS = ("dom", "run", "sources", "address", "picture", *_PANELS, "viewer", "controls", "main")


def live_page() -> str:
    """The page that asks its own server for the run."""
    return _page(None)


def standalone_page(recording: RecordedRun, track: Track = iter) -> str:
    folder = recording.folder
    images = {"map": (map_image(folder), "image/png")}
    for decision in track(recording.of_type("decision")[-MAX_PICTURES:]):
        images[str(decision.get("number"))] = decision_image(folder, decision), "image/jpeg"
    stream = b64encode(gzip.compress(read_lines(folder), compresslevel=3)).decode()
    elements = [
        f'<script type="text/plain" id="image-{escape(name)}">{data_url(image, media_type)}</script>'
        for name, (image, media_type) in images.items()
        if image
    ]
    return _page({"workspace": folder.workspace.name, "listed": listed(folder), "stream": stream}, "\n".join(elements))


def _page(embedded: dict[str, object] | None, images: str = "") -> str:
    def part(name: str) -> str:
        return (Path(__file__).parent / "static" / name).read_text(encoding="utf-8")

    return Template(part("page.html")).substitute(
        style=part("page.css"),
        script="\n".join(part(f"{name}.js") for name in _SCRIPTS),
        images=images,
        # No text may end the script element that holds it.
        embedded=json.dumps(embedded).replace("<", "\\u003c"),
    )
