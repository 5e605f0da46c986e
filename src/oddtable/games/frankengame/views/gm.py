"""What the GM can do now: judge slips, answer players, split, and call tests."""

from oddtable.core.commands import Command
from oddtable.core.messages import _
from oddtable.core.values import Value
from oddtable.games.frankengame.play.confirming import Terms, usual_terms
from oddtable.games.frankengame.play.minions import MinionsAttack, free_franks, ready_minions
from oddtable.games.frankengame.play.plan import Planned, planned_tests
from oddtable.games.frankengame.play.proposals import proposal_words
from oddtable.games.frankengame.play.referee import foe_move
from oddtable.games.frankengame.play.rounds import is_foes_turn, yet_to_act
from oddtable.games.frankengame.sheet import Trait
from oddtable.games.frankengame.state import Character, Proposal, Sight, Suggestion
from oddtable.games.frankengame.views.making import Review, review
from oddtable.games.frankengame.views.split import SplitPrompt, split_prompt


class ClaimedTrait(Value):
    """A trait in an open test, which the GM may refuse."""

    test: str
    character: str
    name: str
    trait: Trait


class Candidate(Value):
    """Someone whom the GM can call on. Health is left out, so that a wound does not redraw the forms."""

    id: str
    name: str
    frank: bool
    hidden: bool
    standing: bool
    traits: tuple[Trait, ...]
    attack_trait: int | None

    @property
    def option(self) -> tuple[str, str, str]:
        return self.id, self.name, _("hidden") if self.hidden else "" if self.standing else _("down")


class Prepared(Value):
    """One of the open scene's suggestions, by its place in the plan. The form starts on `foe_trait`."""

    at: int
    test: Suggestion
    foe: Candidate | None
    foe_trait: int | None


class Calls(Value):
    """All that the forms for calling a test are drawn from. It seldom changes."""

    cast: tuple[Candidate, ...]
    scene: str | None
    prepared: tuple[Prepared, ...]
    physical_dice: bool
    ended: bool


class GmPrompt(Value, tag="gm"):
    """Proposals that can be confirmed now come first. Each has the `terms` that its form begins with.

    Once the Franks and any minions have acted, `foe_move` has the name of the next foe and its move.
    Until then, the scene's suggested tests are ready to be called on the Frank who is `up_next`.
    """

    claims: tuple[ClaimedTrait, ...]
    review: Review | None
    splits: tuple[SplitPrompt, ...]
    proposals: tuple[tuple[Proposal, str], ...]
    no_franks: bool
    calls: Calls
    terms: tuple[Terms, ...]
    minions_attack: MinionsAttack | None
    hurt: tuple[str, ...]
    foe_move: tuple[str, Command] | None
    up_next: str | None


def gm_prompt(sight: Sight) -> GmPrompt:
    state, party, board, scene = sight.state, sight.party, sight.state.board, sight.state.open_scene
    cast, prepared = tuple(map(_candidate, sight.in_scene)), tuple(map(_prepared, planned_tests(state)))
    minions = board.minions and ready_minions(state, party)
    move = foe_move(state, party) if is_foes_turn(state, party) and not minions else None
    own_splits = [test for test in board.pending if not sight.player_of(test.to_split.character)]
    proposals = sorted(board.proposals, key=lambda one: any(map(board.roll_of, one.characters)))
    return GmPrompt(
        claims=tuple(
            ClaimedTrait(test.id, side.character, sight.name(side.character), side.trait)
            for test in board.pending
            for side in test.sides
            if side.trait and sight.known(side.character).seat
        ),
        review=review(sight),
        splits=tuple(split_prompt(sight, test) for test in own_splits),
        proposals=tuple((one, proposal_words(sight, one)) for one in proposals),
        no_franks=not (board.drafts or any(one.frank for one in cast)),
        calls=Calls(cast, scene.id if scene else None, prepared, state.rules.physical_dice, state.ended),
        terms=tuple(usual_terms(state, one) for one in proposals),
        minions_attack=MinionsAttack(board.round) if minions and free_franks(state, party) else None,
        hurt=tuple(one.id for one in state.cast if one.sheet.hurt),
        foe_move=move and (move[0].name, move[1]),
        up_next=_up_next(sight) if prepared else None,
    )


def _up_next(sight: Sight) -> str | None:
    state = sight.state
    franks = (one for one in yet_to_act(state, sight.party) if one.seat)
    return next((one.id for one in franks if not state.board.roll_of(one.id)), None)


def _candidate(one: Character) -> Candidate:
    frank, sheet = one.seat is not None, one.sheet
    attack_trait = None if frank else sheet.best_trait("physical")
    return Candidate(one.id, one.name, frank, one.hidden, not sheet.down, sheet.traits, attack_trait)


def _prepared(planned: Planned) -> Prepared:
    at, test, foe = planned
    trait = foe.sheet.best_trait(test.stat) if foe and test.foe_acts else None
    return Prepared(at, test, _candidate(foe) if foe else None, trait)
