"""What a player and the GM are asked while Franks are being made."""

from oddtable.core.seats import Seat
from oddtable.core.values import Value, find
from oddtable.games.frankengame.play.making import has_drawn
from oddtable.games.frankengame.play.pot import bound_for_the_pot, is_late
from oddtable.games.frankengame.sheet import Stats, bulk
from oddtable.games.frankengame.state import Sight, Slip
from oddtable.games.frankengame.views.board import KeptSlip, kept_slip


class StatsPrompt(Value, tag="stats"):
    most: int
    scrapped: bool


class SlipsPrompt(Value, tag="slips"):
    stats: Stats
    most: int


class VerdictsPrompt(Value, tag="verdicts"):
    """One's own slips, while the GM judges them."""

    slips: tuple[Slip, ...]
    late: bool


class DrawPrompt(Value, tag="draw"):
    """The pot's id is given to the one whose turn it is."""

    pot: str | None


class HealthPrompt(Value, tag="health"):
    kept: tuple[KeptSlip, ...]
    physical: int
    bulk: int
    physical_dice: bool


class NamePrompt(Value, tag="name"):
    health: int


class Bundle(Value):
    """One player's slips, before the GM."""

    seat: str
    player: str
    slips: tuple[Slip, ...]


class Review(Value):
    """The GM's part. Any of `starters` can draw first; those `left_out` would become latecomers."""

    bundles: tuple[Bundle, ...]
    starters: tuple[tuple[str, str], ...]
    left_out: tuple[str, ...]
    late: bool


def making_prompt(sight: Sight, seat: Seat) -> Value:
    state = sight.state
    draft, most = find(state.board.drafts, seat.id), 1 + state.rules.stat_bonus_cap
    if draft is None:
        return StatsPrompt(most, seat.id in state.board.scrapped)
    if not draft.has_written:
        return SlipsPrompt(draft.stats, most)
    if not draft.at_the_pot:
        return VerdictsPrompt(draft.slips + draft.kept, is_late(state))
    if (pot := state.board.pot) and not has_drawn(state, draft):
        return DrawPrompt(pot.id if pot.queue[0] == seat.id else None)
    base = bulk(draft.stats, draft.traits)
    if draft.health_die is None:
        kept = tuple(kept_slip(sight, slip) for slip in draft.kept)
        return HealthPrompt(kept, draft.stats.physical, base, state.rules.physical_dice)
    return NamePrompt(base + draft.health_die)


def review(sight: Sight) -> Review | None:
    state, party = sight.state, sight.party
    drafts = bound_for_the_pot(state, party) if state.board.drafts else []
    if not drafts:
        return None
    late = is_late(state)
    can_open = state.board.pot is None and (late or all(draft.ready for draft in drafts))
    return Review(
        bundles=tuple(Bundle(draft.id, party.name(draft.id), draft.slips) for draft in drafts if draft.slips),
        starters=tuple((draft.id, party.name(draft.id)) for draft in drafts if can_open and draft.ready),
        left_out=tuple(s.name for s in party.players if not (find(drafts, s.id) or state.character_of(s.id))),
        late=late,
    )
