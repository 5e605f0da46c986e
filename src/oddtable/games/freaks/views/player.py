"""What each seat can do now."""

from oddtable.core.seats import Seat
from oddtable.core.values import Value, find
from oddtable.games.freaks.play.making import next_trait
from oddtable.games.freaks.play.sides import next_side
from oddtable.games.freaks.rules import SAVES, TRAITS, Asset, AssetRank, Skill, SkillRank, Trait, skill_value
from oddtable.games.freaks.sheet import ASSET_SLOTS, SKILL_SLOTS, Freak
from oddtable.games.freaks.state import Sight, State, Suggestion
from oddtable.games.freaks.views.action import action_prompt, ready_prompt


class TraitSlots(Value):
    trait: Trait
    save: str
    ranks: tuple[SkillRank, ...]

    def value(self, rank: SkillRank) -> int:
        return skill_value(rank)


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


class Performer(Value):
    """As much of a character as a call needs. Someone hidden declares `secret_assets` with the call."""

    id: str
    name: str
    skills: tuple[Skill, ...]
    hidden: bool = False
    secret_assets: tuple[Asset, ...] = ()

    @property
    def skill_names(self) -> tuple[str, ...]:
        return tuple([skill.name for skill in self.skills])


class JudgePrompt(Value, tag="judge"):
    """The show is `over` after the last scene. `beaten` has just lost a contest."""

    freaks: tuple[Performer, ...]
    extras: tuple[Performer, ...]
    cues: tuple[Suggestion, ...]
    beaten: Performer | None
    session: int
    over: bool
    physical_dice: bool

    @property
    def names(self) -> tuple[tuple[str, str, str], ...]:
        cast = self.freaks + self.extras
        return tuple([(one.id, one.name, "hidden" if one.hidden else "") for one in cast])


def prompt(sight: Sight, seat: Seat) -> Value | None:
    state = sight.state
    for action in state.board.actions:
        side = next_side(action, sight)
        if sight.player_of(side.character) == (None if seat.is_gm else seat.id):
            return action_prompt(sight, action, side)
    if seat.is_gm:
        return _judge(state)
    character = state.character_of(seat.id)
    if character is None:
        draft = find(state.board.drafts, seat.id)
        return _make(draft.sheet) if draft else MakePrompt("monster", Freak(""), ())
    for action in state.board.actions:
        if own_side := action.side_of(character.id):
            return ready_prompt(sight, action, own_side)
    return WingsPrompt(character.id, character.sheet.usable_assets())


def _make(draft: Freak) -> MakePrompt:
    if draft.primary is None:
        return MakePrompt("traits", draft, ())
    slots = tuple(TraitSlots(trait, SAVES[trait], SKILL_SLOTS[draft.standing(trait)]) for trait in TRAITS)
    return MakePrompt(next_trait(draft) or "assets", draft, slots)


def _judge(state: State) -> JudgePrompt:
    freaks, in_sight, hidden = [], [], []
    for one in state.cast:
        sheet = one.sheet
        if one.hidden:
            hidden.append(Performer(one.id, sheet.name, sheet.skills, True, sheet.usable_assets()))
        elif one.seat:
            freaks.append(Performer(one.id, sheet.name, sheet.skills))
        else:
            in_sight.append(Performer(one.id, sheet.name, sheet.skills))
    scene, beaten = state.open_scene, find(freaks + in_sight + hidden, state.board.beaten)
    return JudgePrompt(
        freaks=tuple(freaks),
        extras=(*in_sight, *hidden),
        cues=scene.plan.rolls if scene and freaks else (),
        beaten=beaten if beaten and beaten.skills else None,
        session=state.board.session,
        over=state.board.over,
        physical_dice=state.rules.physical_dice,
    )
