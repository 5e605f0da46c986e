"""Small pieces of English, and game terms as people type them."""

from collections.abc import Collection, Iterable
from functools import lru_cache

from oddtable.core.messages import Message, _, any_of, joined
from oddtable.core.refusal import Refusal


def count(number: int, singular: str, plural: str = "") -> str:
    """`count(2, "die", "dice")` is "2 dice"."""
    return f"{number:,} {singular if number == 1 else plural or singular + 's'}"


def series(words: Iterable[object], conjunction: str = "and") -> str:
    """`series("abc", "or")` is "a, b or c"."""
    *others, last = [str(word) for word in words] or [""]
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def shorten(text: str, limit: int = 60) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def quotable(typed: str) -> str:
    """What was typed, fit to quote in a refusal: short, and with no half character, which cannot be sent."""
    return shorten(typed).encode(errors="replace").decode()


@lru_cache(maxsize=1024)
def _bare(term: str) -> str:
    return "".join(filter(str.isalnum, term.casefold())) or term


def same_term(typed: str, terms: Iterable[str]) -> str | None:
    """The term that `typed` is, whatever its letter case, spaces and punctuation."""
    bare = _bare.__wrapped__(typed)  # Terms come again and again, but what is typed can be any size.
    return next((term for term in terms if _bare(term) == bare), None)


def nearest_term(typed: str, terms: Iterable[str]) -> str | None:
    from difflib import get_close_matches  # Only a refusal pays for loading it.

    by_bare = {_bare(term): term for term in terms}
    return next((by_bare[match] for match in get_close_matches(_bare(shorten(typed)), by_bare)), None)


def unknown_term(typed: str, terms: Collection[str], unknown: Message) -> Message:
    """`unknown`, with its open blank `{typed}` filled, and then what was probably meant."""
    complaint = unknown.filled(typed=quotable(typed))
    if nearest := nearest_term(typed, terms):
        return joined([complaint, _("Did you mean “{term}”?", term=nearest)])
    return joined([complaint, _("Choose {terms}.", terms=any_of(terms))]) if terms else complaint


def choose_term(typed: str, terms: Collection[str], unknown: Message, field: str | None = None) -> str:
    """The term that was meant, or a refusal that begins with `unknown` and names the nearest term."""
    if typed in terms:
        return typed
    if term := same_term(typed, terms):
        return term
    raise Refusal(unknown_term(typed, terms, unknown), field)
