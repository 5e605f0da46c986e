"""Declaring assets in the open before a roll, and the Judge's right to refuse one (F3)."""

from collections.abc import Iterator
from typing import Annotated, ClassVar

from msgspec import Meta
from msgspec.structs import replace

from oddtable.core.cast import something_hidden
from oddtable.core.commands import Command, Sender
from oddtable.core.events import Event, Line, aside
from oddtable.core.refusal import Refusal, TooLate
from oddtable.core.values import Id, Name, OptionalPhrase, find, put
from oddtable.core.wording import count
from oddtable.games.freaks.house_rules import Rules
from oddtable.games.freaks.play.sides import can_pay, fresh_side, has_choice, side_bonus
from oddtable.games.freaks.rules import Asset
from oddtable.games.freaks.sheet import Freak
from oddtable.games.freaks.state import Action, Character, CommandContext, Side, Sight, State
from oddtable.games.freaks.views import log

AssetNames = Annotated[
    tuple[Name, ...], Meta(max_length=160, description="A possession is named once for each charge.")
]
StoneQuality = Annotated[
    OptionalPhrase, Meta(description="A quality to spend a stone on, under the house rule stone_bonus.")
]


class Declare(Command):
    """Declare what a character adds to an action, which may be nothing. The actor declares first."""

    by: ClassVar[Sender] = "anyone"

    action: Id
    character: Id
    assets: AssetNames = ()
    stone: StoneQuality = ""

    def decide(self, context: CommandContext) -> Iterator[Event]:
        action, character = context.state.board.action(self.action), context.controlled(self.character)
        side = _side_of(action, character)
        if side.declared:
            raise TooLate(f"{character.name} has nothing more to declare.")
        if side != action.undeclared[0]:
            raise Refusal("The actor declares first, and the defender answers.")
        declared = declared_side(character.sheet, action.rules, side, self.assets, self.stone)
        yield Declared(action.id, declared)


def _side_of(action: Action, character: Character) -> Side:
    side = action.side_of(character.id)
    if side is None:
        raise Refusal(f"{character.name} has no part in that action.", "character")
    return side


def declared_side(sheet: Freak, rules: Rules, side: Side, typed: tuple[str, ...], stone: str = "") -> Side:
    assets = [sheet.choose_asset(name, "assets") for name in typed]
    for asset in assets:
        if asset.name in side.refused:
            raise Refusal(f"The Judge has ruled that {asset.name} does not fit this roll.", "assets")
        must_have(asset, assets.count(asset), "assets")
    if stone:
        if not rules.stone_bonus:
            raise Refusal(
                "Stones only keep count here. The house rule “Stone bonus” lets them be spent.", "stone"
            )
        stone = sheet.choose_quality(stone, "stone")
        if not sheet.stones(colour := sheet.colour_of(stone)):
            raise Refusal(f"That quality takes a {colour} stone, and {sheet.name} has none.", "stone")
    return replace(side, declared=True, assets=tuple(asset.name for asset in assets), stone=stone)


def must_have(asset: Asset, uses: int, field: str) -> None:
    if uses <= asset.uses_left:
        return
    if asset.stolen:
        raise Refusal(f"{asset.name} has been stolen, and is no use until it comes back.", field)
    rule = {
        "possession": f"has {count(asset.uses_left, 'charge')} left. They return next game session",
        "contact": "is a contact, and helps only once a game session",
        "wealth": "is wealth, and is spent once and for all",
    }
    raise Refusal(f"{asset.name} {rule[asset.kind]}.", field)


class TakeBack(Command):
    """Take back a declaration before the dice are rolled, and choose again."""

    by: ClassVar[Sender] = "anyone"

    action: Id
    character: Id

    def decide(self, context: CommandContext) -> Iterator[Event]:
        action, character = context.state.board.action(self.action), context.controlled(self.character)
        side = _side_of(action, character)
        if not (side.declared and has_choice(character, action.rules, side.refused)):
            raise TooLate(f"{character.name} has nothing to take back.")
        yield DeclarationReopened(_reopened(context.state, action, side), character.id)


class RefuseAsset(Command):
    """Rule that an asset, declared or not, does not fit a waiting roll. Its owner keeps it."""

    action: Id
    character: Id
    asset: Name

    def decide(self, context: CommandContext) -> Iterator[Event]:
        action, character = context.state.board.action(self.action), context.character(self.character)
        side, asset = _side_of(action, character), character.sheet.choose_asset(self.asset).name
        if asset in side.refused:
            raise TooLate(f"{asset} is already ruled out.", "asset")
        action = _reopened(context.state, action, replace(side, refused=(*side.refused, asset)))
        yield DeclarationReopened(action, character.id, asset)


def keep_declaration_true(context: CommandContext, character_id: str) -> Iterator[Event]:
    """Someone who no longer has what they declared declares again."""
    action = context.state.board.action_of(character_id)
    side = action.side_of(character_id) if action else None
    if action and side and not can_pay(context.state.character(character_id).sheet, side, action.rules):
        yield DeclarationReopened(_reopened(context.state, action, side), character_id)


def _reopened(state: State, action: Action, side: Side) -> Action:
    """The defender answers the actor, so when the actor declares again they both do, unless hidden."""
    character, defender = state.character(side.character), action.defender
    action = action.with_side(fresh_side(character, side.skill, action.rules, side.refused))
    if defender and defender.character != character.id and not state.character(defender.character).hidden:
        return _reopened(state, action, defender)
    return action


class Declared(Event, tag="declared"):
    action: str
    side: Side

    def evolve(self, state: State) -> State:
        action = find(state.board.actions, self.action)
        assert action
        return state.with_board(actions=put(state.board.actions, action.with_side(self.side)))

    def log_line(self, sight: Sight) -> Line:
        character = sight.character(self.side.character)
        if character is None:
            return something_hidden(sight)
        bonus = side_bonus(character.sheet, self.side, sight.state.board.action(self.action).rules)
        if not bonus:
            return aside(f"{character.name} uses no assets.")
        declared = log.declaration(character.sheet, self.side)
        return aside(f"{character.name} declares {declared}, for +{bonus}.")


class DeclarationReopened(Event, tag="declaration_reopened"):
    """`refused` is the asset that the Judge ruled out, if that is why."""

    action: Action
    character: str
    refused: str = ""

    def evolve(self, state: State) -> State:
        return state.with_board(actions=put(state.board.actions, self.action))

    def log_line(self, sight: Sight) -> Line:
        character = sight.character(self.character)
        if character is None:
            return something_hidden(sight)
        if self.refused:
            return Line(f"The Judge rules that {self.refused} does not fit. {character.name} keeps it.")
        return aside(f"{character.name}’s declaration is taken back.")
