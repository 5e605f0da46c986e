"""What the contract suite needs to play Tightrope."""


def moves(table, random):
    """Commands that are likely to be legal now, as (player, command)."""
    board = table.state.board
    for player in table.players:
        if player.character is None:
            yield player, {"type": "make_walker", "name": table.word(), "nerve": random.randint(1, 3)}
        elif dare := board.roll_of(player.character.id):
            yield player, {"type": "walk", "dare": dare.id, "steps": random.randint(1, player.sheet.nerve)}
    for character in table.state.cast:
        if dare := board.roll_of(character.id):
            yield table.gm, {"type": "walk", "dare": dare.id, "steps": 1}
        else:
            yield table.gm, {"type": "call_dare", "character": character.id}


def questions(table, random):
    """Questions that any seat might try. Tightrope has none of its own."""
    yield {"type": "dice_odds", "dice": f"{random.randint(1, 3)}d6kl"}


def secrets(state):
    """The game's own secret texts, each with the players' seats that may see it."""
    return []


def check(state):
    """The sums that must always hold."""
    assert all(state.character(dare.character) for dare in state.board.pending)
