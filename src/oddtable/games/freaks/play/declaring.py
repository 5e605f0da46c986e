"""Declaring assets in the open before a roll, and the Judge's right to refuse one (F3)."""

from collections.abc import Iterator
from typing import Annotated, ClassVar

from msgspec import Meta
from msgspec.structs import replace

from oddtable.core.cast import something_hidden
from oddtable.core.commands import Command, Sender
from oddtable.core.events import Event, Line, aside
from oddtable.core.messages import _, ngettext
from oddtable.core.pending import RollPending
from oddtable.core.refusal import Refusal, TooLate
from oddtable.core.values import Id, Name, OptionalPhrase, by_id
from oddtable.games.freaks.house_rules import Rules
from oddtable.games.freaks.play.sides import modifiers
from oddtable.games.freaks.rules import A_STONE
from oddtable.games.freaks.sheet import Asset, Freak
from oddtable.games.freaks.state import Action, Character, CommandContext, Side, Sight, State
from oddtable.games.freaks.views import log

AssetNames = Annotated[
    tuple[Name, ...], Meta(max_length=160, description="A possession is named once for each charge.")
]
StoneQuality = Annotated[
    OptionalPhrase, Meta(description="A quality to spend a stone on, under the house rule stone_bonus.")
]


class SideCommand(Command):
    """The base of commands about one character's side of an action."""

    by: ClassVar[Sender] = "anyone"

    action: Id
    character: Id

    def look_up(self, context: CommandContext) -> tuple[Action, Character, Side]:
        action, character = context.state.board.roll(self.action), context.controlled(self.character)
        if character.id not in action.characters:
            raise Refusal(_("{name} has no part in that action.", name=character.name), "character")
        return action, character, action.side_of(character.id)


class Declare(SideCommand):
    """Declare what a character adds to an action, which may be nothing. The actor declares first."""

    assets: AssetNames = ()
    stone: StoneQuality = ""

    def decide(self, context: CommandContext) -> Iterator[Event]:
        action, character, side = self.look_up(context)
        if side.declared:
            raise TooLate(_("{name} has nothing more to declare.", name=character.name))
        if side != action.undeclared[0]:
            raise Refusal(_("The actor declares first, and the defender answers."))
        yield Declared(action.id, declared_side(character.sheet, action.rules, side, self.assets, self.stone))


def _has_choice(character: Character, rules: Rules, refused: tuple[str, ...]) -> bool:
    """Whether to ask what they declare. Asking someone hidden would give away that they have assets."""
    sheet = character.sheet
    return not character.hidden and bool(sheet.usable_assets(refused) or sheet.usable_qualities(rules))


def fresh_side(character: Character, skill: str, rules: Rules, refused: tuple[str, ...] = ()) -> Side:
    return Side(character.id, skill, declared=not _has_choice(character, rules, refused), refused=refused)


def declared_side(sheet: Freak, rules: Rules, side: Side, typed: tuple[str, ...], stone: str = "") -> Side:
    assets = [sheet.choose_asset(name, "assets") for name in typed]
    for asset in assets:
        if asset.name in side.refused:
            ruled_out = _("The Judge has ruled that {asset} does not fit this roll.", asset=asset.name)
            raise Refusal(ruled_out, "assets")
        must_have(asset, assets.count(asset), "assets")
    if stone:
        if not rules.stone_bonus:
            no_use = _("Stones only keep count here. The house rule “Stone bonus” lets them be spent.")
            raise Refusal(no_use, "stone")
        stone = sheet.choose_quality(stone, "stone")
        if not sheet.stones(colour := sheet.colour_of(stone)):
            none = _("That quality takes {stone}, and {name} has none.", stone=A_STONE[colour])
            raise Refusal(none.filled(name=sheet.name), "stone")
    return replace(side, declared=True, assets=tuple(asset.name for asset in assets), stone=stone)


def must_have(asset: Asset, uses: int, field: str) -> None:
    if uses <= asset.uses_left:
        return
    charges = ngettext("{count} charge", "{count} charges", asset.uses_left)
    why = {
        "stolen": _("{asset} has been stolen, and is no use until it comes back."),
        "possession": _("{asset} has {charges} left. They return next game session.", charges=charges),
        "contact": _("{asset} is a contact, and helps only once a game session."),
        "wealth": _("{asset} is wealth, and is spent once and for all."),
    }
    raise Refusal(why["stolen" if asset.stolen else asset.kind].filled(asset=asset.name), field)


def may_take_back(state: State, action: Action, side: Side) -> bool:
    return side.declared and _has_choice(state.character(side.character), action.rules, side.refused)


class TakeBack(SideCommand):
    """Take back a declaration before the dice are rolled, and choose again."""

    def decide(self, context: CommandContext) -> Iterator[Event]:
        action, character, side = self.look_up(context)
        if not may_take_back(context.state, action, side):
            raise TooLate(_("{name} has nothing to take back.", name=character.name))
        yield DeclarationReopened(_reopened(context.state, action, side), character.id)


class RefuseAsset(SideCommand):
    """Rule that an asset, declared or not, does not fit a waiting roll. Its owner keeps it."""

    by: ClassVar[Sender] = "gm"

    asset: Name

    def decide(self, context: CommandContext) -> Iterator[Event]:
        action, character, side = self.look_up(context)
        asset = character.sheet.choose_asset(self.asset).name
        if asset in side.refused:
            raise TooLate(_("{asset} is already ruled out.", asset=asset), "asset")
        action = _reopened(context.state, action, replace(side, refused=(*side.refused, asset)))
        yield DeclarationReopened(action, character.id, asset)


class AllowAssets(SideCommand):
    """Say that the assets that a character has declared fit the roll. Their player need not wait for this."""

    by: ClassVar[Sender] = "gm"

    def decide(self, context: CommandContext) -> Iterator[Event]:
        action, character, side = self.look_up(context)
        if side.allowed or not side.assets:
            raise TooLate(_("{name} has declared nothing that needs an answer.", name=character.name))
        yield AssetsAllowed(action.with_side(replace(side, allowed=True)), character.id)


def recheck_declaration(context: CommandContext, character_id: str) -> Iterator[Event]:
    """Someone who no longer has what they declared declares again."""
    if action := context.state.board.roll_of(character_id):
        sheet, side = context.state.character(character_id).sheet, action.side_of(character_id)
        try:
            declared_side(sheet, action.rules, side, side.assets, side.stone)
        except Refusal:
            yield DeclarationReopened(_reopened(context.state, action, side), character_id)


def _reopened(state: State, action: Action, side: Side) -> Action:
    """The side declares again. If it is the actor, so does a defender who is in sight."""
    character, defender = state.character(side.character), action.defender
    action = action.with_side(fresh_side(character, side.skill, action.rules, side.refused))
    if defender and defender.character != character.id and not state.character(defender.character).hidden:
        return _reopened(state, action, defender)
    return action


class Declared(Event, tag="declared"):
    action: str
    side: Side

    def evolve(self, state: State) -> State:
        return state.with_roll(by_id(state.board.pending, self.action).with_side(self.side))

    def log_line(self, sight: Sight) -> Line:
        character = sight.character(self.side.character)
        if character is None:
            return something_hidden(sight)
        name, assets = character.name, log.declared_assets(character.sheet, self.side)
        if bonus := modifiers(sight.state, self.side, sight.state.board.roll(self.action).rules)[1]:
            return aside(_("{name} declares {assets}, for +{bonus}.", name=name, assets=assets, bonus=bonus))
        return aside(_("{name} uses no assets.", name=name))


class SideChanged(RollPending[Action]):
    """A change to one character's side. If they are hidden, players learn only that it happened."""

    character: str

    def line(self, name: str) -> Line:
        raise NotImplementedError

    def log_line(self, sight: Sight) -> Line:
        character = sight.character(self.character)
        return self.line(character.name) if character else something_hidden(sight)


class AssetsAllowed(SideChanged, tag="assets_allowed"):
    def line(self, name: str) -> Line:
        return aside(_("The Judge allows what {name} has declared.", name=name))


class DeclarationReopened(SideChanged, tag="declaration_reopened", rename={"roll": "action"}):
    """`refused` is the asset that the Judge ruled out, if that is why."""

    roll: Action
    refused: str = ""

    def line(self, name: str) -> Line:
        if self.refused:
            ruling = _("The Judge rules that {asset} does not fit. {name} keeps it.")
            return Line(ruling.filled(asset=self.refused, name=name))
        return aside(_("{name}’s declaration is taken back.", name=name))
