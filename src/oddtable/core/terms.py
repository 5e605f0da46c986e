"""Game terms as people type them: matching them, and quoting them in a refusal."""

from collections.abc import Collection, Iterable
from functools import lru_cache

from oddtable.core.messages import Message, Shipped, _, any_of, joined
from oddtable.core.refusal import Refusal


def shorten(text: str, limit: int = 60) -> str:
    """Shipped text is left whole, since only the whole of it has a translation."""
    return text if len(text) <= limit or isinstance(text, Shipped) else text[: limit - 1] + "…"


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
    # The term itself, which may be shipped, and never the equal words that were sent.
    for term in terms:
        if term == typed:
            return term
    if alike := same_term(typed, terms):
        return alike
    raise Refusal(unknown_term(typed, terms, unknown), field)
