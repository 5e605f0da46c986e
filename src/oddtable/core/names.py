"""Names that cannot be mistaken for one another."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import count

from oddtable.core.messages import Message, _, joined
from oddtable.core.refusal import Refusal
from oddtable.core.seats import Party
from oddtable.core.state import AnyState
from oddtable.core.values import NAME_LIMIT, find

# Invisible letters and marks, besides Unicode's spaces and format characters.
INVISIBLE = re.compile("[\u034f\u115f\u1160\u2800\ufe00-\ufe0f]")


def folded_name(name: str) -> str:
    """A form of the name that is equal for all names that look alike."""
    plain = INVISIBLE.sub("", unicodedata.normalize("NFKC", name).casefold())
    return "".join(letter for letter in plain if unicodedata.category(letter) not in ("Cf", "Zs"))


def numbered(name: str, others: Iterable[str]) -> str:
    """`name`, or "name (2)" and so on if it looks like one of the `others`."""
    taken = set(map(folded_name, others))
    names = (_with_end(name, f"({number})") if number > 1 else name for number in count(1))
    return next(one for one in names if folded_name(one) not in taken)


def _with_end(name: str, end: str) -> str:
    return joined([name, end]) if isinstance(name, Message) else f"{name[: NAME_LIMIT - len(end) - 1]} {end}"


def refuse_taken(state: AnyState, party: Party, name: str, seat_id: str) -> None:
    """Refuses the name of another player's character, finished or not."""
    made = [one for one in state.cast if one.seat not in (None, seat_id)]
    unfinished = [one for one in state.board.drafts if one.id != seat_id and find(party.players, one.id)]
    for other in made + unfinished:
        if other.name and folded_name(other.name) == folded_name(name):
            raise Refusal(
                _("Another player's character is called {name}. Choose another name.", name=other.name),
                "name",
            )
