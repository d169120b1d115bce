"""Pages are built as elements, so that names and notes can only ever be text."""

from pathlib import Path
from xml.etree.ElementTree import Element, tostring

from ..display.embedding import data_url


def document(title: str, *content: Element) -> str:
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("title", f"Étude: {title.lower()}"),
        tag("style", Path(__file__).with_name("report.css").read_text(encoding="utf-8")),
    )
    body = tag("body", tag("h1", title), *content)
    return "<!doctype html>\n" + tostring(tag("html", head, body, lang="en"), encoding="unicode", method="html")


def figure(picture: bytes, description: str, caption: str) -> Element:
    return tag("figure", tag("img", src=data_url(picture, "image/jpeg"), alt=description), tag("figcaption", caption))


def tag(name: str, /, *content: Element | str, **attributes: str) -> Element:
    element = Element(name, attributes)
    element.text = "".join(part for part in content if isinstance(part, str))
    element.extend(part for part in content if not isinstance(part, str))
    return element
