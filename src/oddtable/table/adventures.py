"""Loading an adventure file into a table."""

from collections.abc import Iterable, Iterator
from functools import partial, reduce
from typing import Any, ClassVar

from msgspec.structs import replace

from oddtable.core.cast import CharacterJoined
from oddtable.core.commands import Command, Sender
from oddtable.core.events import Event
from oddtable.core.foes import Foes, same_foes
from oddtable.core.game import AnyGame
from oddtable.core.messages import _
from oddtable.core.refusal import Refusal
from oddtable.core.scenes import AdventureLoaded, SceneWritten
from oddtable.core.state import AnyState, Character, Plan, Premise, Scene, Sheet
from oddtable.core.story import Ending, Goal, Outcome
from oddtable.core.story_events import EndingsWritten
from oddtable.core.toml_files import AdventureText
from oddtable.core.values import Id, find, put
from oddtable.table import content
from oddtable.table.adventure_faults import refuse_faults
from oddtable.table.adventure_files import AnyAdventure, HandoutFile, SceneFile, chapters_of
from oddtable.table.adventure_names import References, by_title
from oddtable.table.clocks import add_clock
from oddtable.table.game_files import read_adventure
from oddtable.table.handouts import add_handout
from oddtable.table.outcomes import skip_to
from oddtable.table.premise import merged_premise
from oddtable.table.sequels import has_ended, is_told, is_under_way, make_way
from oddtable.table.table import Clock, Handout, TableContext


class LoadAdventure(Command):
    """Add all that is in an adventure's `file`, or in a shipped `adventure`: by default the starter."""

    slow: ClassVar[bool] = True

    file: AdventureText | None = None
    adventure: Id | None = None

    def decide(self, context: TableContext) -> Iterator[Event]:
        game, file = context.game, self.file
        loaded = content.adventure(game, self.adventure) if file is None else read_adventure(game, file)
        if is_under_way(context.state, loaded):
            props = replace(loaded, scenes=(), clocks=(), endings=(), prize="")
            return load_adventure(context, props, whole=False)
        return load_adventure(context, loaded)


class AddAdventure(Command):
    """Sent by the host for an organiser, once it has stored the adventure's pictures."""

    by: ClassVar[Sender] = "host"
    slow: ClassVar[bool] = True

    adventure: AnyAdventure
    whole: bool

    def decide(self, context: TableContext) -> Iterator[Event]:
        if context.party.no_gm:
            if not (self.whole and is_told(context.state)):
                raise Refusal(_("The next adventure begins after this one has ended."))
            refuse_faults(context.game, self.adventure)
            context.seat = context.party.first_gm
        if self.whole and is_under_way(context.state, self.adventure):
            raise Refusal(_("“{title}” is already at this table.", title=self.adventure.title))
        return load_adventure(context, self.adventure, whole=self.whole)


def load_adventure(context: TableContext, adventure: AnyAdventure, *, whole: bool = True) -> Iterator[Event]:
    """If it is not `whole` but an excerpt, the table keeps its own premise."""
    if whole:
        yield from make_way(context, adventure)
    if adventure.set_up:
        yield from adventure.set_up.load(context.state)
    before, cast = context.state, _with_portraits(tuple(_cast(context, adventure)), adventure.portraits)
    loaded = Premise(adventure.title, adventure.introduction, adventure.notes)
    premise, overflow = merged_premise(before, loaded if whole else before.premise)
    scene_ids = [context.new_id() for _scene in adventure.scenes]
    ending_ids = [context.new_id() for _ending in adventure.endings]
    handouts = _handouts(context, (*adventure.handouts, *overflow))
    clocks = [Clock(context.new_id(), one.title, one.segments, hidden=one.hidden) for one in adventure.clocks]
    in_file, at_table = Foes(cast), Foes(reduce(put, cast, before.cast))
    ids = References(
        lambda name: foe.id if (foe := in_file.named(name, None)) else None,
        by_title(adventure.scenes, scene_ids),
        by_title(clocks, (one.id for one in clocks)),
        by_title(handouts, (one.id for one in handouts)),
        by_title(adventure.endings, ending_ids),
    )
    chapters = chapters_of(adventure.scenes)
    scenes = map(partial(_scene, ids), adventure.scenes, scene_ids, chapters)
    scenes_here = (replace(one, plan=_plan(context.game, one, in_file, at_table)) for one in scenes)
    if whole:
        yield AdventureLoaded(premise, cast, tuple(scenes_here))
    else:
        yield from (CharacterJoined(one) for one in cast if not find(before.cast, one.id))
        yield from map(SceneWritten, scenes_here)
    if has_ended(before) and scene_ids:  # The last adventure's unplayed branches must not come first.
        yield from skip_to(context.state, scene_ids[0])
    for handout in handouts:
        if not find(context.table.play.handouts, handout.id):
            yield from add_handout(context, handout)
    for clock in clocks:
        yield from add_clock(context, clock)
    if adventure.endings or adventure.prize:
        endings = (
            Ending(ending_id, one.title, one.text, one.good, one.clock and ids.clock(one.clock))
            for ending_id, one in zip(ending_ids, adventure.endings, strict=True)
        )
        yield EndingsWritten((*context.state.endings, *endings), adventure.prize or before.prize)


def _scene(ids: References, one: SceneFile[Any], scene_id: str, chapter: str) -> Scene[Any]:
    listed, lurking = (
        tuple(filter(None, map(ids.character, names))) for names in (one.characters, one.lurking)
    )
    return Scene(
        scene_id,
        one.title,
        one.plan,
        one.text,
        one.notes,
        tuple(character for character in listed if character not in lurking),
        lurking,
        "played" if one.played else "unplayed",
        one.picture,
        chapter=chapter,
        goal=ids.goal(one.goal or Goal(), Goal),
        outcomes=tuple(ids.outcome(outcome, Outcome) for outcome in one.outcomes),
        handouts=ids.handouts(one.handouts),
        temptations=one.temptations,
        setbacks=one.setbacks,
    )


def _plan(game: AnyGame, scene: Scene[Any], in_file: Foes[Any], at_table: Foes[Any]) -> Plan:
    plan: Plan = scene.plan or game.plan()
    return plan.with_foes(same_foes(in_file, scene, at_table, scene))


def _handouts(context: TableContext, files: Iterable[HandoutFile]) -> list[Handout]:
    """One that the table has already is used again."""
    held = {HandoutFile(one.title, one.text, one.picture): one for one in context.table.play.handouts}
    return [held.get(one) or Handout(context.new_id(), one.title, one.text, one.picture) for one in files]


def _cast(context: TableContext, adventure: AnyAdventure) -> Iterator[Character[Any]]:
    """The file's characters. One whom the table has already is used again, and starts afresh if idle."""
    state = context.state
    unmatched = [one for one in state.cast if not one.seat]
    for one in adventure.characters:
        sheet = one.to_sheet().settled(None)
        old = next((old for old in unmatched if _is_same(state, old, sheet, one.notes)), None)
        if old is None:
            yield Character(context.new_id(), sheet, hidden=True, notes=one.notes)
            continue
        unmatched.remove(old)
        in_play = state.board.roll_of(old.id) or (state.open_scene and state.in_scene(old))
        # One who is still hidden keeps any changes that the GM has prepared.
        afresh = state.board.as_prepared(old) if old.hidden else sheet
        yield old if in_play else replace(old, sheet=afresh, hidden=True)


def _with_portraits(
    cast: tuple[Character[Any], ...], portraits: dict[str, str]
) -> tuple[Character[Any], ...]:
    foes = Foes(cast)
    by_id = {foe.id: picture for name, picture in portraits.items() if (foe := foes.named(name, None))}
    return tuple(replace(one, portrait=by_id.get(one.id, one.portrait)) for one in cast)


def _is_same(state: AnyState, character: Character[Any], sheet: Sheet, notes: str) -> bool:
    """A name alone may be another Guard's. Play changes sheets, so notes are the better evidence."""
    alike = character.name == sheet.name and character.notes == notes
    return alike and (bool(notes) or state.board.as_prepared(character) == sheet.fresh())
