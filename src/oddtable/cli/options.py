"""Options that several commands take, and how what is typed for one becomes its value."""

from collections.abc import Iterable, Sequence
from os.path import expanduser
from pathlib import Path
from typing import Annotated, Any

from cyclopts import Parameter, Token

from oddtable.core.refusal import Refusal
from oddtable.core.terms import same_term, shorten
from oddtable.core.validation import read

OPTIONS = "Options"
HOW_TO_LIST = "Type a list with commas and no spaces, as in 4,2,3."

Flag = Annotated[bool, Parameter(negative=(), show_default=False)]
RuleChanges = Annotated[
    tuple[str, ...],
    Parameter(
        help="Set a house rule. May be repeated.",
        metavar="NAME=VALUE",
        negative=(),
        json_list=False,
        show_default=False,
    ),
]
Json = Annotated[Flag, Parameter(help="Print one JSON object, for scripts.")]
Force = Annotated[Flag, Parameter(help="Replace the file if it exists.")]


def read_value(kind: Any, tokens: Sequence[Token]) -> object:
    """The converter for every option, so that a bad value is refused in the same words as in the library."""
    text, name = tokens[0].value, tokens[0].keyword
    if kind in (Path, Path | None):
        if not text:
            raise Refusal(f"The name of a file or folder cannot be empty. Check {name or 'what you typed'}.")
        # Path's own method fails on a name such as ~draft, which a shell leaves as it is.
        return Path(expanduser(text))  # noqa: PTH111
    if kind == tuple[str, ...]:
        return tuple(replace_undecodable(token.value) for token in tokens)
    return read(replace_undecodable(text), kind, forgiving=True, subject=name or "This")


def house_rules(rules: Iterable[str]) -> dict[str, str]:
    changes: dict[str, str] = {}
    for rule in rules:
        name, equals, value = rule.partition("=")
        if not (name and equals):
            raise Refusal(
                f"A house rule is set as --rule NAME=VALUE, with no spaces, not as “{shorten(rule)}”."
            )
        if same_term(name, changes):
            raise Refusal(f"The house rule “{shorten(name)}” is set twice. Give each only once.")
        changes[name] = value
    return changes


def replace_undecodable(text: str) -> str:
    """Bytes that the locale could not decode become "?", so that they are refused like any other typo."""
    return text.encode(errors="replace").decode()
