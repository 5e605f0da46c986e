"""What the GM can do now: judge slips, answer players, split, and call tests."""

from collections.abc import Iterator

from oddtable.core.commands import Command
from oddtable.core.foes import Foes
from oddtable.core.messages import _
from oddtable.core.values import Value
from oddtable.games.frankengame.play.minions import MinionsAttack, free_franks, ready_minions
from oddtable.games.frankengame.play.proposals import Terms, proposal_words, usual_terms
from oddtable.games.frankengame.play.referee import foe_move
from oddtable.games.frankengame.play.rounds import frank_to_act, scene_is_in_play, yet_to_act
from oddtable.games.frankengame.sheet import Trait
from oddtable.games.frankengame.state import Character, Proposal, Sight, State, Suggestion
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
    """One of the open scene's suggestions, by its place in the plan. `foe_trait` is the default."""

    at: int
    test: Suggestion
    foe_hidden: bool
    foe_missing: bool
    foe_traits: tuple[Trait, ...] = ()
    foe_trait: int | None = None


class Calls(Value):
    """All that the forms for calling a test are drawn from. It seldom changes."""

    cast: tuple[Candidate, ...]
    scene: str | None
    prepared: tuple[Prepared, ...]
    physical_dice: bool
    ended: bool


class GmPrompt(Value, tag="gm"):
    """Proposals that can be confirmed now come first. Each has the `terms` that its form begins with.

    Once the Franks have acted, `foe_move` has the name of the next foe and its move.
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
    state, board, scene = sight.state, sight.state.board, sight.state.open_scene
    cast, prepared = tuple(map(_candidate, filter(state.in_scene, state.cast))), tuple(_prepared(state))
    proposals = sorted(board.proposals, key=lambda one: any(map(board.roll_of, one.characters)))
    return GmPrompt(
        claims=tuple(
            ClaimedTrait(test.id, side.character, sight.name(side.character), side.trait)
            for test in board.pending
            for side in test.sides
            if side.trait and sight.known(side.character).seat
        ),
        review=review(sight),
        splits=tuple(
            split_prompt(sight, test)
            for test in board.pending
            if not sight.player_of(test.to_split.character)
        ),
        proposals=tuple((one, proposal_words(sight, one)) for one in proposals),
        no_franks=not (board.drafts or any(one.frank for one in cast)),
        calls=Calls(cast, scene.id if scene else None, prepared, state.rules.physical_dice, state.ended),
        terms=tuple(usual_terms(state, one) for one in proposals),
        minions_attack=MinionsAttack(board.round) if _minions_can_attack(sight) else None,
        hurt=tuple(one.id for one in state.cast if one.sheet.hurt),
        foe_move=_foe_move(sight),
        up_next=_up_next(sight) if prepared else None,
    )


def _up_next(sight: Sight) -> str | None:
    state = sight.state
    franks = (one for one in yet_to_act(state, sight.party) if one.seat)
    return next((one.id for one in franks if not state.board.roll_of(one.id)), None)


def _foe_move(sight: Sight) -> tuple[str, Command] | None:
    """Minions have a button of their own."""
    state, party = sight.state, sight.party
    if (
        state.board.pending
        or not scene_is_in_play(state)
        or frank_to_act(state, party)
        or ready_minions(state, party)
    ):
        return None
    move = foe_move(state, party)
    return move and (move[0].name, move[1])


def _minions_can_attack(sight: Sight) -> bool:
    return bool(ready_minions(sight.state, sight.party) and free_franks(sight.state, sight.party))


def _candidate(one: Character) -> Candidate:
    frank, sheet = one.seat is not None, one.sheet
    trait = sheet.best_trait("physical")
    return Candidate(one.id, one.name, frank, one.hidden, not sheet.down, sheet.traits, trait)


def _prepared(state: State) -> Iterator[Prepared]:
    """A test against someone who is down is left out, and so is one for time that is already bought."""
    scene, foes = state.open_scene, Foes(state.cast)
    for at, test in enumerate(scene.plan.tests if scene else ()):
        if test.buys_time and state.progress.extra_round:
            continue
        foe = foes.named(test.against, scene)
        if foe is None:
            yield Prepared(at, test, foe_hidden=False, foe_missing=bool(test.against))
        elif not foe.sheet.down:
            trait = foe.sheet.best_trait(test.stat) if test.foe_acts else None
            yield Prepared(
                at, test, foe.hidden, foe_missing=False, foe_traits=foe.sheet.traits, foe_trait=trait
            )
