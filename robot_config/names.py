"""The names that users give to sites, objects and words."""

import unicodedata
from collections.abc import Iterable

from .errors import BadInput, unknown_name

MAX_NAME_LENGTH = 64
MAX_ATTRIBUTES = 3
"""In one question."""


def check_site_name(site: str) -> None:
    if not (site.strip() == site and site.isprintable() and 0 < len(site) <= MAX_NAME_LENGTH):
        raise BadInput(f"a site's name is 1 to {MAX_NAME_LENGTH} printable characters, with no space at either end")


def canonical(name: str) -> str:
    """Names of objects or words that differ only in case or spacing are the same name."""
    return " ".join(unicodedata.normalize("NFKC", name).lower().split())


def known_names(kind: str, names: Iterable[str], known: list[str]) -> tuple[str, ...]:
    """The names as they are filed, each once. Where none are `known`, any name will do."""
    for name in (names := list(names)):
        if known and canonical(name) not in known:
            raise unknown_name(kind, name, known)
        if not (name.isprintable() and 0 < len(canonical(name)) <= MAX_NAME_LENGTH):
            raise BadInput(f"the {kind} {name!r} must be 1 to {MAX_NAME_LENGTH} printable characters")
    return tuple(dict.fromkeys(map(canonical, names)))
