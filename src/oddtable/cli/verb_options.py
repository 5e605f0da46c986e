"""A verb's keyword arguments as a dataclass, whose fields cyclopts reads as a command's options."""

from collections.abc import Callable, Sequence
from dataclasses import MISSING, field, make_dataclass
from inspect import getdoc
from typing import Annotated, Any, Literal, get_args, get_origin

import msgspec
from cyclopts import MissingArgumentError, Parameter, Token
from msgspec import inspect as shapes

from oddtable.cli.options import HOW_TO_LIST, Json, RuleChanges, replace_undecodable
from oddtable.core.faults import BrokenRule, located
from oddtable.core.messages import any_of
from oddtable.core.refusal import Refusal
from oddtable.core.validation import Reader, shape_of
from oddtable.core.verbs import options_of


def flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def options_class(verb: Callable[..., object], run: Callable[[Any], None]) -> type:
    """The verb's options, --rule and --json. cyclopts makes an instance and calls it, which calls `run`."""
    fields = [
        (one.name, _annotation(one), field(default=MISSING if one.required else one.default))
        for one in _options(verb)
    ]
    fields += [("rule", RuleChanges, field(default=())), ("json", Json, field(default=False))]
    namespace = {"__doc__": getdoc(verb), "__call__": run}
    return make_dataclass(verb.__name__, fields, namespace=namespace, kw_only=True, repr=False, eq=False)


def read_options(verb: Callable[..., object], typed: object) -> dict[str, object]:
    """The text in an instance of `options_class`, as values within the verb's types and limits."""
    return {option.name: _read(getattr(typed, option.name), option) for option in _options(verb)}


def _options(verb: Callable[..., object]) -> list[msgspec.structs.FieldInfo]:
    return [option for option in msgspec.structs.fields(options_of(verb)) if option.name != "rules"]


def _annotation(option: msgspec.structs.FieldInfo) -> object:
    """The parser only collects text, so that it reports a stray word before any value is judged."""
    sentence = option.type.__metadata__[-1].description
    shape = _bare(shape_of(option.type))
    metavar, terms, is_list = "TEXT", [], isinstance(shape, shapes.CollectionType)
    match shape:
        case shapes.IntType(ge=least, le=most):
            metavar, sentence = "N", f"{sentence} From {least} to {most}."
        case shapes.CollectionType():
            metavar = "N,N,..."
        case shapes.LiteralType():
            metavar, terms = "TERM", _terms(option.type)
            sentence = f"{sentence} One of {any_of(terms)}."
    parameter = Parameter(
        help=sentence,
        metavar=metavar,
        negative=(),
        show_default=not option.required and bool(option.default),
        allow_leading_hyphen=is_list,
        converter=_split if is_list else None,
        completer=(lambda _: terms) if terms else None,
    )
    return Annotated[bool if isinstance(shape, shapes.BoolType) else str, parameter]


def _bare(shape: shapes.Type) -> shapes.Type:
    """A type without its description, and without the None that stands for leaving it out."""
    if isinstance(shape, shapes.Metadata):
        return _bare(shape.type)
    return _bare(shape.types[0]) if isinstance(shape, shapes.UnionType) else shape


def _terms(hint: object) -> list[str]:
    """The choices in the game's own order. msgspec would list them alphabetically."""
    if get_origin(hint) is Literal:
        return list(get_args(hint))
    return [term for part in get_args(hint) for term in _terms(part)]


def _split(_: object, tokens: Sequence[Token]) -> list[str]:
    text = replace_undecodable(tokens[0].value)
    # A list may begin with a minus sign, so the parser takes the next option for a missing list.
    if text.startswith("--"):
        raise MissingArgumentError(keyword=tokens[0].keyword)
    return text.split(",") if text.strip() else []


def _read(typed: Any, option: msgspec.structs.FieldInfo) -> object:
    name = flag(option.name)
    reader = Reader(forgiving=True, subject=name)
    value = reader.salvage(typed, option.type)
    match reader.faults:
        case []:
            return value
        case [BrokenRule(field=str(index), sentence=sentence), *_]:
            lines = [sentence.filled(field=f"Entry {int(index) + 1} of {name}")]
            is_number = typed[int(index)].strip("+- ").isdigit()
            raise Refusal("\n".join(lines if is_number else [*lines, HOW_TO_LIST]))
        case [BrokenRule() as fault, *_]:
            raise fault
    raise Refusal(located(name, reader.faults[0].message))
