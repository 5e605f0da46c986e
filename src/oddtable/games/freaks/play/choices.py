"""With no Judge: what each player is offered, and the judgements that they make for one another (F12)."""

from collections.abc import Iterator
from fractions import Fraction

from msgspec.structs import replace

from oddtable.core.autoplay import Choice, Option
from oddtable.core.messages import _, joined, name_, numeral
from oddtable.core.probability import percent
from oddtable.core.state import Scene
from oddtable.games.freaks.play.advancement import RaiseSkill
from oddtable.games.freaks.play.calling import CallAction
from oddtable.games.freaks.play.favours import CallInFavour
from oddtable.games.freaks.play.referee import playable, whose_turn
from oddtable.games.freaks.play.requests import DropRequest
from oddtable.games.freaks.play.sides import matchup_of
from oddtable.games.freaks.play.stones import GrantClaim
from oddtable.games.freaks.play.suggestions import suggested_call
from oddtable.games.freaks.probability.actions import success_chance
from oddtable.games.freaks.rules import DIFFICULTIES, NEXT_RANK, RANKS, Difficulty, signed
from oddtable.games.freaks.sheet import STONE_LIMIT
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
# What a player who judges is offered, and how often the table picks each when there is nobody to ask.
JUDGED_DIFFICULTIES: dict[Difficulty, int] = {
    "easy": 0,
    "medium": 1,
    "hard": 2,
    "really-hard": 2,
    "legendary": 0,
}


def choices(sight: Sight) -> Iterator[Choice]:
    state, turn = sight.state, whose_turn(sight)
    board, scene = state.board, state.open_scene
    for request in board.requests:
        if isinstance(request, Claim):
            yield _claim(sight, request)
        elif isinstance(request, Proposal) and (scene is None or (turn and turn.id == request.character)):
            yield from _proposal(sight, request)
    if board.unrewarded and not state.ended:
        yield from _rewards(sight)
    if turn and scene and not board.requests_of(Proposal, turn.id):
        yield _favour(state, scene, turn) or _actions(sight, scene, turn)


def _actions(sight: Sight, scene: Scene[Plan], freak: Character) -> Choice:
    """What has just worked is left out, so that nobody does the same thing all evening."""
    state, options = sight.state, []
    rolls = [(roll, foe) for roll, foe in playable(state, scene, saves=False) if not (foe and foe.hidden)]
    rolls = rolls or [(roll, None) for roll in USUAL_ROLLS]
    stale = state.board.so_far.done[::-1][: max(0, len(rolls) - FEWEST_OFFERED)]
    for roll, foe in [one for one in rolls if one[0].purpose not in stale] or rolls:
        best = max(freak.sheet.deeds_of(roll.trait), key=lambda one: one.value, default=None)
        skill = best.name if best and best.value >= 0 else ""
        call = replace(suggested_call(roll, freak, foe, skill), any_skill=roll.trait)
        chance = _chance(sight, call)
        note = joined([skill or RANKS["unskilled"].label, _shown(state, chance)], " · ")
        options.append(Option(roll.purpose, call, note, appeal=1 + int(100 * float(chance) ** 4)))
    key = f"turn {scene.id} {freak.id} {state.progress.successes} {state.progress.failures}"
    return Choice(key, _("What does {name} do?", name=freak.name), tuple(options), freak.seat)


def _chance(sight: Sight, call: CallAction) -> Fraction:
    return success_chance(matchup_of(sight.state, call.action(sight)))


def _shown(state: State, chance: Fraction) -> str:
    return numeral(percent(chance)) if state.rules.show_odds else ""


def _favour(state: State, scene: Scene[Plan], freak: Character) -> Choice | None:
    """It takes a freak's first turn in a scene that is long enough to give them another."""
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
    freak, first = (
        sight.state.character(claim.character),
        sight.state.board.so_far.claims.count(claim.character) < 2,
    )
    yes = Option(
        _("Give the stone"), GrantClaim(claim.id), _("Playing it cost them something."), appeal=first
    )
    no = Option(_("No"), DropRequest(claim.id), appeal=not first)
    has_room = freak.sheet.stones(freak.sheet.colour_of(claim.quality)) < STONE_LIMIT
    return Choice(
        f"claim {claim.id}", log.asked(sight, claim), (yes, no) if has_room else (no,), about=freak.seat
    )


def _proposal(sight: Sight, proposal: Proposal) -> Iterator[Choice]:
    state = sight.state
    if any(state.board.roll_of(one) for one in (proposal.character, proposal.against or "")):
        return
    call = CallAction(proposal.character, proposal.skill, against=proposal.against, purpose=proposal.purpose)
    ways = [
        (DIFFICULTIES[one].label, replace(call, difficulty=one), appeal)
        for one, appeal in JUDGED_DIFFICULTIES.items()
    ]
    if proposal.against:
        ways = [(_("Contest"), call, 1), (_("Fight"), replace(call, fight=True), 0)]
    options = [Option(label, way, _shown(state, _chance(sight, way)), appeal) for label, way, appeal in ways]
    options.append(Option(_("No"), DropRequest(proposal.id), appeal=0))
    purpose = _("“{text}”", text=proposal.purpose) if proposal.purpose else ""
    question = joined([log.asked(sight, proposal), purpose])
    yield Choice(
        f"proposal {proposal.id}", question, tuple(options), about=state.character(proposal.character).seat
    )


def _rewards(sight: Sight) -> Iterator[Choice]:
    for freak in sight.state.player_characters:
        if freak.id not in sight.state.board.unrewarded or not freak.player(sight.party):
            continue
        skills = [one for one in freak.sheet.skills if one.rank in NEXT_RANK and not one.is_save]
        options = [
            Option(
                one.name,
                RaiseSkill(freak.id, one.name),
                signed(RANKS[NEXT_RANK[one.rank]].value),
                2 + one.value,
            )
            for one in skills
        ]
        if options:
            question = _("{name} has grown. Which skill rises?", name=freak.name)
            yield Choice(f"reward {freak.id}", question, tuple(options), freak.seat)
