"""Words and numbers for templates, in the reader's language.

The sentence is text, and a blank can hold markup, such as a link.
"""

from fractions import Fraction

from markupsafe import Markup, escape

from oddtable.core import probability, terms
from oddtable.core.languages import ENGLISH, reading
from oddtable.core.messages import Message, _, translated, written


def gettext(sentence: str, /, **values: object) -> str:
    """Given a Message, it fills or replaces that one's blanks.

    A sentence with no values is translated only when it is shown, so a template can keep it in a constant.
    """
    if not values:
        return sentence if isinstance(sentence, Message) else _(sentence)
    if isinstance(sentence, Message) and sentence.template:
        return Markup(written(sentence.template, sentence.plural, sentence.values | values, escape))
    return Markup(written(sentence, None, values, escape))


def ngettext(singular: str, plural: str, count: int, /, **values: object) -> Markup:
    return Markup(written(singular, plural, {"count": count, **values}, escape))


def percent(chance: Fraction | float) -> str:
    return reading.get().template(probability.percent(Fraction(chance)))


def decimal(number: Fraction | float, places: int = 2) -> str:
    return reading.get().template(probability.decimal(Fraction(number), places))


def shorten(text: str, limit: int = 60) -> str:
    return terms.shorten(translated(text), limit)


def original(value: object) -> Markup:
    """For a field that is drawn with a translation: the English that it sends until it is edited."""
    if isinstance(value, Message) and reading.get() is not ENGLISH:
        return Markup(' data-english="{}"').format(str(value))
    return Markup()
