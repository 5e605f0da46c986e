"""Sentences for people, each one whole and with named blanks, so that it can be translated.

Babel finds them by the names `_`, `ngettext`, `N_` and `name_`.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Self, TypeAlias

import msgspec
from markupsafe import escape

from oddtable.core.blanks import fill
from oddtable.core.languages import ENGLISH, reading

# The scripts that run right to left, and the characters that set a direction.
RIGHT_TO_LEFT = re.compile(
    "[\u0590-\u08ff\u200f\u202a-\u202e\u2067\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
)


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

    def strip(self, chars: str | None = None, /) -> str:
        """With nothing to strip, it is still the message."""
        stripped = super().strip(chars)
        return self if stripped == self else stripped

    def __html__(self) -> str:
        """Templates call this to show it, so it reaches each reader in their language."""
        if reading.get() is ENGLISH and not runs_right_to_left(self):
            return escape(str(self))
        if self.template is None:
            return escape(str(translated(self)))
        return written(self.template, self.plural, self.values, escape)


class Shipped(Message):
    """A name or a passage that came with a game. It has no blanks, and is translated as a whole.

    It equals the same words typed by a person, which are never translated. Make one with `verbatim`.
    """

    __slots__ = ()


if TYPE_CHECKING:
    Text: TypeAlias = str
else:
    Text = Message
"""A stored field that holds a Message, or a plain string to be shown as it is."""


def _(template: str, /, **values: str | int) -> Message:
    return Message.of(template, None, values) if values else _whole(template)


@lru_cache(maxsize=2048)
def _whole(sentence: str) -> Message:
    return Message.of(sentence, None, {})


def ngettext(singular: str, plural: str, count: int, /, **values: str | int) -> Message:
    """`count` fills the blank `{count}`."""
    return Message.of(singular, plural, {"count": count, **values})


def N_(template: str) -> str:  # noqa: N802
    """Marks a sentence where only a plain string will do. Whatever shows it passes it to `_`."""
    return template


def name_(name: str) -> Shipped:
    """A name of ours that is held like a typed one, such as a skill's. Commands give it in English."""
    return Shipped.verbatim(name)


def numeral(digits: str) -> Message:
    """A decimal or a percentage, such as "1.5" or "<1%", which each language writes in its own way."""
    return Message.of(digits, None, {})


def joined(parts: Iterable[str], separator: str = " ") -> Message:
    """Whole sentences, or the items of a list, one after another. Empty ones are left out."""
    values: dict[str, str | int] = {f"p{at}": part for at, part in enumerate(filter(None, parts))}
    if len(values) == 1 and isinstance(only := values["p0"], Message):
        return only
    return Message.of(separator.join(f"{{{name}}}" for name in values), None, values)


def all_of(items: Iterable[str]) -> str:
    """As in "a, b and c"."""
    return _listed(list(items), "and")


def any_of(items: Iterable[str]) -> str:
    """As in "a, b or c"."""
    return _listed(list(items), "or")


def _listed(items: list[str], word: str) -> str:
    if len(items) < 2:
        return items[0] if items else ""
    values: dict[str, str | int] = {f"p{at}": item for at, item in enumerate(items)}
    *others, last = (f"{{{name}}}" for name in values)
    return Message.of(f"{', '.join(others)} {word} {last}", None, values)


def _english(template: str, plural: str | None, values: dict[str, str | int]) -> str:
    return template if plural is None or values["count"] == 1 else plural


def translated(text: str) -> str:
    """Plain text in the reader's language. What is not a message stays as it is."""
    if not isinstance(text, Message):
        return text
    if text.template is not None:
        return written(text.template, text.plural, text.values, translated)
    return reading.get().shipped(str(text)) if isinstance(text, Shipped) else str(text)


def written(template: str, plural: str | None, values: Mapping[str, Any], show: Callable[[Any], str]) -> str:
    """The sentence in the reader's language. Its words and its values each go through `show`."""
    language = reading.get()
    shown = {
        name: language.number(one) if isinstance(one, int) else isolated(show(one))
        for name, one in values.items()
    }
    return fill(show(language.template(template, plural, values.get("count"))), shown)


def runs_right_to_left(text: str) -> bool:
    return not text.isascii() and RIGHT_TO_LEFT.search(text) is not None


def isolated(text: str) -> str:
    """Text that takes its own direction, and does not reorder the words and numbers around it."""
    return f"\u2068{text}\u2069" if runs_right_to_left(text) else text


def to_stored(message: Message) -> object:
    if message.template is None:
        return [str(message)] if isinstance(message, Shipped) else str(message)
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
        case [str() as text]:
            return Shipped.verbatim(text)
        case [str() as template, dict() as values]:
            return Message.of(template, None, _stored_values(values))
        case [str() as template, dict() as values, str() as plural] if "count" in values:
            return Message.of(template, plural, _stored_values(values))
    raise ValueError("A message is words, or a template and its values.")


def _stored_values(values: dict[Any, Any]) -> dict[str, str | int]:
    return {name: one if isinstance(one, str | int) else from_stored(one) for name, one in values.items()}
