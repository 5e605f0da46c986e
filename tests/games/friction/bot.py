"""What the contract suite needs to play Friction Engine."""

from oddtable.games.friction.sheet import APPROACHES


def moves(table, random):
    """Commands that are likely to be legal now, as (player, command)."""
    board = table.state.board
    for player in table.players:
        if player.character is None:
            yield player, _making(table, random)
        else:
            yield from ((player, command) for command in _playing(table, player, random))
    if board.late:
        yield table.gm, {"type": "roll_struggle"}
    for quarrel in (one for one in board.pending if one.for_prize):
        challenger = table.state.character(quarrel.challenger.character)
        yield table.gm, {"type": "set_stand_in", "seat": challenger.seat}
        yield table.gm, {"type": "drop_quarrel", "quarrel": quarrel.id}
    if random.random() < 0.15:
        holder = random.choice([None, None, *(one.id for one in table.state.cast)])
        yield (
            table.gm,
            {"type": "set_prize", "name": random.choice(["", "the cup", "the crown"]), "holder": holder},
        )
    if board.attempt:
        commands = _in_scene(table, random)
    elif board.phase == "under_way":
        commands = _between_scenes(table, random)
    else:
        commands = [{"type": "roll_struggle" if board.phase == "gathering" else "next_adventure"}]
    yield from ((table.gm, command) for command in commands)


def _making(table, random):
    rules, power = table.state.rules, random.randint(1, 5)
    return {
        "type": "make_character",
        "name": table.word(),
        "power": {"name": random.choice(rules.powers), "score": power},
        "influence": {"name": random.choice(rules.influences), "score": 6 - power},
    }


def _playing(table, player, random):
    board, me = table.state.board, player.character.id
    deed = {"approach": random.choice(APPROACHES), "what": table.word()}
    stake = random.randint(0, player.sheet.resource)
    if board.phase == "gathering" and random.random() < 0.2:
        yield _making(table, random) | {"type": "remake_character"}
    if quarrel := board.roll_of(me):
        yield {"type": "answer_quarrel", "quarrel": quarrel.id, "stake": stake, **deed}
        if random.random() < 0.2:
            yield {"type": "drop_quarrel", "quarrel": quarrel.id}
    elif random.random() < 0.15:
        challenge = {
            "type": "pick_quarrel",
            "rival": random.choice(table.state.cast).id,
            "stake": stake,
            **deed,
        }
        yield challenge | {"over": table.word()}
        if board.prize:
            yield challenge | {"for_prize": True, "rival": board.prize.holder or challenge["rival"]}
    if board.attempt:
        scene = {"scene": board.attempt.id}
        yield {"type": "act", **scene, **deed}
        yield {"type": "hinder", **scene, "how": table.word()}
        yield {"type": random.choice(["spend", "tick_done"]), **scene}
    elif random.random() < 0.3:
        yield {"type": "take_resource", "amount": random.randint(1, 3)}


def _in_scene(table, random):
    scene = {"scene": table.state.board.attempt.id}
    yield {"type": "resolve_scene", **scene}
    yield {"type": "offer_ideas", **scene}
    if random.random() < 0.2:
        yield {"type": "call_off_scene", **scene}
        yield {
            "type": "correct_scene",
            **scene,
            "weight": random.randint(1, 8),
            "successes": random.randint(0, 5),
            "raise_by": random.choice([0, 2]),
        }
        yield from ({"type": "skip_player", **scene, "character": one.id} for one in table.state.cast[-1:])


def _between_scenes(table, random):
    new = {"title": table.word(), "weight": random.randint(1, 5), "raise_by": random.choice([0, 5])}
    yield {"type": "no_but", "text": "But there is a hatch.", **new}
    yield {"type": "raise_struggle", "amount": random.randint(0, 3)}
    yield {"type": "roll_struggle"}
    if table.state.progress.scene:
        yield {"type": "finish_scene", "scene": table.state.progress.scene}
    if random.random() < 0.2:
        plan = {"by_power": table.word(), "by_influence": table.word()}
        yield {
            "type": "add_scene",
            "title": table.word(),
            "chapter": table.word(),
            "plan": plan | {"share": 50},
        }
    for scene in table.state.unplayed_scenes[:2]:
        yield {"type": "begin_scene", "scene": scene.id, "weights": random.choice([{}, {scene.id: 2}])}
        yield {"type": "fund_scene", "scene": scene.id, "weight": new["weight"], "raise_by": new["raise_by"]}
        yield {
            "type": "set_weights",
            "weights": {scene.id: random.randint(1, 6)},
            "raise_by": new["raise_by"],
        }
    if random.random() < 0.3 or not table.state.unplayed_scenes:
        yield {"type": "improvise", "text": table.word(), "open": random.random() < 0.5, **new}
    if random.random() < 0.2:
        yield {"type": "press_on"}
        yield {"type": "end_adventure"}
        yield {"type": "raise_struggle", "amount": -1}


def questions(table, random):
    """Questions that any seat might try, about hidden characters and unplayed scenes too."""
    yield {"type": "adventure_odds"}
    yield {"type": "funding_cost", "weight": random.randint(1, 6), "raise_by": random.randint(0, 2)}
    yield {"type": "propose_weights", "aim": random.choice(["gentle", "fair", "brutal"])}
    for scene in table.state.scenes[-2:]:
        yield {"type": "opening_odds", "scene": scene.id}
    for rival in table.state.cast:
        character = random.choice(table.state.cast).id
        yield {"type": "challenge_odds", "character": character, "rival": rival.id, "approach": "power"}


def secrets(state):
    """The game's own secret texts, each with the players' seats that may see it."""
    ideas = (idea for scene in state.scenes for idea in (scene.plan.by_power, scene.plan.by_influence))
    return [(idea, ()) for idea in ideas if idea not in map(state.board.ideas.deed, APPROACHES)]


def check(state):
    """The sums that must always hold."""
    board = state.board
    weights = [board.weights[scene.id] for scene in state.scenes if scene.id in board.weights]
    assert board.struggle == sum(weights) + board.reserve
    assert board.reserve >= 0
    assert all(weight >= 1 for weight in weights)
    assert all(board.weights[result.id] == result.weight for result in board.results)
    assert all(character.sheet.resource >= 0 for character in state.cast)
    if board.attempt:
        assert board.attempt.id == state.open_scene.id
        assert board.attempt.id in board.weights
        assert board.attempt.successes >= 0
    if board.prize and board.prize.holder:
        assert state.character(board.prize.holder).seat
    for quarrel in board.pending:
        assert state.character(quarrel.challenger.character) != state.character(quarrel.rival)
