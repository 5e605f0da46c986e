"""The games' verbs as commands. cyclopts imports them lazily, so only the one that is run is built."""

from collections.abc import Callable
from importlib import import_module
from inspect import getdoc
from textwrap import fill
from typing import Any

from cyclopts import App

from oddtable.cli.options import OPTIONS, house_rules
from oddtable.cli.verb_options import flag, options_class, read_options
from oddtable.core.fields import Field, describe, spell
from oddtable.core.messages import Message, any_of
from oddtable.core.refusal import Refusal
from oddtable.core.values import to_json
from oddtable.core.verbs import OptionName
from oddtable.games import PACKAGES


def __getattr__(name: str) -> App | type:
    """`freaks` is that game's group of commands, and `freaks/roll` is one of them."""
    game, _, verb = name.partition("/")
    if game not in PACKAGES:
        raise AttributeError(name)
    return _command(PACKAGES[game], verb) if verb else _group(game)


def _group(game: str) -> App:
    package = import_module(PACKAGES[game])
    rules = describe(import_module(f"{package.__name__}.house_rules").Rules)
    epilogue = "\n".join(["House rules, with their defaults:", *map(_rule_help, rules)])
    app = App(
        name=game,
        help=package.__doc__,
        help_epilogue=epilogue,
        group_parameters=OPTIONS,
        result_action=("call_if_callable", "sys_exit"),
    )
    for verb in package.__all__:
        app.command(f"{__name__}:{game}/{verb}", name=verb, help=getdoc(getattr(package, verb)))
    return app


def _command(package: str, name: str) -> type:
    verb: Callable[..., object] = getattr(import_module(package), name)

    def run(typed: Any) -> None:
        try:
            result = verb(**read_options(verb, typed), rules=house_rules(typed.rule))
        except Refusal as refusal:
            raise _with_flags(refusal) from None
        if typed.json:
            print(to_json(result), flush=True)
        else:
            from oddtable.cli.printing import show  # Scripts do not pay for loading Rich.

            show(import_module(f"{package}.views.terminal").printout(result))

    return options_class(verb, run)


def _with_flags(refusal: Refusal) -> Refusal:
    """The refusal in at most two lines, with a flag in each blank that names an option."""
    message = refusal.message
    if isinstance(message, Message) and message.template:
        blanks = message.values.items()
        message = message.filled(**{at: flag(one.name) for at, one in blanks if isinstance(one, OptionName)})
    return Refusal("\n".join(message.splitlines()[:2]))


def _rule_help(rule: Field) -> str:
    span = "" if rule.least is None else f" From {rule.least} to {rule.most}."
    choices = f" Either {any_of(rule.choices)}." if rule.choices else ""
    meaning = fill(rule.hint + span + choices, 78, initial_indent=" " * 6, subsequent_indent=" " * 6)
    return f"  {rule.name}={spell(rule.default).replace(', ', ',')}\n{meaning}"
