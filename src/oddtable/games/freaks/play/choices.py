"""With no Judge: what each player is offered, and the judgements that they make for one another (F12)."""

from collections.abc import Iterator
from fractions import Fraction

from msgspec.structs import replace

from oddtable.core.autoplay import Choice, Option
from oddtable.core.messages import _, joined, name_, numeral
from oddtable.core.probability import percent
from oddtable.core.state import Scene
from oddtable.games.freaks.play.advancement import RaiseSkill
from oddtable.games.freaks.play.favours import CallInFavour
from oddtable.games.freaks.play.proposals import obstacle_to, rulings
from oddtable.games.freaks.play.referee import before_turn, playable, whose_turn
from oddtable.games.freaks.play.requests import DropRequest
from oddtable.games.freaks.play.sides import best_of
from oddtable.games.freaks.play.stones import GrantClaim
from oddtable.games.freaks.play.suggestions import suggested_call
from oddtable.games.freaks.rules import NEXT_RANK, RANKS, Difficulty, signed
from oddtable.games.freaks.state import Character, Claim, Plan, Proposal, Sight, State, Suggestion
from oddtable.games.freaks.views import log

USUAL_ROLLS = (
    Suggestion(name_("Think of something"), "mind", difficulty="hard"),
    Suggestion(name_("Use brute force"), "body", difficulty="hard"),
    Suggestion(name_("Be quick about it"), "coordination", difficulty="hard"),
    Suggestion(name_("Try sheer personality"), "self", difficulty="hard"),
)
FEWEST_OFFERED = 2
ERRANDS = (
    name_("An alibi, for a night that has not happened yet"),
    name_("A home for a crate that keeps sneezing"),
    name_("Someone to loom at a wedding"),
)
# How often the table picks each difficulty for a proposal, when there is nobody to ask.
DIFFICULTY_APPEAL: dict[Difficulty, int] = {"medium": 1, "hard": 2, "really-hard": 2}


def choices(sight: Sight) -> Iterator[Choice]:
    state, turn = sight.state, whose_turn(sight)
    board, scene = state.board, state.open_scene
    for request in board.asked_of_judge:
        if isinstance(request, Claim):
            yield _claim(sight, request)
        elif (scene is None or (turn and turn.id == request.character)) and not obstacle_to(sight, request):
            yield _proposal(sight, request)
    for freak in sight.party_characters:
        if freak.id in board.unrewarded and not state.ended:
            yield from _reward(freak)
    if turn and scene and not (board.requests_of(Proposal, turn.id) or before_turn(sight, scene, turn)):
        yield _favour(state, scene, turn) or _actions(sight, scene, turn)


def _actions(sight: Sight, scene: Scene[Plan], freak: Character) -> Choice:
    """What has just worked is left out, so that nobody does the same thing all evening."""
    state, options = sight.state, []
    rolls = [(roll, foe) for roll, foe in playable(state, scene, saves=False) if not (foe and foe.hidden)]
    rolls = rolls or [(roll, None) for roll in USUAL_ROLLS]
    stale = state.board.so_far.done[::-1][: max(0, len(rolls) - FEWEST_OFFERED)]
    for roll, foe in [one for one in rolls if one[0].purpose not in stale] or rolls:
        skill = best_of(freak.sheet.active_skills(roll.trait))
        call = replace(suggested_call(roll, freak, foe, skill), any_skill=roll.trait)
        chance = call.chance(sight)
        note = joined([skill or RANKS["unskilled"].label, _shown(state, chance)], " · ")
        options.append(Option(roll.purpose, call, note, appeal=1 + int(100 * float(chance) ** 4)))
    key = f"turn {scene.id} {freak.id} {state.progress.successes} {state.progress.failures}"
    return Choice(key, _("What does {name} do?", name=freak.name), tuple(options), freak.seat)


def _shown(state: State, chance: Fraction) -> str:
    return numeral(percent(chance)) if state.rules.show_odds else ""


def _favour(state: State, scene: Scene[Plan], freak: Character) -> Choice | None:
    """Repaying a favour takes a freak's first turn in a scene, if the scene can be won."""
    if state.progress.rounds or freak.id in state.progress.acted or not scene.goal.can_be_won:
        return None
    for contact in freak.sheet.assets:
        if contact.owed:
            question = _(
                "Favour owed: {contact}. Repaying it takes this turn. What is wanted?", contact=contact.name
            )
            options = tuple([Option(one, CallInFavour(freak.id, contact.name, one)) for one in ERRANDS])
            return Choice(f"favour {scene.id} {freak.id}", question, options, freak.seat)
    return None


def _claim(sight: Sight, claim: Claim) -> Choice:
    """With nobody to judge, a freak's first claim in a scene is taken on trust."""
    freak = sight.state.character(claim.character)
    trusted = sight.state.board.so_far.claims.count(freak.id) < 2
    yes = Option(_("Give the stone"), GrantClaim(claim.id), _("Playing it cost them something."), trusted)
    no = Option(_("No"), DropRequest(claim.id), appeal=not trusted)
    options = (yes, no) if freak.sheet.has_room_for(freak.sheet.colour_of(claim.quality)) else (no,)
    return Choice(f"claim {claim.id}", log.asked(sight, claim), options, about=freak.seat)


def _proposal(sight: Sight, proposal: Proposal) -> Choice:
    options = []
    for one in rulings(sight, proposal):
        appeal = 0 if one.call.fight else DIFFICULTY_APPEAL.get(one.call.difficulty, 0)
        options.append(Option(one.label, one.call, _shown(sight.state, one.chance), appeal))
    options.append(Option(_("No"), DropRequest(proposal.id), appeal=0))
    purpose = _("“{text}”", text=proposal.purpose) if proposal.purpose else ""
    question, seat = joined([log.asked(sight, proposal), purpose]), sight.known(proposal.character).seat
    return Choice(f"proposal {proposal.id}", question, tuple(options), about=seat)


def _reward(freak: Character) -> Iterator[Choice]:
    options = []
    for skill in freak.sheet.active_skills():
        if rank := NEXT_RANK.get(skill.rank):
            rise = RaiseSkill(freak.id, skill.name)
            options.append(Option(skill.name, rise, signed(RANKS[rank].value), appeal=2 + skill.value))
    if options:
        question = _("{name} has grown. Which skill rises?", name=freak.name)
        yield Choice(f"reward {freak.id}", question, tuple(options), freak.seat)
