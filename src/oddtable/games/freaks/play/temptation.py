"""The Judge tempts a freak, who gives in or resists (F9)."""

from collections.abc import Iterator

from msgspec.structs import replace

from oddtable.core.commands import Command
from oddtable.core.events import Event
from oddtable.core.messages import _
from oddtable.core.refusal import Refusal, TooLate
from oddtable.core.shipped import restore_shipped
from oddtable.core.values import Id, OptionalPhrase, Phrase
from oddtable.games.freaks.play.calling import ActionCalled
from oddtable.games.freaks.play.declaring import fresh_side
from oddtable.games.freaks.play.requests import RequestAnswered, RequestCommand, RequestMade
from oddtable.games.freaks.play.stones import GaveIn, earn
from oddtable.games.freaks.rules import RESISTING_DIFFICULTY, RESISTING_SAVE
from oddtable.games.freaks.state import Action, CommandContext, State, Temptation


class Tempt(Command):
    """Name one of a freak's monstrous qualities, and what it `wants` now if that is not said aloud."""

    character: Id
    quality: Phrase
    wants: OptionalPhrase = ""

    def decide(self, context: CommandContext) -> Iterator[Event]:
        freak = context.character(self.character)
        quality = freak.sheet.choose_quality(self.quality)
        if not freak.seat:
            raise Refusal(_("Only a player’s freak can be tempted."), "character")
        if quality not in freak.sheet.monstrous:
            raise Refusal(_("Only a monstrous quality tempts, and “{it}” redeems.", it=quality), "quality")
        if context.state.board.requests_of(Temptation, freak.id):
            raise TooLate(_("{name} is already being tempted.", name=freak.name))
        scene = context.state.open_scene
        wants = restore_shipped(self.wants, scene and scene.temptations)
        yield RequestMade(Temptation(context.new_id(), freak.id, quality, wants))


class GiveIn(RequestCommand):
    """Give in to a temptation, and take a black stone."""

    def decide(self, context: CommandContext) -> Iterator[Event]:
        temptation = self.look_up(context, Temptation)
        yield RequestAnswered(temptation.id)
        yield from earn(GaveIn(temptation.character, "black", 1, temptation.quality), context.state)


class Resist(RequestCommand):
    """Resist a temptation. That calls for a harmless medium roll of the Self save, for a white stone."""

    def decide(self, context: CommandContext) -> Iterator[Event]:
        state, temptation = context.state, self.look_up(context, Temptation)
        state.board.must_be_free(state.character(temptation.character))
        yield RequestAnswered(temptation.id)
        yield ActionCalled(resistance(state, temptation, context.new_id()))


def resistance(state: State, temptation: Temptation, action_id: str = "") -> Action:
    side = fresh_side(state.character(temptation.character), RESISTING_SAVE, state.rules)
    task = Action(action_id, state.rules, side, difficulty=RESISTING_DIFFICULTY, harmless=True)
    return replace(task, resists=temptation.quality)
