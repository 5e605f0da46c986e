"""`_` and `ngettext` for templates. The sentence is text, and a blank can hold markup, such as a link."""

from functools import lru_cache

from markupsafe import Markup, escape

from oddtable.core.messages import Message, fill


def gettext(sentence: str, /, **values: object) -> Markup:
    """Given a Message, it fills or replaces that one's blanks."""
    if isinstance(sentence, Message) and sentence.template:
        return _markup(sentence.english, sentence.values | values)
    return _markup(sentence, values) if values else _escaped(sentence)


def ngettext(singular: str, plural: str, count: int, /, **values: object) -> Markup:
    return _markup(singular if count == 1 else plural, {"count": count, **values})


def _markup(template: str, values: dict[str, object]) -> Markup:
    safe = {name: one if isinstance(one, int) else escape(one) for name, one in values.items()}
    return Markup(fill(_escaped(template), safe))


_escaped = lru_cache(maxsize=2048)(escape)
