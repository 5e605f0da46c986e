"""Whatever a table writes to an adventure or character file, a table reads, and loading loses nothing."""

from contextlib import suppress
from random import Random

import msgspec
import pytest
from msgspec import inspect as shapes
from msgspec.structs import replace

from oddtable import Refusal, games
from oddtable.core.state import Premise, Scene
from oddtable.core.toml_files import CAST_LIMIT, HANDOUT_LIMIT, SAVED_SCENE_LIMIT, SCENE_LIMIT, write_toml
from oddtable.core.values import NAME_LIMIT, PROSE_LIMIT
from oddtable.table.adventure_saving import adventure_file
from oddtable.table.game_files import read_character, sheet_file
from tests.tabletop import Tabletop

every_game = pytest.mark.parametrize("game", [*map(games.load, games.PACKAGES)], ids=games.PACKAGES)
AWKWARD = [
    *"\"'\\\n\r\t\0\x1b\x7f\xa0\u2028\ufeff#[{,=é🧟 ",
    '"""',
    "'''",
    "\\\n",
    "\n" + "a." * 60,
    "plain words",
]


def text(random, length):
    """Text that TOML finds hard, and is never blank."""
    pieces = random.choices([*AWKWARD, *["\r\n"] * (random.random() < 0.01)], k=20)
    return ("x" + "".join(pieces) * (length // 20 + 1))[:length]


def at_its_limits(random, shape):
    """The JSON of a value whose every text, list and number is as small or as large as it may be."""
    match shape:
        case shapes.Metadata():
            return at_its_limits(random, shape.type)
        case shapes.UnionType():
            return at_its_limits(random, random.choice(shape.types))
        case shapes.StructType():
            return {field.encode_name: at_its_limits(random, field.type) for field in shape.fields}
        case shapes.CollectionType():
            return [
                at_its_limits(random, shape.item_type) for _ in range(random.choice([0, 1, shape.max_length]))
            ]
        case shapes.LiteralType():
            return random.choice(shape.values)
        case shapes.IntType():
            return random.choice([shape.ge, shape.le])
        case shapes.BoolType():
            return random.random() < 0.02
        case shapes.StrType():
            return text(random, shape.max_length)
    return None


def crowded(game, random, characters):
    table = Tabletop(game)
    while len(table.state.cast) < characters:
        with suppress(Refusal):  # Some sheets make no sense, such as one with Health above its maximum.
            sheet = at_its_limits(random, shapes.type_info(game.sheet))
            table.gm.add_character(sheet=sheet, notes=text(random, PROSE_LIMIT))
    return table


def saved(table):
    return write_toml(adventure_file(table.game, table.table))


def loaded(table):
    elsewhere = Tabletop(table.game)
    elsewhere.gm.load_adventure(file=saved(table))
    return elsewhere


def with_scenes(table, scenes):
    """Playing thousands of scenes would take too long."""
    table.history.append(table.table.with_play(state=replace(table.state, scenes=tuple(scenes))))
    return table


@every_game
def test_a_character_at_its_limits_comes_back_whole(game):
    for one in crowded(game, Random(0), 25).state.cast:
        file = sheet_file(game, one.sheet, one.notes)
        sheet, notes = read_character(game, write_toml(file))
        assert (sheet, notes) == (one.sheet, one.notes)


@every_game
@pytest.mark.parametrize("seed", range(2))
def test_an_adventure_with_each_part_at_its_limits_comes_back_whole(game, seed):
    random = Random(seed)
    table = crowded(game, random, 4)
    ids = [one.id for one in table.state.cast]
    plans = (msgspec.convert(at_its_limits(random, shapes.type_info(game.plan)), game.plan) for _ in range(4))
    with_scenes(
        table,
        (
            Scene(str(at), text(random, NAME_LIMIT), plan, *[text(random, PROSE_LIMIT)] * 2, (ids[at],))
            for at, plan in enumerate(plans)
        ),
    )
    prose = {"introduction": text(random, PROSE_LIMIT), "notes": text(random, PROSE_LIMIT)}
    table.gm.set_premise(title=text(random, NAME_LIMIT), **prose)
    for _ in range(HANDOUT_LIMIT if seed else 1):
        table.gm.add_handout(title=text(random, NAME_LIMIT), text=text(random, PROSE_LIMIT))
    assert adventure_file(game, loaded(table).table) == adventure_file(game, table.table)


@every_game
def test_a_full_cast_and_more_scenes_than_can_wait_to_be_played_come_back(game):
    table = Tabletop(game)
    guards = tuple(table.add("G" * NAME_LIMIT) for _ in range(CAST_LIMIT))
    played = [Scene(str(at), f"Played {at}", game.plan(), status="played") for at in range(SCENE_LIMIT + 20)]
    elsewhere = loaded(with_scenes(table, [*played, Scene("last", "Next", game.plan(), cast=guards)]))
    assert [one.title for one in elsewhere.state.scenes] == [one.title for one in table.state.scenes]
    assert [one.status for one in elsewhere.state.scenes] == ["played"] * 21 + ["unplayed"] * SCENE_LIMIT
    assert elsewhere.state.scenes[-1].cast == tuple(one.id for one in elsewhere.state.cast)


@pytest.mark.parametrize(
    ("scenes", "prose", "limit"),
    [(SAVED_SCENE_LIMIT + 1, "", "at most 5,000 scenes"), (130, "🧟" * PROSE_LIMIT, "at most 5 MB")],
    ids=["scenes", "bytes"],
)
def test_what_could_not_be_loaded_is_refused_when_saving(scenes, prose, limit):
    game = games.load("friction")
    table = with_scenes(Tabletop(game), (Scene(str(at), "Again", game.plan(), prose) for at in range(scenes)))
    with pytest.raises(Refusal, match=limit):
        saved(table)


def test_a_wounded_minion_is_saved_whole():
    table = Tabletop(games.load("frankengame"))
    table.gm.correct(character=table.add("Miller", health=9), sheet={"health": 0})
    miller = loaded(table).named("Miller").sheet
    assert (miller.health, miller.max_health, table.named("Miller").sheet.health) == (9, 9, 0)


def test_a_worn_freak_is_saved_unhurt_with_all_their_things():
    table = Tabletop(games.load("freaks"))
    peck = {"name": "Peck", "trait": "body", "rank": "expert"}
    bell = {"name": "Bell", "kind": "possession", "rank": "expert"}
    table.add("Goose", skills=[peck | {"damage": 2}], assets=[bell | {"used": 1, "stolen": True}])
    goose = loaded(table).named("Goose").sheet
    assert (goose.skills[0].damage, goose.assets[0].used, goose.assets[0].stolen) == (0, 0, False)


def test_a_foe_is_saved_and_copied_with_the_wealth_and_stones_that_it_spent():
    table = Tabletop(games.load("freaks"))
    wealth = [{"name": name, "kind": "wealth", "rank": "decent"} for name in ("Egg", "Nest", "Pond")]
    goose = table.add("Goose", hidden=False, monstrous=["Bites"], black_stones=2, assets=wealth)
    written = table.named("Goose").sheet
    table.gm.use_asset(character=goose, asset="Pond")
    table.gm.call_action(character=goose)
    table.gm.roll_action(action=table.state.board.pending[0].id, assets=["Nest"], stone="Bites")
    assert (len(table.named("Goose").sheet.assets), table.named("Goose").sheet.black_stones) == (1, 1)
    assert loaded(table).named("Goose").sheet == written
    table.gm.duplicate_character(character=goose)
    assert table.named("Goose (2)").sheet == replace(written, name="Goose (2)")

    table.gm.correct(character=goose, sheet={"black_stones": 0, "assets": []})
    assert loaded(table).named("Goose").sheet == replace(written, black_stones=0, assets=written.assets[1:])


def after_loading(own, file):
    table = Tabletop(games.load("friction"), "Ada")
    table.gm.set_premise(**msgspec.structs.asdict(own))
    table.gm.load_adventure(file=f'game = "friction"\n{file}')
    return table


def test_the_tables_own_premise_moves_to_the_notes():
    own = Premise("Mine", "It was dark.", "The butler.")
    table = after_loading(own, 'title = "Theirs"\nintroduction = "It was light."\nnotes = "The cook."')
    notes = "The cook.\n\nEarlier notes:\nThe butler.\n\n"
    notes += "Earlier introduction:\nIt was dark.\n\nEarlier title:\nMine"
    assert table.state.premise == Premise("Theirs", "It was light.", notes)
    assert "butler" not in table.ada.everything_seen


def test_what_a_file_leaves_out_or_repeats_stays_as_it_is():
    own = Premise("Mine", "It was dark.", "The butler.")
    assert after_loading(own, 'title = "Mine"\nnotes = "The butler."').state.premise == own


def test_notes_too_long_to_join_become_a_hidden_handout():
    table = after_loading(Premise("Mine", "", "b" * PROSE_LIMIT), 'title = "Mine"\nnotes = "The cook."')
    assert table.state.premise.notes == "The cook."
    assert [(one.title, one.text) for one in table.gm.view.handouts] == [("Earlier notes", "b" * PROSE_LIMIT)]
    assert not table.ada.view.handouts
