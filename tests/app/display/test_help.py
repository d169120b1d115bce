import re

import pytest
from recordings import etude
from typer.main import get_command

from etude.app.cli import app


def every_command(command, *words):
    yield words
    for name, subcommand in getattr(command, "commands", {}).items():
        yield from every_command(subcommand, *words, name)


def help_of(*words):
    code, out, _ = etude(*words, "--help")
    assert code == 0
    return " ".join(out.split())


def test_no_help_shows_pythons_types_or_ranges():
    for words in every_command(get_command(app)):
        text = help_of(*words)
        assert text.startswith(" ".join(["Usage: etude", *words]))
        assert not re.search(r"[<>{}]|\d{7}|\b(None|True|False)\b", text), words


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("teach", "Usage: etude teach SITE --skill NAME [OPTIONS]"),
        ("trials", "[SITES...]"),
        ("trials", "--success ID Overrule"),
        ("status", "By default, $ETUDE_WORKSPACE, or else etude-workspace."),
        ("view", "--port N 0 takes any free one. From 0 to 65535. By default, 8765."),
        ("tree", "One of text, dot, svg. By default, text."),
    ],
)
def test_help_gives_what_to_type_with_its_choices_and_default(command, words):
    assert words in help_of(command)
