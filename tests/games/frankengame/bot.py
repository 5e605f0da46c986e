"""What the contract suite needs to play Frankengame."""

from msgspec import to_builtins

from oddtable.games.frankengame.house_rules import Rules
from oddtable.games.frankengame.rules import STATS
from oddtable.games.frankengame.sheet import legal_stats
from oddtable.table.content import ready_made
from tests.tabletop import Player

DIFFICULTIES = ["easy", "normal", "difficult"]
KINDS = ["action", "opposed", "attack", "attack"]
SPREADS = to_builtins(legal_stats(Rules()))


def moves(table, random):
    """Commands that are likely to be legal now, as (player, command)."""
    yield from _making(table, random)
    yield from _tests(table, random)
    yield from _scenes(table, random)
    for player in table.players:
        if player.character is None and random.random() < 0.05:
            yield player, {"type": "pick_character", "name": random.choice(ready_made(table.game)).name}
    if random.random() < 0.3:
        yield from _rarities(table, random)
    busy = (
        table.state.board.drafts
        and any(wait.seat for wait in table.gm.view.waiting)
        and random.random() < 0.8
    )
    if not busy:
        kind = random.choice(KINDS)
        call = {"type": "call_test", "kind": kind, "best_splits": random.random() < 0.5}
        call["buys_time"] = random.random() < 0.1
        opponent = None if kind == "action" else _entrant(table, random)
        yield table.gm, {**call, "actor": _entrant(table, random), "opponent": opponent}
    if not (busy or table.state.board.pending):
        yield table.gm, {"type": "end_round", "round": table.state.board.round}


def _slips(table, random):
    return [{"text": table.word(), "stat": random.choice(list(STATS)), "bonus": bonus} for bonus in (1, 2, 3)]


def _making(table, random):
    board, gm = table.state.board, table.gm
    drafts = {draft.id: draft for draft in board.drafts}
    for player in table.players:
        draft = drafts.get(player.id)
        if draft is None:
            if player.character is None:
                yield player, {"type": "choose_stats", "stats": random.choice(SPREADS)}
                yield player, {"type": "quick_start", "stats": SPREADS[0], "slips": _slips(table, random)}
            continue
        yield player, {"type": "write_slips", "slips": _slips(table, random)}
        yield player, {"type": "roll_health"}
        yield player, {"type": "name_frank", "name": table.word()}
        yield gm, {"type": "approve_slips", "seat": player.id}
        added, approve = random.choice([[], _slips(table, random)]), random.random() < 0.3
        yield gm, {"type": "open_pot", "first": player.id, "slips": added, "approve": approve}
        for slip in draft.slips:
            yield player, {"type": "rewrite_slip", "slip": slip.id, "text": table.word(), "stat": "mental"}
        if unjudged := [slip for slip in draft.slips if slip.verdict is None]:
            verdict = random.choice(["approve", "rewrite", "throw_out", "force"])
            yield gm, {"type": "judge_slip", "slip": unjudged[0].id, "verdict": verdict, "note": table.word()}
    if board.pot:
        yield gm, {"type": "draw_slip", "pot": board.pot.id, "acting_for": board.pot.queue[0]}


def _entrant(table, random):
    terms = {"stat": random.choice(list(STATS)), "difficulty": random.choice(DIFFICULTIES)}
    terms |= {"trait": random.choice([None, None, None, 0]), "action": random.choice([None, None, 1])}
    terms["reveal"] = random.random() < 0.1
    if table.state.cast and random.random() < 0.9:
        return {"character": random.choice(table.state.cast).id, **terms}
    return {"minion": {"name": table.word(), "number": random.randint(1, 4)}, **terms}


def _tests(table, random):
    state, gm = table.state, table.gm
    for test in state.board.pending:
        side = test.to_split
        seat = state.character(side.character).seat
        player = Player(table, seat) if seat in [one.id for one in table.players] else gm
        command = "roll_test" if side is test.actor else "defend"
        yield player, {"type": command, "test": test.id, "action": random.randint(1, side.pool)}
        for at in range(len(state.character(side.character).sheet.traits)):
            yield player, {"type": "claim_trait", "test": test.id, "character": side.character, "trait": at}
        for one in test.sides:
            yield gm, {"type": "refuse_trait", "test": test.id, "character": one.character}
        if random.random() < 0.2:
            yield gm, {"type": "cancel_test", "test": test.id}
    for proposal in state.board.proposals:
        yield gm, {"type": "drop_proposal", "proposal": proposal.id}
        terms = {"allow_trait": random.random() < 0.7}
        yield gm, {"type": "confirm_test", "proposal": proposal.id, "terms": terms}


def _rarities(table, random):
    state, gm, player = table.state, table.gm, random.choice(table.players)
    yield player, {"type": "write_background", "text": table.word()}
    stance = random.choice([None, "block", "even", "soften"])
    yield player, {"type": "set_defence", "stance": stance, "trait": random.choice([None, 0])}
    yield gm, {"type": "minions_attack", "round": state.board.round}
    if len(state.board.minions) < 4:
        yield gm, {"type": "add_minions", "minion": {"name": "Goose"}, "count": random.randint(1, 3)}
    if not state.cast:
        return
    anyone, kind = random.choice(state.cast).id, random.choice(KINDS)
    terms = {"stat": random.choice(list(STATS)), "trait": random.choice([None, 0, 1]), "kind": kind}
    yield player, {"type": "propose_test", **terms, "against": None if kind == "action" else anyone}
    yield gm, {"type": "heal", "character": random.choice([None, anyone]), "amount": random.choice([None, 1])}
    yield gm, {"type": "end_turn", "character": anyone, "round": state.board.round}
    yield gm, {"type": "get_up", "character": anyone, "round": state.board.round}
    correction = random.choice([{"health": 0}, {"stats": random.choice(SPREADS)}, {"traits": []}])
    yield gm, {"type": "correct", "character": anyone, "sheet": correction}
    if random.random() < 0.2:
        yield gm, {"type": "scrap_draft", "seat": player.id}


def _scenes(table, random):
    state, scene = table.state, table.state.open_scene
    if scene and scene.plan.tests and state.cast:
        call = {"type": "call_suggested", "scene": scene.id, "character": random.choice(state.cast).id}
        call["foe_trait"] = random.choice([None, None, 0])
        yield table.gm, {**call, "suggestion": random.randrange(len(scene.plan.tests))}
    elif planned := [one for one in state.scenes if one.plan.tests and one.status == "unplayed"]:
        yield table.gm, {"type": "open_scene", "scene": planned[0].id}


def questions(table, random):
    """Questions that any seat might try, about hidden characters too."""
    if cast := table.state.cast:
        first, second = random.choice(cast).id, random.choice(cast).id
        yield {"type": "fight_odds", "first": first, "second": second}
        yield {
            "type": "call_odds",
            "kind": "attack",
            "actor": {"character": first},
            "opponent": {"character": second},
        }
    for proposal in table.state.board.proposals:
        yield {"type": "proposal_odds", "proposal": proposal.id}


def secrets(state):
    """The game's own secret texts, each with the players' seats that may see it."""
    board = state.board
    unread = [
        *(slip for draft in board.drafts for slip in draft.slips),
        *(board.pot.slips if board.pot else ()),
    ]
    kept = [slip for draft in board.drafts for slip in draft.kept]
    return [
        *((f"{slip.trait.text} {slip.note}", (slip.author,)) for slip in unread),
        *((slip.note, (slip.author,)) for slip in kept),
    ]


def check(state):
    """The sums that must always hold."""
    board, pot = state.board, state.board.pot
    slips = [slip.id for draft in board.drafts for slip in draft.slips + draft.kept]
    slips += [slip.id for slip in pot.slips] if pot else []
    assert len(slips) == len(set(slips))
    drawing = [draft for draft in board.drafts if draft.at_the_pot and draft.wants]
    assert {draft.id for draft in drawing} == set(pot.queue if pot else ())
    assert sum(draft.wants for draft in drawing) <= len(pot.slips if pot else ())
    for draft in board.drafts:
        assert state.character_of(draft.id) is None
        assert draft.at_the_pot or len(draft.slips + draft.kept) in (0, 3)
    for character in state.cast:
        assert 0 <= character.sheet.health <= character.sheet.max_health
    tested = [side.character for test in board.pending for side in test.sides]
    assert len(tested) == len(set(tested))
    assert not any(state.character(one).sheet.down for one in tested)
    assert all(test.to_split.action is None for test in board.pending)
