"""Offering the players the open scene's ways through, and its temptations."""

from collections.abc import Iterator

from oddtable.core.commands import Command
from oddtable.core.events import Event, Line, aside
from oddtable.core.messages import _
from oddtable.core.values import Id
from oddtable.games.friction.play.acting import attempt_at
from oddtable.games.friction.state import CommandContext, Ideas, Sight, State


class OfferIdeas(Command):
    """Put the open scene's ways through and its temptations on the players' pages, each as one tap."""

    scene: Id

    def decide(self, context: CommandContext) -> Iterator[Event]:
        attempt_at(context.state, self.scene)
        return offer_ideas(context.state)


def unoffered_ideas(state: State) -> Ideas | None:
    scene = state.open_scene
    assert scene
    ideas = Ideas(scene.plan.by_power, scene.plan.by_influence, scene.temptations)
    return None if ideas == state.board.ideas else ideas


def offer_ideas(state: State) -> Iterator[Event]:
    if ideas := unoffered_ideas(state):
        yield IdeasOffered(ideas)


class IdeasOffered(Event, tag="ideas_offered"):
    ideas: Ideas

    def evolve(self, state: State) -> State:
        return state.with_board(ideas=self.ideas)

    def log_line(self, sight: Sight) -> Line | None:
        return None if sight.party.no_gm else aside(_("The GM offers some ideas, not all of them good."))
