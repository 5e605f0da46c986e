"""Each place where Frankengame shows the chances of a test, with the play that they are the chances of."""

from oddtable.games.frankengame.play.rolling import TestRolled as Rolled
from oddtable.games.frankengame.rules import ACTION_HITS_ON, QUALITY_HITS_ON, STATS
from tests.contract.every_roll import Preview, hits, last
from tests.games.frankengame.bot import DIFFICULTIES


def _preview(table, split, character):
    """Whoever has yet to defend takes the star, and then the actor rolls this split."""
    test = table.state.board.roll_of(character)
    if test.to_split is not test.actor:
        (defence,) = (w.skip for w in table.gm.view.waiting if getattr(w.skip, "test", None) == test.id)
        table.gm.send(defence)

    def play():
        table.gm.roll_test(test=test.id, action=split.action)
        return last(table, Rolled).result.rank

    readings = (hits(on) for side in test.sides for on in (ACTION_HITS_ON[side.difficulty], QUALITY_HITS_ON))
    return Preview({None: split.fail, **dict(enumerate(split.ranks))}, play, tuple(readings))


def _franks(table, random):
    """Two players, each given a ready-made Frank if they have none."""
    players = random.sample(table.players, 2)
    for player in players:
        if player.character is None:
            player.pick_character(name=random.choice(player.view.ready_made).name)
    return players


def _call(table, random):
    """The actor, the opponent, and a call for a stat that the actor has a trait in, if they have any."""
    actor, opponent = _franks(table, random)
    opponent.set_defence()  # With a standing defence, they would get no slider.
    stat = random.choice([trait.stat for trait in actor.sheet.traits] or list(STATS))
    first, second = (
        {"character": one.character.id, "stat": stat, "difficulty": random.choice(DIFFICULTIES)}
        for one in (actor, opponent)
    )
    return actor, opponent, {"kind": random.choice(["opposed", "attack"]), "actor": first, "opponent": second}


def the_gms_call(table, random):
    actor, _, call = _call(table, random)
    forecast = table.gm.ask("call_odds", **call)
    table.gm.call_test(**call)
    return _preview(table, forecast.split, actor.character.id)


def a_suggested_test(table, random):
    (actor, _), stat = _franks(table, random), random.choice(list(STATS))
    table.add("Brute", hidden=False, stats={stat: 3})
    test = {"what": "Shove", "stat": stat, "against": "Brute", "attack": random.random() < 0.5}
    table.gm.add_scene(title="The yard", plan={"tests": [test]})
    table.gm.open_scene(scene=table.state.scenes[-1].id)
    call = {"scene": table.state.open_scene.id, "suggestion": 0, "character": actor.character.id}
    forecast = table.gm.ask("suggestion_odds", **call)
    table.gm.call_suggested(**call)
    return _preview(table, forecast.split, actor.character.id)


def a_proposal(table, random):
    actor, _ = _franks(table, random)
    actor.propose_test(stat=random.choice(list(STATS)), trait=random.choice([None, 0, 1, 2]))
    terms = {"difficulty": random.choice(DIFFICULTIES), "allow_trait": random.random() < 0.5}
    forecast = table.gm.ask("proposal_odds", proposal=actor.prompt.proposal, terms=terms)
    table.gm.confirm_test(proposal=actor.prompt.proposal, terms=terms)
    return _preview(table, forecast.split, actor.character.id)


def the_defenders_slider(table, random):
    actor, opponent, call = _call(table, random)
    table.gm.call_test(**call)
    prompt = opponent.prompt
    if not prompt.slider.odds:
        return None
    action = random.randint(0, prompt.slider.size)
    opponent.defend(test=prompt.pool.test, action=action)
    if traits := actor.prompt.pool.traits:
        strongest, _ = max(traits, key=lambda one: one[1].bonus)
        actor.claim_trait(test=prompt.pool.test, character=actor.character.id, trait=strongest)
    return _preview(table, prompt.slider.odds[action], actor.character.id)


def the_actors_slider(table, random):
    actor, opponent, call = _call(table, random)
    table.gm.call_test(**call)
    opponent.defend(test=opponent.prompt.pool.test, action=random.randint(0, opponent.prompt.slider.size))
    odds = actor.prompt.slider.odds
    return _preview(table, random.choice(odds), actor.character.id) if odds else None


PREVIEWS = (the_gms_call, a_suggested_test, a_proposal, the_defenders_slider, the_actors_slider)
