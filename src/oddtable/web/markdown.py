"""Markdown as HTML, for what a GM writes, and links in plain text, for chat.

There is no raw HTML and no picture. The parser is loaded only when there is something for it to read.
"""

from functools import lru_cache

from markupsafe import Markup

from oddtable.core.events import Line
from oddtable.core.messages import Message, isolated, runs_right_to_left, translated


def markdown(text: str) -> Markup:
    """A block of prose, or nothing for a blank text."""
    return _prose(translated(text))


@lru_cache(maxsize=256)
def _prose(text: str) -> Markup:
    if not text.strip():
        return Markup()
    from oddtable.web import markdown_parser

    direction = Markup(' dir="auto"' if runs_right_to_left(text) else "")
    html = Markup(markdown_parser.typed().render(text))
    return Markup('<div class="prose"{}>{}</div>').format(direction, html)


@lru_cache(maxsize=16)
def document(text: str) -> Markup:
    """A page that ships with a game. Its headings are part of the outline, and its lines are rewrapped."""
    from oddtable.web import markdown_parser

    return Markup(markdown_parser.strict().render(text))


def without_marks(text: str) -> str:
    """The words alone, on one line."""
    return markdown(text).striptags()


@lru_cache(maxsize=256)
def linked(text: str) -> Markup:
    """Plain text, exactly as typed, in which the addresses are links."""
    from oddtable.web import markdown_parser

    return Markup(markdown_parser.links_only().renderInline(text))


def quote_parts(line: Line) -> tuple[str, str]:
    """A log line's quote, as the Markdown that it begins with and the plain text after that.

    Only a heading quotes Markdown, and only as far as the GM typed it: the table's own sentences hold names.
    """
    quote = line.quote
    if line.tone != "heading":
        return "", translated(quote)
    if not (isinstance(quote, Message) and quote.template):
        return translated(quote), ""
    first = quote.values.get("p0", "")
    if not isinstance(first, str) or getattr(first, "template", None):
        return "", translated(quote)
    return translated(first), translated(quote).removeprefix(isolated(translated(first))).strip()
