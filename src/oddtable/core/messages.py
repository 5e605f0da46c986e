"""Sentences for people, each one whole and with named blanks, so that it can be translated.

Babel finds them by the names `_`, `ngettext` and `N_`. A blank is `{name}`, or for a number `{name:,}`
(grouped) or `{name:+}` (signed).
"""

from collections.abc import Iterable
from functools import lru_cache
from string import Formatter
from typing import TYPE_CHECKING, Any, Self, TypeAlias

import msgspec

NUMBER_FORMATS = ("", ",", "+")


class Message(str):
    """The English sentence, which remembers its `template` and the `values` that fill it.

    With a `plural` template, the value `count` chooses between the two. A blank with no value stays open.
    """

    __slots__ = ("plural", "template", "values")

    template: str | None
    plural: str | None
    values: dict[str, str | int]

    @classmethod
    def of(cls, template: str, plural: str | None, values: dict[str, str | int]) -> Self:
        message = cls(fill(_english(template, plural, values), values))
        message.template, message.plural, message.values = template, plural, values
        return message

    @classmethod
    def verbatim(cls, text: str) -> Self:
        """Words that are never translated: what someone typed, or a line that was stored as words alone."""
        message = cls(text)
        message.template, message.plural, message.values = None, None, {}
        return message

    @property
    def english(self) -> str:
        """The template that suits the count."""
        assert self.template is not None
        return _english(self.template, self.plural, self.values)

    def filled(self, **values: str | int) -> "Message":
        assert self.template is not None
        return Message.of(self.template, self.plural, self.values | values)


if TYPE_CHECKING:
    Text: TypeAlias = str
else:
    Text = Message
"""A stored field that holds a Message, or a plain string to be shown as it is."""


def _(template: str, /, **values: str | int) -> Message:
    return Message.of(template, None, values)


def ngettext(singular: str, plural: str, count: int, /, **values: str | int) -> Message:
    """`count` fills the blank `{count}`."""
    return Message.of(singular, plural, {"count": count, **values})


def N_(template: str) -> str:  # noqa: N802
    """Marks a sentence where only a plain string will do. Whatever shows it passes it to `_`."""
    return template


def joined(parts: Iterable[str], separator: str = " ") -> Message:
    """Whole sentences, or the items of a list, one after another. Empty ones are left out."""
    values: dict[str, str | int] = {f"p{at}": part for at, part in enumerate(filter(None, parts))}
    if len(values) == 1 and isinstance(only := values["p0"], Message):
        return only
    return Message.of(separator.join(f"{{{name}}}" for name in values), None, values)


def all_of(items: Iterable[str]) -> str:
    """As in "a, b and c"."""
    *others, last = list(items) or [""]
    return _("{others} and {last}", others=joined(others, ", "), last=last) if others else last


def any_of(items: Iterable[str]) -> str:
    """As in "a, b or c"."""
    *others, last = list(items) or [""]
    return _("{others} or {last}", others=joined(others, ", "), last=last) if others else last


def _english(template: str, plural: str | None, values: dict[str, str | int]) -> str:
    return template if plural is None or values["count"] == 1 else plural


def fill(template: str, values: dict[str, Any]) -> str:
    return str.format_map(template, _open_blanks(template) | values)


class _OpenBlank(str):
    """A blank with no value yet. It ignores a number's format, which plain text would refuse."""

    __slots__ = ()

    def __format__(self, spec: str) -> str:
        return str(self)


@lru_cache(maxsize=2048)
def _open_blanks(template: str) -> dict[str, str]:
    """Each blank as itself. It also checks that a stored or translated template reaches only the values."""
    blanks = [blank for _words, *blank in Formatter().parse(template) if blank[0] is not None]
    for name, spec, conversion in blanks:
        if not (name and name.isidentifier()) or spec not in NUMBER_FORMATS or conversion:
            raise ValueError(f"A blank has an unknown format in {template!r}.")
    return {str(name): _OpenBlank(f"{{{name}}}") for name, *_rest in blanks}


def to_stored(message: Message) -> object:
    if message.template is None:
        return str(message)
    return (
        [message.template, message.values, message.plural]
        if message.plural
        else [message.template, message.values]
    )


encode_stored = msgspec.json.Encoder(enc_hook=to_stored).encode
"""JSON in which each Message is its template and values."""


def from_stored(stored: object) -> Message:
    match stored:
        case str():
            return Message.verbatim(stored)
        case [str() as template, dict() as values]:
            return Message.of(template, None, _stored_values(values))
        case [str() as template, dict() as values, str() as plural] if "count" in values:
            return Message.of(template, plural, _stored_values(values))
    raise ValueError("A message is words, or a template and its values.")


def _stored_values(values: dict[Any, Any]) -> dict[str, str | int]:
    return {name: one if isinstance(one, str | int) else from_stored(one) for name, one in values.items()}
