"""Pages are built as elements, so that names and notes can only ever be text."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from pathlib import Path
from xml.etree.ElementTree import Element, tostring

from ..display.embedding import data_url


def document(title: str, workspace: Path, *content: Element) -> str:
    """A page is passed on and printed, so it says which workspace it shows, and as of when."""
    workspace = workspace.resolve()
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("title", f"Étude, {workspace.name}: {title.lower()}"),
        tag("style", Path(__file__).with_name("report.css").read_text(encoding="utf-8")),
    )
    now = datetime.now().astimezone()
    origin = tag("p", "Workspace ", tag("b", workspace.name), f" in {workspace.parent}, on {now:%Y-%m-%d at %H:%M %Z}")
    body = tag("body", tag("header", tag("h1", title), origin), *content)
    return "<!doctype html>\n" + tostring(tag("html", head, body, lang="en"), encoding="unicode", method="html")


def figure(picture: bytes, description: str, *caption: Element | str) -> Element:
    return tag("figure", tag("img", src=data_url(picture, "image/jpeg"), alt=description), tag("figcaption", *caption))


def no_figure(why: str, *caption: Element | str) -> Element:
    return tag("figure", tag("p.blank", why), tag("figcaption", *caption))


def table(headings: Sequence[str], rows: Iterable[Sequence[Element | str]]) -> Element:
    element = tag("table", tag("tr", *(tag("th", heading) for heading in headings)))
    for row in rows:
        # A phone has no room for the headings, so each cell carries its own.
        cells = zip(headings, row, strict=True)
        element.append(tag("tr", *(tag("td", cell, **{"data-heading": heading}) for heading, cell in cells)))
    return element


def tag(selector: str, /, *content: Element | str, **attributes: str) -> Element:
    """`selector` is the element's name, with any classes after dots."""
    name, *classes = selector.split(".")
    element = Element(name, attributes | ({"class": " ".join(classes)} if classes else {}))
    for part in content:
        if not isinstance(part, str):
            element.append(part)
        elif len(element):
            element[-1].tail = (element[-1].tail or "") + part
        else:
            element.text = (element.text or "") + part
    return element
