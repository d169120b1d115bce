"""Every command's `--help`, in a user's words. Typer's own shows Python's types and ranges."""

from functools import partial
from pathlib import Path
from typing import Any

import typer
from typer.core import TyperArgument, TyperGroup, TyperOption

_PLACEHOLDERS = {int: "N", float: "NUMBER", Path: "PATH"}


class PlainHelpGroup(TyperGroup):
    """The group at the top. Typer would need a class named at each command, so this one passes its help down."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        _use_plain_help(self)


def _use_plain_help(command: Any) -> None:
    command.format_help = partial(_write_help, command)
    for subcommand in _subcommands(command).values():
        _use_plain_help(subcommand)


def _subcommands(command: Any) -> dict[str, Any]:
    return dict(command.commands) if isinstance(command, TyperGroup) else {}


def _write_help(command: Any, context: typer.Context, page: Any) -> None:
    parameters = [parameter for parameter in command.get_params(context) if not parameter.hidden]
    arguments = [parameter for parameter in parameters if isinstance(parameter, TyperArgument)]
    options = [parameter for parameter in parameters if isinstance(parameter, TyperOption)]
    subcommands = _subcommands(command)
    words = [*map(_usage, arguments), *(_term(option) for option in options if option.required)]
    page.write_usage(context.command_path, " ".join([*words, *["COMMAND"] * bool(subcommands), "[OPTIONS]"]))
    command.format_help_text(context, page)
    sections = {
        "Commands": [(name, (each.help or "").partition("\n\n")[0]) for name, each in subcommands.items()],
        "Arguments": [(_name(argument), _meaning(argument)) for argument in arguments if _meaning(argument)],
        "Options": [(_term(option), _meaning(option)) for option in options],
    }
    for heading, rows in sections.items():
        if rows:
            with page.section(heading):
                page.write_dl(rows, col_max=22)


def _name(argument: TyperArgument) -> str:
    return (argument.metavar or argument.name).upper().strip("[].")


def _usage(argument: TyperArgument) -> str:
    name = _name(argument) + "..." * (argument.nargs == -1)
    return name if argument.required else f"[{name}]"


def _term(option: TyperOption) -> str:
    names = ", ".join([*option.opts, *option.secondary_opts])
    if option.is_flag:
        return names
    return f"{names} {option.metavar or _PLACEHOLDERS.get(option.type_descriptor.item_type, option.name.upper())}"


def _meaning(parameter: TyperArgument | TyperOption) -> str:
    sentences = [parameter.help or ""]
    if choices := parameter.type_descriptor.choices:
        sentences.append(f"One of {', '.join(map(str, choices))}.")
    if parameter.min is not None and parameter.max is not None:
        sentences.append(f"From {parameter.min} to {parameter.max}.")
    if default := _default(parameter):
        sentences.append(f"By default, {default}.")
    return " ".join(sentences).strip()


def _default(parameter: TyperArgument | TyperOption) -> str:
    """Nothing for a flag that is off, which goes without saying."""
    value = parameter.default
    if value is None or value is False:
        return ""
    text = "on" if value is True else f"{value:g}" if isinstance(value, float) else str(value)
    return f"${parameter.envvar}, or else {text}" if parameter.envvar else text
