"""What a player and the GM are asked while Franks are being made."""

from zlib import crc32

from oddtable.core.messages import _
from oddtable.core.seats import Party, Seat
from oddtable.core.values import Value
from oddtable.games.frankengame.play.pot import bound_for_the_pot, is_late, left_out, who_may_start
from oddtable.games.frankengame.rules import STARTING_SCORE
from oddtable.games.frankengame.sheet import Stats
from oddtable.games.frankengame.state import Draft, Sight, Slip

BODIES = (
    (_("Tinkerer"), Stats(3, 3, 2)),
    (_("Bouncer"), Stats(3, 2, 3)),
    (_("Schemer"), Stats(2, 3, 3)),
)


class StatsPrompt(Value, tag="stats"):
    """A quick start offers the `bodies`. `idea` picks its suggested slips, and differs from seat to seat."""

    most: int
    scrapped: bool
    bodies: tuple[tuple[str, Stats], ...]
    idea: int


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
    draft: Draft
    party: Party
    physical_dice: bool


class NamePrompt(Value, tag="name"):
    health: int


class Bundle(Value):
    """One player's slips, for the GM to judge."""

    seat: str
    player: str
    slips: tuple[Slip, ...]


class Review(Value):
    """The GM's part. Any of `starters` can draw first; those `left_out` would become latecomers.

    It is `early` while the first pot still lacks someone's slips, and `late` if a latecomer would draw alone.
    Opening the pot `approves` some slips, if any has no verdict yet. `idea` picks the GM's suggested slips.
    """

    bundles: tuple[Bundle, ...]
    starters: tuple[tuple[str, str], ...]
    left_out: tuple[str, ...]
    early: bool
    late: bool
    approves: bool
    idea: int


def making_prompt(sight: Sight, seat: Seat) -> Value:
    state = sight.state
    draft, most = state.board.draft(seat.id), STARTING_SCORE + state.rules.stat_bonus_cap
    if draft is None:
        return StatsPrompt(most, seat.id in state.board.scrapped, BODIES, _idea(sight.party, seat.id))
    if not draft.has_written:
        return SlipsPrompt(draft.stats, most)
    if not draft.at_the_pot:
        return VerdictsPrompt(draft.slips + draft.kept, is_late(state, sight.party))
    if (pot := state.board.pot) and not state.board.has_drawn(draft):
        return DrawPrompt(pot.id if pot.queue[0] == seat.id else None)
    if draft.health_die is None:
        return HealthPrompt(draft, sight.party, state.rules.physical_dice)
    return NamePrompt(draft.sheet.base_health + draft.health_die)


def review(sight: Sight) -> Review | None:
    state, party = sight.state, sight.party
    drafts = bound_for_the_pot(state, party) if state.board.drafts else []
    if not drafts:
        return None
    starters, missing = who_may_start(state, party, approving=True), left_out(state, party)
    return Review(
        bundles=tuple(Bundle(draft.id, party.name(draft.id), draft.slips) for draft in drafts if draft.slips),
        starters=tuple((draft.id, party.name(draft.id)) for draft in starters),
        left_out=missing,
        early=bool(missing) and not state.board.pot_was_opened,
        late=is_late(state, party),
        approves=any(draft.unjudged for draft in starters),
        idea=_idea(party, drafts[0].id) + len(party.seats),
    )


def _idea(party: Party, seat_id: str) -> int:
    """Views have no dice, so the first player's name is what varies the suggestions between tables.

    A host who plays is named only once seated, and that must not swap the slips that people are reading.
    """
    first = party.players[0]
    start = 0 if first.hosts else crc32(first.name.encode())
    return start + [seat.id for seat in party.seats].index(seat_id)
