"""A game's verbs as commands. This module has one attribute for each game, built when it is asked for."""

import re
from collections.abc import Callable, Collection, Sequence
from importlib import import_module
from inspect import Parameter as Argument
from inspect import Signature, getdoc
from textwrap import fill
from typing import Annotated, Any, Literal, get_args, get_origin, get_type_hints

import msgspec
from cyclopts import App, MissingArgumentError, Parameter, Token
from msgspec import inspect as shapes

from oddtable.cli.options import HOW_TO_LIST, OPTIONS, Json, RuleChanges, house_rules, legible
from oddtable.core.house_rules import HouseRule, describe, spell
from oddtable.core.refusal import Refusal
from oddtable.core.validation import read, shape_of
from oddtable.core.values import to_json
from oddtable.core.verbs import options_of
from oddtable.core.wording import series
from oddtable.games import PACKAGES


def __getattr__(game: str) -> App:
    if game not in PACKAGES:
        raise AttributeError(game)
    package = import_module(PACKAGES[game])
    rules = describe(import_module(f"{package.__name__}.house_rules").Rules)
    epilogue = "\n".join(["House rules, with their defaults:", *map(_rule_help, rules)])
    app = App(name=game, help=package.__doc__, help_epilogue=epilogue, group_parameters=OPTIONS)
    for name in package.__all__:
        app.command(_command(getattr(package, name), package.__name__), name=name)
    return app


def _command(verb: Callable[..., object], package: str) -> Callable[..., None]:
    options = options_of(verb)
    shape = shape_of(options)
    assert isinstance(shape, shapes.StructType)
    fields = [field for field in shape.fields if field.name != "rules"]

    def command(*, rule: Sequence[str] = (), json: bool = False, **typed: Any) -> None:
        given = typed | {"rules": house_rules(rule)}
        try:
            result = verb(**msgspec.structs.asdict(read(given, options, forgiving=True)))
        except Refusal as refusal:
            raise Refusal(_as_typed(refusal, [field.name for field in fields])) from None
        if json:
            print(to_json(result), flush=True)
        else:
            from oddtable.cli.printing import show  # Scripts do not pay for loading Rich.

            show(import_module(f"{package}.views.terminal").printout(result))

    hints = get_type_hints(options)
    arguments = [
        *(_argument(field, hints[field.name]) for field in fields),
        Argument("rule", Argument.KEYWORD_ONLY, default=(), annotation=RuleChanges),
        Argument("json", Argument.KEYWORD_ONLY, default=False, annotation=Json),
    ]
    vars(command)["__signature__"] = Signature(arguments)
    command.__annotations__ = {argument.name: argument.annotation for argument in arguments}
    command.__doc__ = getdoc(verb)
    return command


def _as_typed(refusal: Refusal, names: Collection[str]) -> str:
    """The first two faults, with the library's “against_action” called --against-action."""

    def option(named: re.Match[str]) -> str:
        flag = f"--{named['name'].replace('_', '-')}"
        return f"Entry {named['at']} of {flag}" if named["at"] else flag

    # What follows "called" is the person's own word, even if an option has that name.
    quoted = rf"(?<!called )“(?P<name>{'|'.join(names)})(?: (?P<at>\d+))?”"
    first, *others = re.sub(quoted, option, str(refusal)).splitlines()
    if re.fullmatch("Entry .* whole number.", first):
        others = [HOW_TO_LIST]
    return "\n".join([first, *others[:1]])


def _argument(field: shapes.Field, hint: object) -> Argument:
    assert isinstance(field.type, shapes.Metadata)
    assert field.type.extra_json_schema
    shape, sentence = _bare(field.type), field.type.extra_json_schema["description"]
    metavar, terms, listed = "TEXT", [], isinstance(shape, shapes.CollectionType)
    match shape:
        case shapes.IntType(ge=least, le=most):
            metavar, sentence = "N", f"{sentence} From {least} to {most}."
        case shapes.CollectionType():
            metavar = "N,N,..."
        case shapes.LiteralType():
            metavar, terms = "TERM", _terms(hint)
            sentence = f"{sentence} One of {series(terms, 'or')}."
    option = Parameter(
        help=sentence,
        metavar=metavar,
        negative=(),
        show_default=bool(field.default),
        allow_leading_hyphen=listed,
        converter=_items if listed else None,
        completer=(lambda _: terms) if terms else None,
    )
    kind = bool if isinstance(shape, shapes.BoolType) else str
    default = Argument.empty if field.required else field.default
    return Argument(field.name, Argument.KEYWORD_ONLY, default=default, annotation=Annotated[kind, option])


def _bare(shape: shapes.Type) -> shapes.Type:
    """A type without its description, and without the None that stands for leaving it out."""
    if isinstance(shape, shapes.Metadata):
        return _bare(shape.type)
    return _bare(shape.types[0]) if isinstance(shape, shapes.UnionType) else shape


def _terms(hint: object) -> list[str]:
    """In the game's own order, easiest or lowest first. A shape has them by the alphabet."""
    return [
        term for part in (hint, *get_args(hint)) if get_origin(part) is Literal for term in get_args(part)
    ]


def _items(_: object, tokens: Sequence[Token]) -> list[str]:
    """A list may begin with a minus sign, so the parser would take the next option for one."""
    text, option = legible(tokens[0].value), tokens[0].keyword
    if text.startswith("--"):
        raise MissingArgumentError(keyword=option)
    return text.split(",") if text.strip() else []


def _rule_help(rule: HouseRule) -> str:
    span = "" if rule.least is None else f" From {rule.least} to {rule.most}."
    choices = f" Either {series(rule.choices, 'or')}." if rule.choices else ""
    meaning = fill(rule.sentence + span + choices, 78, initial_indent=" " * 6, subsequent_indent=" " * 6)
    return f"  {rule.name}={spell(rule.default).replace(', ', ',')}\n{meaning}"
