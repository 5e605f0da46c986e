"""Each place where FREAKS! shows a chance, with the play that it is the chance of."""

from oddtable.games.freaks.play.rolling import ActionRolled
from oddtable.games.freaks.rules import DIFFICULTIES, TRAITS
from oddtable.games.freaks.views.gm import JudgePrompt
from oddtable.games.freaks.views.player import ActionPrompt, BetweenRollsPrompt
from tests.contract.every_roll import Preview, either_way, last

SKILLS = [{"name": "Pounce", "trait": "body", "rank": "proficient"}]
ASSETS = [
    {"name": "Net", "kind": "possession", "rank": "expert"},
    {"name": "Spy", "kind": "contact", "rank": "decent"},
]


def _preview(table, chance, character, *, wins=True):
    """The chance that the roll which waits for this character ends so for its actor."""

    def play():
        table.gm.roll_action(action=table.state.board.roll_of(character).id)
        return last(table, ActionRolled).success == wins

    return Preview(either_way(chance), play, (sum,))


def _lurker(table, random):
    """A hidden foe's id, and some of their assets."""
    lurker = table.add("Lurker", skills=SKILLS, assets=ASSETS)
    return lurker, random.sample(["Net", "Net", "Spy"], random.randint(1, 3))


def _call(table, **call):
    forecast = table.gm.ask("action_odds", **call)
    table.gm.call_action(**call)
    return _preview(table, forecast.success, call["character"])


def a_task(table, random):
    lurker, assets = _lurker(table, random)
    difficulty = random.choice(list(DIFFICULTIES))
    return _call(table, character=lurker, skill="Pounce", difficulty=difficulty, assets=assets)


def a_contest(table, random):
    (lurker, assets), other = _lurker(table, random), random.choice(table.state.cast).id
    if random.random() < 0.5:
        return _call(table, character=lurker, skill="Pounce", assets=assets, against=other)
    return _call(
        table, character=other, skill=random.choice(list(TRAITS)), against=lurker, against_assets=assets
    )


def a_suggested_roll(table, random):
    (_, assets), save = _lurker(table, random), random.random() < 0.5
    roll = {"purpose": "Ambush", "trait": random.choice(list(TRAITS)), "save": save, "opponent": "Lurker"}
    table.gm.add_scene(title="The alley", plan={"rolls": [roll]})
    table.gm.open_scene(scene=table.state.scenes[-1].id)
    forecast = table.gm.ask("cue_odds", cue=0, **{"assets" if save else "against_assets": assets})
    if not (ways := [way for taker in forecast.takers for way in taker.ways]):
        return None
    way = random.choice(ways)
    assert way.foe.bonus
    table.gm.send(way.call)
    return _preview(table, way.chance, way.call.character, wins=not forecast.foe_acts)


def a_choice_of_assets(table, random):
    asked = [one for one in table.players if isinstance(one.prompt, ActionPrompt) and one.prompt.assets]
    if not (asked and (prompt := asked[0].prompt).odds):
        return None
    assets = [one for one in prompt.assets for _ in range(one.uses_left) if random.random() < 0.15]
    stone = random.choice(["", *(quality for quality, _ in prompt.qualities)])
    worth = sum(one.worth for one in assets)
    (odds,) = (one for one in prompt.odds if worth in one.worths and one.stone == bool(stone))
    names = [one.name for one in assets]
    asked[0].declare(action=prompt.action, character=prompt.character, assets=names, stone=stone)
    return _preview(table, odds.chance, prompt.character, wins=not prompt.defending)


def _idle(table):
    return next((one for one in table.players if isinstance(one.prompt, BetweenRollsPrompt)), None)


def a_temptation(table, random):
    if not ((player := _idle(table)) and player.sheet.monstrous):
        return None
    table.gm.tempt(character=player.character.id, quality=player.sheet.monstrous[0])
    prompt = player.prompt
    player.resist(request=prompt.temptation.id)
    return None if prompt.chance is None else _preview(table, prompt.chance, player.character.id)


def a_proposed_roll(table, random):
    if not (player := _idle(table)):
        return None
    against = random.choice([None, table.add("Rival", hidden=False, skills=SKILLS)])
    player.propose_action(skill=random.choice(list(TRAITS)), against=against)
    if not isinstance(prompt := table.gm.prompt, JudgePrompt):
        return None
    ruling = random.choice(prompt.asked[-1].rulings)
    table.gm.send(ruling.call)
    return _preview(table, ruling.chance, ruling.call.character)


PREVIEWS = (a_task, a_contest, a_suggested_roll, a_choice_of_assets, a_temptation, a_proposed_roll)
