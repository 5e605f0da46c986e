"""Explains each kind of cyclopts error in a line or two: the cause, and what to type."""

from collections.abc import Sequence

from cyclopts import (
    App,
    Argument,
    CoercionError,
    CycloptsError,
    MissingArgumentError,
    RepeatArgumentError,
    UnknownCommandError,
    UnknownOptionError,
)
from cyclopts.utils import is_option_like

from oddtable.cli.options import HOW_TO_LIST
from oddtable.core.messages import _, all_of, any_of
from oddtable.core.terms import nearest_term, shorten, unknown_term


def explain(error: CycloptsError) -> str:
    assert error.app
    command = " ".join(["oddtable", *(error.command_chain or ())])
    left = error.unused_tokens or []
    if isinstance(error, UnknownCommandError):
        lines = _unknown_command(left[0], error.app, command)
    else:
        arguments = error.app.assemble_argument_collection(parse_docstring=True)
        lines = _wrong_arguments(error, arguments, command)
    return "\n".join(" ".join(line.split()) for line in lines)


def _unknown_command(typed: str, app: App, command: str) -> list[str]:
    names = [name for name in app if not is_option_like(name)]
    cause = (
        f"`{command}` needs a command first: {any_of(names)}."
        if is_option_like(typed)
        else unknown_term(typed, names, _("There is no command called “{typed}”."))
    )
    return [cause, f"`{command} --help` says what each command does."]


def _wrong_arguments(error: CycloptsError, arguments: Sequence[Argument], command: str) -> list[str]:
    left = error.unused_tokens or []
    match error:
        case UnknownOptionError(token=token):
            return _unknown_option(token.keyword or token.value, arguments, command)
        case RepeatArgumentError(token=token):
            return [f"{token.keyword} repeats an earlier option. Give each option only once."]
        case CoercionError(argument=Argument(name=flag)):  # Every other value is read by `read_value`.
            return [f"{flag} takes no value. Type it alone, or leave it out."]
        case MissingArgumentError(keyword=str(option)):
            return [
                f"{option} needs a value after it.",
                *(_describe(one) for one in arguments if option in one.names),
            ]
        case MissingArgumentError() if unknown := next(filter(is_option_like, left), None):
            return _unknown_option(unknown, arguments, command)
        case MissingArgumentError():
            return _missing(error.root_input_tokens or [], arguments, command)
    return _left_over(left, command)


def _left_over(words: Sequence[str], command: str) -> list[str]:
    numbers = all(word.replace(",", "").isdigit() for word in words)
    advice = HOW_TO_LIST if numbers else "Put quotes round a value that has spaces."
    return [
        f"`{command}` has no use for “{shorten(' '.join(words))}”. {advice}",
        f"`{command} --help` lists what it takes.",
    ]


def _unknown_option(typed: str, arguments: Sequence[Argument], command: str) -> list[str]:
    typed = shorten(typed.partition("=")[0])
    nearest = nearest_term(typed, [name for one in arguments for name in one.names if is_option_like(name)])
    advice = f"Did you mean {nearest}?" if nearest else f"`{command} --help` lists the options."
    return [f"There is no option called {typed}. {advice}"]


def _missing(words: Sequence[str], arguments: Sequence[Argument], command: str) -> list[str]:
    given = {word.partition("=")[0].replace("_", "-") for word in words}
    missing = [one for one in arguments if one.required and one.name not in given]
    advice = _describe(missing[0]) if len(missing) == 1 else f"`{command} --help` says what each is."
    return [f"`{command}` needs {all_of(one.name for one in missing)}.", advice]


def _describe(argument: Argument) -> str:
    return f"{argument.name} {argument.parameter.metavar or ''}".strip() + f": {argument.parameter.help}"
