"""What a game supplies so that the table can play a seat: a player's as a stand-in, or the GM's."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, get_args
from zlib import crc32

from oddtable.core.commands import Command
from oddtable.core.dice import Dice
from oddtable.core.state import Character, Scene
from oddtable.core.values import Value
from oddtable.core.visibility import AnySight

Temperament = Literal["bold", "careful", "selfish"]
TEMPERAMENTS: tuple[Temperament, ...] = get_args(Temperament)

ANYONE = "anyone"
"""In place of a seat: the first person to answer decides for all."""


def temperament(character: Character[Any]) -> Temperament:
    """It goes by the name, so a ready-made character behaves alike at every table."""
    return TEMPERAMENTS[crc32(character.name.encode()) % len(TEMPERAMENTS)]


def one_in(dice: Dice, times: int) -> bool:
    return dice.roll(1, times) == (1,)


class Option(Value):
    """One answer to a Choice. The table sends its `command` as the GM. Players see the `label` and `note`.

    A stand-in picks in proportion to `appeal`, which must come only from what that player can see.
    """

    label: str
    command: Command
    note: str = ""
    appeal: int = 1


class Choice(Value):
    """A decision of the GM's that, with no GM, is put to a player.

    It goes to `seat`. With none it is a judgement, which the people at the table take turns to make, but
    never the one whom it is `about`. With nobody to ask, the table picks by appeal.
    The `key` must change once it is answered, so that a double tap answers once.
    """

    key: str
    question: str
    options: tuple[Option, ...]
    seat: str | None = None
    about: str | None = None


def by_appeal(dice: Dice, options: Sequence[Option]) -> int:
    """The position of an option. If none has any appeal, it is the first."""
    [ticket] = dice.roll(1, sum(one.appeal for one in options) or 1)
    for at, option in enumerate(options):
        ticket -= option.appeal
        if ticket <= 0:
            return at
    return 0


def first_scene_coach(
    begin: str, in_play: Callable[[AnySight], str], decided: str
) -> Callable[[AnySight], str | None]:
    """A coach with a tip for before the first scene, tips during it, and one for when its goal is decided."""

    def coach(sight: AnySight) -> str | None:
        state = sight.state
        if any(scene.status == "played" for scene in state.scenes):
            return None
        if state.open_scene is None:
            return begin
        return decided if state.progress.result else in_play(sight)

    return coach


@dataclass(frozen=True, kw_only=True)
class Autoplay:
    """The table asks these again after every move. Each gives None, or nothing, until it has work to do."""

    stand_in: Callable[[AnySight, Character[Any], Dice], Command | None]
    """What a player's character does now, from their seat's own sight. Choices are made for them."""

    referee: Callable[[AnySight, Dice], Command | None]
    """With no GM: the GM's next move that needs no judgement, such as a foe's attack."""

    choices: Callable[[AnySight], Iterable[Choice]]
    """With no GM: the actions that the open scene offers each player, and whatever needs a judgement.

    A game that paces its scenes also offers the start of each.
    """

    coach: Callable[[AnySight], str | None]
    """In a lesson: what a new GM should do next, and why."""

    begin: Callable[[AnySight, Scene[Any]], Command] | None = None
    """With no GM: the command that begins a scene, if the game has one of its own."""
