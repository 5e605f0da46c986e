"""What each seat can do now."""

from oddtable.core.seats import Seat
from oddtable.core.values import Value, find
from oddtable.games.frankengame.play.proposals import proposal_words
from oddtable.games.frankengame.play.rounds import EndTurn, frank_to_act, has_turn_left
from oddtable.games.frankengame.sheet import Stats, Trait
from oddtable.games.frankengame.state import Character, Sight, StandingDefence
from oddtable.games.frankengame.views.gm import gm_prompt
from oddtable.games.frankengame.views.making import making_prompt
from oddtable.games.frankengame.views.split import split_prompt, wait_prompt


class IdlePrompt(Value, tag="idle"):
    """No test is called for this Frank, who may propose one against any of the `others`.

    While they have a turn left, they can also `end_turn`, or attack one of the `foes` with a tap.
    """

    stats: Stats
    traits: tuple[Trait, ...]
    others: tuple[tuple[str, str], ...]
    end_turn: EndTurn | None
    foes: tuple[tuple[str, str], ...]
    defence: StandingDefence | None


class TurnPrompt(IdlePrompt, tag="turn"):
    """With no GM, beside the scene's own actions. Off their turn, a Frank can only change their `defence`."""


class ProposedPrompt(Value, tag="proposed"):
    proposal: str
    words: str


class DownPrompt(Value, tag="down"):
    name: str
    gets_up: bool


def prompt(sight: Sight, seat: Seat) -> Value | None:
    if seat.is_gm:
        return gm_prompt(sight)
    frank = sight.state.character_of(seat.id)
    return _player_prompt(sight, frank) if frank else making_prompt(sight, seat)


def _player_prompt(sight: Sight, frank: Character) -> Value | None:
    state, no_gm = sight.state, sight.party.no_gm
    if test := state.board.roll_of(frank.id):
        side = test.side_of(frank.id)
        return split_prompt(sight, test) if side is test.to_split else wait_prompt(sight, test, side)
    if frank.sheet.down:
        return None if no_gm and frank_to_act(state, sight.party) is frank else DownPrompt(frank.name, no_gm)
    if proposal := state.board.proposal_of(frank.id):
        return ProposedPrompt(proposal.id, proposal_words(sight, proposal))
    if not no_gm:
        return _idle(IdlePrompt, sight, frank, has_turn=not state.ended and has_turn_left(state, frank))
    to_act = frank_to_act(state, sight.party)
    return to_act and _idle(TurnPrompt, sight, frank, has_turn=to_act is frank)


def _idle(kind: type[IdlePrompt], sight: Sight, frank: Character, *, has_turn: bool) -> IdlePrompt:
    board, sheet = sight.state.board, frank.sheet
    others = [one for one in sight.present if one is not frank and not one.sheet.down]
    foes = tuple([(one.id, one.name) for one in others if not one.seat])
    friends = tuple([(one.id, one.name) for one in others if one.seat])
    end_turn, defence = EndTurn(board.round) if has_turn else None, find(board.defences, frank.id)
    return kind(sheet.stats, sheet.traits, foes + friends, end_turn, foes if has_turn else (), defence)
