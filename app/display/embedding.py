"""Puts files inside a page, so that it needs nothing beside it."""

from base64 import b64encode


def data_url(content: bytes, media_type: str) -> str:
    return f"data:{media_type};base64,{b64encode(content).decode()}"
