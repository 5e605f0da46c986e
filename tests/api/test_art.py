"""Every character has a face, and every shipped scene a backdrop."""

from xml.etree import ElementTree

import pytest

from oddtable import Refusal, games
from oddtable.table import art
from oddtable.table.content import ready_made, shipped_adventure, shipped_adventures
from tests.tabletop import Tabletop

pytestmark = pytest.mark.parametrize("name", games.PACKAGES)
SVG = "{http://www.w3.org/2000/svg}svg"


def shipped(game, kind):
    return {file.read_text("utf-8") for file in art._drawings(game, kind).values()}


def tables(game):
    """The state of a table with each shipped adventure."""
    return [Tabletop(game, adventure=shipped_adventure(game, one)).state for one in shipped_adventures(game)]


def test_each_ready_made_character_and_shipped_foe_has_a_portrait_of_their_own(name):
    game = games.load(name)
    sheets = [*ready_made(game), *(one.sheet for state in tables(game) for one in state.cast)]
    assert {art.face(game, sheet.face_key) for sheet in sheets} == shipped(game, "portraits")
    assert set(art.pitches(game)) == {sheet.name for sheet in ready_made(game)}


def test_each_shipped_scene_has_a_backdrop_of_its_own(name):
    game = games.load(name)
    titles = [part.title for state in tables(game) for part in (state.premise, *state.scenes)]
    assert {art.backdrop(game, art.backdrop_of(game, title)) for title in titles} == shipped(
        game, "backdrops"
    )
    assert art.backdrop_of(game, "A scene of our own") is None


def test_any_other_character_has_a_face_made_of_parts(name):
    game = games.load(name)
    faces = {art.face(game, str(key)) for key in range(100)}
    assert len(faces) > 95
    assert {ElementTree.fromstring(face).tag for face in faces} == {SVG}


def test_a_player_shuffles_their_own_face_and_no_other(name):
    game = games.load(name)
    table = Tabletop(game, "Ada", "Bo")
    ada, bo = table.players
    ada.pick_character(name=ready_made(game)[0].name)
    before = ada.character.face_key
    ada.shuffle_face(character=ada.character.id)
    assert art.face(game, ada.character.face_key) != art.face(game, before)
    with pytest.raises(Refusal):
        bo.shuffle_face(character=ada.character.id)
