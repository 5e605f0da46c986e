"""Any roll, sheet, adventure or command is read or refused, and never a crash or a hang."""

import json
import tomllib
from contextlib import suppress
from copy import deepcopy

import pytest
import tomli_w
from hypothesis import given, settings
from hypothesis import strategies as st

from oddtable import Refusal, games, to_json
from oddtable.core.toml_files import write_toml
from oddtable.games import frankengame
from oddtable.table.content import ready_made, starter_adventure
from oddtable.table.game_files import read_adventure, read_sheet, sheet_file
from tests.contract.random_play import Evening
from tests.tabletop import Tabletop

HALF = "\udcff"
SCALARS = st.one_of(
    st.integers(-2, 12),
    st.integers(),
    st.floats(),
    st.booleans(),
    st.dates(),
    st.text(max_size=5),
    st.just(""),
)
JUNK = SCALARS | st.lists(SCALARS, max_size=3) | st.dictionaries(st.text(max_size=3), SCALARS, max_size=2)


def places(value):
    """Each (container, key) in a document."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


@st.composite
def spoilt(draw, file):
    """The file with a value changed, lost, doubled or misplaced, or with some characters mistyped."""
    document = tomllib.loads(file)
    everywhere = st.sampled_from(list(places(document)))
    (container, key), (elsewhere, other) = draw(everywhere), draw(everywhere)
    match draw(st.sampled_from(["change", "change", "lose", "double", "misplace", "mistype"])):
        case "change":
            container[key] = draw(JUNK)
        case "lose":
            del container[key]
        case "double" if isinstance(container, list):
            container.append(container[key])
        case "double":
            container[key.upper()] = container[key]
        case "misplace":
            container[key] = deepcopy(elsewhere[other])
        case "mistype":
            at = draw(st.integers(0, len(file)))
            return file[:at] + draw(st.text(max_size=3)) + file[at + draw(st.integers(0, 9)) :]
    return tomli_w.dumps(document)


@pytest.mark.parametrize("name", games.PACKAGES)
@settings(max_examples=150)
@given(data=st.data())
def test_a_spoilt_sheet_is_refused_or_can_be_written_again(name, data):
    game = games.load(name)
    file = data.draw(spoilt(write_toml(sheet_file(game, ready_made(game)[0]))))
    try:
        sheet = read_sheet(game, file, new_under=data.draw(st.sampled_from([None, game.rules()])))
    except Refusal:
        return
    assert read_sheet(game, write_toml(sheet_file(game, sheet))) == sheet


@pytest.mark.parametrize("name", games.PACKAGES)
@settings(max_examples=50)
@given(data=st.data())
def test_a_spoilt_adventure_is_refused_or_can_be_played(name, data):
    table = Tabletop(games.load(name), "Ada")
    with suppress(Refusal):
        table.gm.load_adventure(file=data.draw(spoilt(starter_adventure(table.game))))
        for scene in table.state.scenes:
            table.gm.open_scene(scene=scene.id)
            assert table.gm.view.version == table.ada.view.version


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("name", games.PACKAGES)
def test_a_command_that_is_right_but_for_one_value_is_refused_or_legal(name, seed):
    """These get further than requests made from a schema, which never guess the id of a step."""
    evening = Evening(name, seed)
    table, random = evening.table, evening.random
    for _ in evening.steps(100):
        moves = list(evening.bot.moves(table, random))
        ids = [one.id for one in (*table.state.cast, *table.state.scenes, *table.table.party.seats)]
        for player, command in random.sample(moves, min(4, len(moves))):
            sent = json.loads(to_json(command))
            if fields := [place for place in places(sent) if place[1] != "type"]:
                container, key = random.choice(fields)
                container[key] = random.choice(
                    [-1, 0, 99, 10**30]
                    if isinstance(container[key], int)
                    else ["", None, [], *random.sample(ids, 3)]
                )
                evening.attempt(player, sent)
                evening.bot.check(table.state)


@pytest.mark.parametrize("read", [read_sheet, read_adventure])
@pytest.mark.parametrize(
    ("file", "says"),
    [
        pytest.param("a" + ".a" * 200_000 + " = 1", "50 parts", id="dots"),
        pytest.param('x = {"a"' + ' . "a"' * 80_000 + " = 1}", "50 parts", id="quoted dots"),
        pytest.param("a = " + "[" * 400_000, "too many brackets", id="brackets"),
        pytest.param("a = " + "9" * 400_000, "not valid TOML", id="digits"),
        pytest.param('game = "frankengame"'.encode("utf-16"), "not UTF-8", id="UTF-16"),
        pytest.param("é" * 2_500_001, "at most 5 MB", id="length"),
        pytest.param('x = """a"""\n' + "a." * 200_000, "50 parts", id="dots after text"),
        pytest.param('"\\' * 200_000, "not valid TOML", id="unclosed text"),
    ],
)
def test_a_file_that_would_take_for_ever_is_refused_by_name(read, file, says):
    with pytest.raises(Refusal, match=says):
        read(games.load("frankengame"), file)


@pytest.mark.parametrize(
    "options",
    [{"pool": HALF}, {"difficulty": HALF}, {"rules": {"ties": HALF}}, {"rules": {"rank_names": [HALF]}}],
)
def test_half_a_character_is_refused_in_words_that_can_be_printed(options):
    with pytest.raises(Refusal) as refusal:
        frankengame.odds(**{"pool": 3} | options)
    assert str(refusal.value).encode()
