"""What each seat can do now."""

from msgspec.structs import replace

from oddtable.core.seats import Seat
from oddtable.core.values import Value, find
from oddtable.games.freaks.action_prompts import action_prompt
from oddtable.games.freaks.making import next_trait
from oddtable.games.freaks.parts import SAVES, TRAITS, Asset, AssetRank, SkillRank, Trait
from oddtable.games.freaks.sheet import Freak
from oddtable.games.freaks.sides import next_side
from oddtable.games.freaks.slots import ASSET_SLOTS, SKILL_SLOTS
from oddtable.games.freaks.state import Character, ContactNote, Sight, State, Suggestion


class TraitSlots(Value):
    trait: Trait
    save: str
    ranks: tuple[SkillRank, ...]


class MakePrompt(Value, tag="make"):
    """`step` is "monster", "traits", a trait whose skills are to be named, or "assets"."""

    step: str
    draft: Freak
    skill_slots: tuple[TraitSlots, ...]
    asset_slots: tuple[AssetRank, ...] = ASSET_SLOTS


class WingsPrompt(Value, tag="wings"):
    """Between rolls a player can still use assets."""

    character: str
    assets: tuple[Asset, ...]


class Cue(Value):
    """A roll that the open scene suggests, with its opponent found in the cast."""

    roll: Suggestion
    opponent: str | None


class JudgePrompt(Value, tag="judge"):
    """It holds no waiting action, so it changes only when a sheet or the scene does."""

    cast: tuple[Character, ...]
    cues: tuple[Cue, ...]
    contact_notes: tuple[ContactNote, ...]
    session: int
    next_scene: tuple[str, str] | None
    scene_is_open: bool
    physical_dice: bool
    saves: tuple[tuple[Trait, str], ...] = tuple(SAVES.items())

    @property
    def billed(self) -> list[Character]:
        """The players' freaks, then those in sight, then the hidden."""
        return sorted(self.cast, key=lambda one: (not one.seat, one.hidden))

    @property
    def unhurt(self) -> tuple[Character, ...]:
        """For the tools that show no damage, and so need not be drawn again when it is dealt."""
        return tuple(replace(one, sheet=one.sheet.healed) for one in self.billed)


def prompt(sight: Sight, seat: Seat) -> Value | None:
    state = sight.state
    for action in state.board.actions:
        side = next_side(action, state, sight.party)
        if state.character(side.character).player(sight.party) == (None if seat.is_gm else seat.id):
            return action_prompt(sight, action, side)
    if seat.is_gm:
        return _judge(state)
    character = state.character_of(seat.id)
    if character is None:
        draft = find(state.board.drafts, seat.id)
        return _make(draft.sheet) if draft else MakePrompt("monster", Freak(""), ())
    if state.board.action_of(character.id):
        return None
    return WingsPrompt(character.id, character.sheet.assets)


def _make(draft: Freak) -> MakePrompt:
    if draft.primary is None:
        return MakePrompt("traits", draft, ())
    slots = tuple(TraitSlots(trait, SAVES[trait], SKILL_SLOTS[draft.standing(trait)]) for trait in TRAITS)
    return MakePrompt(next_trait(draft) or "assets", draft, slots)


def _judge(state: State) -> JudgePrompt:
    scene, upcoming = state.open_scene, state.next_scene
    return JudgePrompt(
        cast=state.cast,
        cues=tuple(_cue(state, roll) for roll in scene.plan.rolls) if scene else (),
        contact_notes=state.board.contact_notes,
        session=state.board.session,
        next_scene=(upcoming.id, upcoming.title) if upcoming else None,
        scene_is_open=scene is not None,
        physical_dice=state.rules.physical_dice,
    )


def _cue(state: State, roll: Suggestion) -> Cue:
    opponent = state.extra_named(roll.opponent)
    return Cue(roll, opponent.id if opponent else None)
