"""What the contract suite needs to play any other game."""

from msgspec import to_builtins

from oddtable.games.other.rules import SetUp, example

DICE = ("2d6+{}", "{} d6>=5", "3d6kh2-{}", "2d6ro1")


def moves(table, random):
    """Commands that are likely to be legal now, as (player, command)."""
    board = table.state.board
    if board.set_up is None:
        yield table.gm, {"type": "load_set_up"}
    if board.set_up is None or random.random() < 0.5:
        yield table.gm, _changed_set_up(table, random)
    for player in table.players:
        yield from ((player, command) for command in _player_moves(table, player, random))
    for character in table.state.cast:
        if call := board.roll_of(character.id):
            yield table.gm, {"type": "answer_call", "call": call.id}
        elif character.sheet.rolls:
            roll = random.choice(character.sheet.rolls).name
            yield table.gm, {"type": "call_roll", "character": character.id, "roll": roll, "bonus": 1}


def _changed_set_up(table, random):
    """One row is added, renamed or removed."""
    fields = to_builtins(table.state.board.set_up or SetUp(example().title), enc_hook=str)
    kind = random.choice(["numbers", "counters", "texts", "rolls"])
    rows, new = list(fields[kind]), {"name": table.word()} | ({"dice": "2d6"} if kind == "rolls" else {})
    was = [row["name"] for row in rows]
    if not rows or random.random() < 0.4:
        rows.append(new)
    elif random.random() < 0.5:
        rows[0] = rows[0] | {"name": new["name"]}
    else:
        rows.pop()
    return {"type": "set_up_game", "set_up": fields | {kind: rows}, "was": {kind: was}}


def _player_moves(table, player, random):
    if player.character is None:
        yield {"type": "make_character", "name": table.word()}
        return
    own, sheet = player.character.id, player.sheet
    if call := table.state.board.roll_of(own):
        yield {"type": "answer_call", "call": call.id}
    for number in random.sample(sheet.numbers, min(1, len(sheet.numbers))):
        yield {"type": "fill_sheet", "numbers": [{"name": number.name, "value": random.randint(0, 3)}]}
        yield {"type": "save_roll", "name": "Mine", "dice": random.choice(DICE).format(number.name)}
    for counter in sheet.counters[:1]:
        yield {"type": "count", "character": own, "counter": counter.name, "amount": random.choice([-1, 1])}
    for roll in sheet.rolls[-1:]:
        yield {"type": "roll_saved", "character": own, "roll": roll.name}
        if random.random() < 0.2:
            yield {"type": "forget_roll", "name": roll.name}


def questions(table, random):
    """Questions that any seat might try, about hidden characters too."""
    for character in table.state.cast:
        for roll in character.sheet.rolls[:1]:
            yield {"type": "roll_odds", "character": character.id, "roll": roll.name}
    for call in table.state.board.pending:
        yield {"type": "call_odds", "call": call.id}


def secrets(state):
    """The game has no secret texts of its own."""
    return []


def check(state):
    """Every saved roll can be made, and every counter is within its limit."""
    for character in state.cast:
        assert character.sheet.settled(None) == character.sheet
    assert all(state.character(call.character).seat for call in state.board.pending)
