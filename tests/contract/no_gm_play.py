"""Evenings with no GM, in which each person does whatever their own page offers."""

from random import Random

import pytest
from msgspec.structs import replace

from oddtable import adventure, games
from oddtable.core.toml_files import write_toml
from oddtable.core.visibility import Sight
from oddtable.table import content
from oddtable.table.game_files import read_adventure
from tests.tabletop import Tabletop

SHIPPED = adventure.list().adventures
GAMES = [name for name in games.PACKAGES if games.load(name).autoplay]


def with_markers(game, adventure_id):
    """Each note, and each text that is read out later, holds a word that nothing else does."""
    file = read_adventure(game, content.shipped_adventure(game, adventure_id))
    words = (f"Word{number}q" for number in range(10_000))
    scenes = tuple(
        replace(
            scene,
            text=next(words),
            notes=next(words),
            outcomes=tuple(replace(one, text=next(words)) for one in scene.outcomes),
        )
        for scene in file.scenes
    )
    marked = replace(
        file,
        notes=next(words),
        scenes=scenes,
        characters=tuple(replace(one, notes=next(words)) for one in file.characters),
        handouts=tuple(replace(one, text=next(words)) for one in file.handouts),
        endings=tuple(replace(one, text=next(words)) for one in file.endings),
    )
    return write_toml(marked)


def seated(name, *friends, stand_ins=0, seed=0, file=None):
    table = Tabletop(games.load(name), *friends, start="no_gm", seed=seed, adventure=file)
    table.host = table.players[0]
    for person in table.players:
        person.pick_character(name=person.view.ready_made[0].name)
    for _ in range(stand_ins):
        table.host.add_stand_in()
    table.autoplay()
    return table


def take_a_turn(table, random):
    """Some person does what their own page offers, and the table answers."""
    for person in random.sample(table.players, len(table.players)):
        if person.seat.stand_in:
            continue
        sight = Sight(table.state, table.table.party, person.seat)
        character = sight.state.character_of(person.id)
        if character and (command := table.game.autoplay.stand_in(sight, character, table.dice)):
            table.play(person.seat, command)
        elif choices := person.view.choices:
            choice = random.choice(choices)
            person.choose(key=choice.key, option=random.randrange(len(choice.options)))
        else:
            continue
        table.autoplay()
        return
    pytest.fail(f"Nobody has anything to do after: {table.host.last_entry.text}")


def turns_to_the_end(table, seed=0):
    random = Random(seed)
    for _ in range(1000):
        if table.state.progress.ending:
            return
        take_a_turn(table, random)
        yield
    pytest.fail("The story does not end.")
