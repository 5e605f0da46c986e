"""Random evenings: a game's own bot plays on while the GM and players do all that any table allows."""

import re
from contextlib import contextmanager
from importlib import import_module
from itertools import product
from random import Random

from oddtable import Refusal, games
from oddtable.core.house_rules import describe
from oddtable.core.toml_files import write_toml
from oddtable.table.canvases import BLANK, SIDE
from oddtable.table.content import ready_made, shipped_adventures
from oddtable.table.game_files import sheet_file
from tests.tabletop import Player, Tabletop

NAMES = [*games.PACKAGES, "tightrope"]
WORD = re.compile(r"Word\d+q")


def load(name):
    return games.load(name) if name in games.PACKAGES else import_module(f"tests.games.{name}.game").GAME


@contextmanager
def rehearsal(table):
    """Whatever is played meanwhile is forgotten."""
    played, dice = len(table.moves), table.dice
    try:
        yield
    finally:
        del table.moves[played:], table.history[played + 1 :]
        table.dice = dice


class Evening:
    def __init__(self, name, seed):
        self.random = Random(seed)
        self.bot = import_module(f"tests.games.{name}.bot")
        self.table = Tabletop(
            load(name), "Ada", "Bo", "Cy", start=self.random.choice(["own", "now"]), seed=seed
        )
        self.whispers, self.endings_told = [], set()

    def steps(self, number):
        """Yields after each command that was accepted."""
        for _ in range(number):
            if self.random.random() < 0.3:
                if self.attempt(*self.random.choice(list(self._table_moves()))):
                    yield
            elif self.play_on():
                yield

    def vary_house_rules(self):
        for _ in range(12):
            self.table.gm.set_rules(rules=self._house_rule())

    def play_on(self):
        moves = list(self.bot.moves(self.table, self.random))
        self.random.shuffle(moves)
        return any(self.attempt(player, command) for player, command in moves)

    def attempt(self, player, command):
        if (
            not player.seat.is_gm
            and self.random.random() < 0.1
            and command["type"] not in ("say", "write_notes")
        ):
            player, command = self.table.gm, {**command, "acting_for": player.id}
        try:
            player.send(command)
        except Refusal:
            return False
        if command["type"] == "say" and command["to"]:
            self.whispers.append((command["text"], (player.id, command["to"])))
        return True

    def secrets(self):
        """Each secret text, the seats that may see it, and whether the GM may."""
        table = self.table.table
        state = table.play.state
        if state.progress.ending:
            self.endings_told.add(state.progress.ending.id)
        texts = [
            (state.premise.notes, ()),
            *((character.name, ()) for character in state.cast if character.hidden),
            *((character.notes, ()) for character in state.cast),
            *((scene.notes, ()) for scene in state.scenes),
            *(
                (f"{one.title} {one.text} {one.picture}", ())
                for one in state.scenes
                if one.status == "unplayed"
            ),
            *((f"{one.title} {one.text}", ()) for one in state.endings if one.id not in self.endings_told),
            *((clock.title, ()) for clock in table.play.clocks if clock.hidden),
            *(
                (f"{one.title} {one.text} {one.picture}", one.shown_to)
                for one in table.play.handouts
                if not one.public
            ),
            *((character.portrait or "", ()) for character in state.cast if character.hidden),
            *self.bot.secrets(state),
        ]
        private = [*self.whispers, *((notebook.text, (notebook.id,)) for notebook in table.notebooks)]
        # A secret copy of a character or a scene has the words of its original, which may be in plain sight.
        begun = (f"{one.title} {one.text} {one.picture}" for one in state.scenes if one.status != "unplayed")
        revealed = (f"{one.name} {one.portrait}" for one in state.cast if not one.hidden)
        in_sight = WORD.findall(" ".join([*begun, *revealed]))
        for found, gm in ((texts, True), (private, False)):
            for text, seats in found:
                yield from ((word, seats, gm) for word in WORD.findall(text) if word not in in_sight)

    def _table_moves(self):
        table, random, word = self.table, self.random, self.table.word
        gm, state, play = table.gm, table.state, table.table.play
        anyone = random.choice([gm, *table.players])
        other = random.choice([gm, *table.players])
        sheet = random.choice(ready_made(table.game))
        yield anyone, {"type": "say", "text": word(), "to": random.choice([None, other.id])}
        yield anyone, {"type": "write_notes", "text": word()}
        yield anyone, {"type": "roll", "dice": "2d6+1", "secret": random.random() < 0.5}
        yield anyone, {"type": "add_boundary", "kind": "veils", "topic": word()}
        yield anyone, {"type": "pick_character", "name": sheet.name}
        yield anyone, {"type": "import_character", "file": write_toml(sheet_file(table.game, sheet))}
        yield anyone, {"type": "rename_seat", "name": word()}
        yield anyone, {"type": "ask_oracle", "question": word(), "likelihood": "likely"}
        yield gm, {"type": "set_endings", "endings": [{"title": word(), "text": word()}]}
        yield gm, {"type": "undo"}
        if table.table.undos:
            yield from [(gm, {"type": "redo"})] * 5
        yield gm, {"type": "set_rules", "rules": self._house_rule()}
        yield gm, {"type": "set_premise", "title": word(), "notes": word()}
        yield gm, {"type": "add_character", "sheet": {"name": word()}, "notes": word()}
        yield gm, {"type": "add_scene", "title": word(), "text": word(), "notes": word(), "picture": word()}
        yield gm, {"type": "add_clock", "title": word(), "hidden": random.random() < 0.5}
        yield gm, {"type": "add_handout", "title": word(), "text": word(), "picture": word()}
        yield gm, {"type": random.choice(["close_scene", "close_scene", "end_story"])}
        yield from random.sample(list(self.canvas_moves(anyone)), 4)
        if len(table.table.party.seats) < 6:
            yield gm, {"type": "add_seat", "name": word()}
        if len(table.players) > 2:
            yield gm, {"type": "remove_seat", "seat": random.choice(table.players).id}
        yield gm, {"type": "restore_seat", "seat": random.choice(table.table.party.seats).id}
        yield gm, {"type": "hold_seat", "seat": other.id}
        yield gm, {"type": "close_table", "closed": False}
        for offer in state.offers:
            yield gm, {"type": random.choice(["approve_character", "decline_character"]), "seat": offer.id}
        if state.cast:
            character = random.choice(state.cast).id
            yield gm, {"type": random.choice(["reveal", "hide", "remove_character"]), "character": character}
            yield gm, {"type": "duplicate_character", "character": character}
            yield gm, {"type": "give_character", "character": character, "seat": None}
            yield gm, {"type": "give_character", "character": character, "seat": other.id}
            yield gm, {"type": "correct", "character": character, "sheet": {"name": word()}, "notes": word()}
            yield gm, {"type": "shuffle_face", "character": character}
            yield gm, {"type": "set_portrait", "character": character, "picture": word()}
        if state.scenes:
            scene = random.choice(state.scenes).id
            yield gm, {"type": random.choice(["open_scene", "remove_scene"]), "scene": scene}
            yield gm, {"type": random.choice(["duplicate_scene", "return_to_scene"]), "scene": scene}
            yield gm, {"type": "finish_scene", "scene": state.progress.scene or scene}
            yield gm, {"type": "move_scene", "scene": scene, "places": random.choice([-1, 1])}
        if shipped := list(shipped_adventures(table.game)):
            yield gm, {"type": "load_adventure", "adventure": random.choice(shipped)}
        for ending in state.endings[-1:]:
            yield gm, {"type": "reach_ending", "ending": ending.id}
        for handout in play.handouts[-1:]:
            yield gm, {"type": random.choice(["hide_handout", "remove_handout"]), "handout": handout.id}
            yield gm, {"type": "edit_handout", "handout": handout.id, "title": word(), "text": word()}
            yield gm, {"type": "show_handout", "handout": handout.id, "to": random.choice([None, other.id])}
        for clock in play.clocks[-1:]:
            yield gm, {"type": "set_clock", "clock": clock.id, "filled": random.randint(0, clock.segments)}
            yield gm, {"type": random.choice(["reveal_clock", "remove_clock"]), "clock": clock.id}

    def canvas_moves(self, anyone):
        table, random = self.table, self.random
        gm, state = table.gm, table.state
        canvas = random.choice([BLANK, *(one.id for one in state.scenes + table.table.play.handouts)])
        x, y = random.randint(0, SIDE), random.randint(0, SIDE)
        yield gm, {"type": "let_players_draw", "allowed": random.random() < 0.7}
        yield gm, {"type": "clear_canvas", "canvas": canvas}
        for seat in (gm, anyone):
            yield seat, {"type": "draw_stroke", "canvas": canvas, "points": [[x, y], [y, x]]}
        for drawn_on in table.table.canvases[-1:]:
            yield anyone, {"type": "erase_stroke", "canvas": drawn_on.id}
            for place in drawn_on.places[-1:]:
                yield anyone, {"type": "remove_face", "canvas": drawn_on.id, "character": place.id}
        for seat, one in product((gm, anyone), random.choices(state.cast) if state.cast else ()):
            yield seat, {"type": "place_face", "canvas": canvas, "character": one.id, "x": x, "y": y}

    def _house_rule(self):
        rule = self.random.choice(describe(self.table.game.rules))
        values = {"switch": (True, False), "choice": rule.choices}.get(rule.kind, (rule.default,))
        if rule.kind == "number":
            values = range(rule.least, rule.most + 1)
        return {rule.name: self.random.choice(values)}

    @property
    def seats(self):
        return [Player(self.table, seat.id) for seat in self.table.table.party.present]
