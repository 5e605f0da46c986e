"""What holds for every game, over random evenings of play."""

import pytest
from msgspec.structs import replace

from oddtable import Refusal, to_json
from oddtable.core.fields import describe
from oddtable.core.messages import encode_stored
from oddtable.core.toml_files import write_toml
from oddtable.store import stored_json
from oddtable.table import content
from oddtable.table.adventure_saving import adventure_file
from oddtable.table.codec import codec_of
from oddtable.table.game_files import read_sheet, sheet_file
from oddtable.table.log import Viewer, entry_for
from tests.contract.random_play import NAMES, WORD, Evening, load
from tests.tabletop import Player, Tabletop

STEPS = 150
pytestmark = pytest.mark.parametrize("name", NAMES)


@pytest.fixture(params=range(6))
def evening(name, request):
    return Evening(name, seed=request.param)


def test_replaying_the_stored_moves_gives_the_same_table(evening):
    table, game = evening.table, evening.table.game
    for _ in evening.steps(STEPS):
        evening.bot.check(table.state)
        assert stored_json.decode(encode_stored(table.table), codec_of(game).tables) == table.table
    assert table.replayed() == table.history[1:]


def test_the_gm_can_get_round_every_wait(evening):
    table = evening.table
    for _ in evening.steps(STEPS):
        for wait in table.gm.view.waiting:
            for way_round in filter(None, (wait.skip, wait.cancel)):
                table.gm.send(way_round)
                evening.bot.check(table.state)
                table.gm.undo()
            if wait.seat and not (wait.skip or wait.cancel):
                assert Player(table, wait.seat).prompt


def test_any_step_followed_by_undo_gives_the_earlier_state(evening):
    table = evening.table
    for _ in evening.steps(STEPS):
        if table.moves[-1].step and evening.random.random() < 0.3:
            earlier = table.history[-2].play
            table.gm.undo()
            assert table.table.play == earlier


def test_no_seat_sees_a_secret(evening):
    table = evening.table
    heard = set()
    for _ in evening.steps(STEPS):
        secrets = list(evening.secrets())
        questions = list(evening.bot.questions(table, evening.random))
        for seat in evening.seats:
            barred = {w for w, seats, gm in secrets if seat.id not in seats and not (gm and seat.seat.is_gm)}
            now = to_json(seat.view)
            if questions:
                try:
                    now += to_json(seat.ask(**evening.random.choice(questions)))
                except Refusal as refusal:
                    now += str(refusal)
            entry = to_json(entry_for(Viewer(seat.seat), table.moves[-1]))
            # Undoing a reveal, or hiding someone again, cannot unsay a name that everyone has heard.
            assert not barred & (set(WORD.findall(now)) | set(WORD.findall(entry)) - heard)
            heard |= set(WORD.findall(now + entry)) if not seat.seat.is_gm else set()


def test_a_hidden_sheet_makes_no_difference_to_what_an_idle_player_sees(evening):
    table = evening.table
    other = content.ready_made(table.game)[0]
    for _ in evening.steps(STEPS):
        if table.gm.view.waiting:
            continue
        seen = [player.view for player in table.players]
        cast = tuple(replace(one, sheet=other) if one.hidden else one for one in table.state.cast)
        table.history.append(table.table.with_play(state=replace(table.state, cast=cast)))
        assert [player.view for player in table.players] == seen
        table.history.pop()


def test_a_command_from_the_wrong_seat_or_time_is_refused_or_legal_and_never_a_crash(evening):
    table, random, earlier = evening.table, evening.random, []
    for _ in evening.steps(STEPS):
        earlier += [command for _, command in evening.bot.moves(table, random)]
        for command in random.sample(earlier, min(3, len(earlier))):
            before = table.table
            try:
                random.choice(evening.seats).send(command)
            except Refusal:
                assert table.table is before
            evening.bot.check(table.state)


def test_every_character_and_adventure_comes_back_from_its_file(evening):
    table, game = evening.table, evening.table.game
    for _ in evening.steps(STEPS):
        pass
    for character in table.state.cast:
        file = sheet_file(game, character.sheet)
        assert sheet_file(game, read_sheet(game, write_toml(file))) == file
    saved = adventure_file(game, table.table)
    elsewhere = Tabletop(game)
    elsewhere.gm.load_adventure(file=write_toml(saved))
    assert adventure_file(game, elsewhere.table) == saved


def test_ready_made_characters_are_legal(name):
    game = load(name)
    assert [list(sheet.departures(game.rules())) for sheet in content.ready_made(game)] == [
        [] for _ in content.ready_made(game)
    ]


def test_the_reference_covers_every_house_rule_of_the_game(name):
    game = load(name)
    points = [point for section in content.reference(game).sections for point in section.points]
    own = {rule.name for rule in describe(game.rules)} - {"show_odds", "physical_dice"}
    assert {rule for point in points for rule in point.house_rules} == own
