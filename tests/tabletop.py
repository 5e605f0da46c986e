"""A table with no server around it, for tests that read as examples of play.

    table = Tabletop(GAME, "Ada", "Bo")
    table.rig(6, 5)
    table.ada.roll(dice="2d6")
    assert table.bo.last_entry.total == 11

Any command is a method of a seat. Commands go in as JSON, and every move is stored as JSON and read back.
"""

from collections import deque
from random import Random

from oddtable import to_json
from oddtable.core.dice import FairDice
from oddtable.core.messages import encode_stored
from oddtable.core.values import encode_json, find
from oddtable.store import stored_json
from oddtable.table import view as views
from oddtable.table.autoplay import next_move
from oddtable.table.codec import codec_of
from oddtable.table.creation import HOST, OpenTable
from oddtable.table.game_files import read_adventure
from oddtable.table.log import Viewer, entry_for
from oddtable.table.moves import decide, replay
from oddtable.table.seating import Join
from oddtable.table.table import bare_table


class RiggedDice(FairDice):
    """Shows the faces that it has been given, then seeded ones."""

    def __init__(self, seed):
        super().__init__(Random(seed))
        self.rigged = deque()

    def roll(self, number, sides=6):
        return tuple(self.rigged.popleft() if self.rigged else face for face in super().roll(number, sides))


class Tabletop:
    def __init__(self, game, *names, rules=None, start="own", seed=0, adventure=None):
        self.game = game
        self.dice = RiggedDice(seed)
        self.history = [bare_table(game)]
        self.moves = []
        self._words = 0
        self.claims = ()
        self.play(
            HOST, OpenTable(rules=rules, start=start, adventure=adventure and read_adventure(game, adventure))
        )
        self.gm = Player(self, self.table.party.seats[0].id)
        for name in names:
            setattr(self, name.lower(), self.join(name))

    @property
    def table(self):
        return self.history[-1]

    @property
    def state(self):
        return self.table.play.state

    @property
    def players(self):
        return [Player(self, seat.id) for seat in self.table.party.players]

    def join(self, name):
        self.play(HOST, Join(name))
        return Player(self, self.table.party.seats[-1].id)

    def rig(self, *faces):
        self.dice.rigged.extend(faces)

    def word(self):
        """A text that nothing else at the table contains, to follow a secret by."""
        self._words += 1
        return f"Word{self._words}q"

    def named(self, name):
        return next(character for character in self.state.cast if character.name == name)

    def add(self, name, *, hidden=True, **sheet):
        """Has the GM make a character, and gives their id."""
        self.gm.add_character(sheet={"name": name, **sheet}, hidden=hidden)
        return self.state.cast[-1].id

    def autoplay(self):
        """Lets the table make its own moves, until it waits for a person."""
        while move := next_move(self.game, self.table, self.dice):
            self.play(*move, automatic=True)

    def play(self, seat, command, *, automatic=False):
        move, table = decide(self.game, self.table, seat, command, self, automatic=automatic)
        self.moves.append(stored_json.decode(encode_stored(move), codec_of(self.game).moves))
        self.history.append(table)

    def now(self):
        return len(self.moves)

    def replayed(self):
        """The table after each stored move, from a replay of them all."""
        undone = {move.undoes for move in self.moves}
        return [table for _, table in replay(bare_table(self.game), self.moves, undone)]

    def recall(self, version):
        return self.history[version]

    def has_picture(self, picture):
        return picture != "missing"


class Player:
    def __init__(self, tabletop, seat_id):
        self.tabletop = tabletop
        self.id = seat_id

    def __getattr__(self, command):
        if command.startswith("_") or hasattr(Player, command):
            raise AttributeError(command)
        return lambda **fields: self.send({"type": command, **fields})

    def send(self, command):
        self.tabletop.play(self.seat, codec_of(self.tabletop.game).command(encode_json(command)))

    def ask(self, type, **fields):  # noqa: A002
        game = self.tabletop.game
        question = codec_of(game).question(encode_json({"type": type, **fields}))
        return views.calculation(game, self.tabletop.table, self.seat, question)()

    @property
    def seat(self):
        return find(self.tabletop.table.party.seats, self.id)

    @property
    def character(self):
        return self.tabletop.state.character_of(self.id)

    @property
    def sheet(self):
        return self.character.sheet

    @property
    def view(self):
        game, table = self.tabletop.game, self.tabletop.table
        presence = views.Presence(claims=self.tabletop.claims)
        return views.view(
            game,
            table,
            Viewer(self.seat),
            views.common(game, table, self.seat.role, presence, hosts=self.seat.hosts),
        )

    @property
    def prompt(self):
        return self.view.prompt

    @property
    def log(self):
        undone = set()
        for move in self.tabletop.moves:
            undone = undone - {move.redoes} | {move.undoes}
        entries = (
            entry_for(Viewer(self.seat), move, undone=move.number in undone) for move in self.tabletop.moves
        )
        return [entry for entry in entries if entry]

    @property
    def last_entry(self):
        return self.log[-1]

    @property
    def everything_seen(self):
        return to_json([self.view, self.log])
