"""Each place where Friction Engine shows the chances of a roll, with the play that they are of."""

from msgspec.structs import asdict

from oddtable.games.friction.play.quarrels import QuarrelSettled
from oddtable.games.friction.rules import HITS_ON
from oddtable.games.friction.sheet import APPROACHES
from oddtable.games.friction.views.player import ScenePrompt
from tests.contract.every_roll import Preview, either_way, hits, last

MOST_ROLLS = 3
READINGS = (hits(HITS_ON),)


def _best(player):
    return max(APPROACHES, key=lambda approach: player.sheet.skill(approach).score)


def _scene(table, chances, told=lambda outcome: outcome, chosen=(None, None)):
    """All who are waited for roll their higher score, but for the one seat that has `chosen` an approach."""
    attempt = table.state.board.attempt
    rolls = [
        (player, chosen[1] if player.id == chosen[0] else _best(player))
        for player in table.players
        if player.character
        for _ in range(attempt.rolls_to_come(player.character.id))
    ]

    def play():
        for player, approach in rolls:
            player.act(scene=attempt.id, approach=approach, what="I try.")
        table.gm.resolve_scene(scene=attempt.id)
        return told(table.state.board.results[-1].outcome)

    return Preview(chances, play, READINGS) if len(rolls) <= MOST_ROLLS else None


def the_board(table, random):
    attempt = table.gm.view.board.attempt
    return _scene(table, asdict(attempt.odds)) if attempt and attempt.odds else None


def a_choice_of_skill(table, random):
    player, at = random.choice(table.players), random.randrange(2)
    prompt = player.prompt
    if not (isinstance(prompt, ScenePrompt) and prompt.no_failure and prompt.progress == "to roll"):
        return None
    return _scene(table, either_way(prompt.no_failure[at]), "failure".__ne__, (player.id, APPROACHES[at]))


def the_next_scene(table, random):
    if not (scenes := table.state.unplayed_scenes):
        return None
    opening = {"scene": scenes[0].id, "weights": {scenes[0].id: random.randint(1, 6)}}
    odds = table.gm.ask("opening_odds", **opening)
    table.gm.begin_scene(**opening)
    return _scene(table, asdict(odds))


def a_made_up_scene(table, random):
    funding = {"weight": random.randint(1, 6), "raise_by": random.randint(0, 3)}
    cost = table.gm.ask("funding_cost", **funding)
    table.gm.improvise(title="The hatch", **funding)
    table.gm.begin_scene(scene=table.state.unplayed_scenes[0].id)
    return _scene(table, asdict(cost.odds))


def _settled(table, rival, **answer):
    rival.answer_quarrel(quarrel=rival.prompt.quarrel, what="Mine!", **answer)
    return last(table, QuarrelSettled).outcome


def a_challenge(table, random):
    (player, rival), at = random.sample(table.players, 2), random.randrange(2)
    if not (player.character and rival.character):
        return None
    stake = random.randint(0, player.sheet.resource)
    challenge = {"rival": rival.character.id, "approach": random.choice(APPROACHES), "stake": stake}
    _, odds = player.ask("challenge_odds", character=player.character.id, **challenge).against[at]
    player.pick_quarrel(what="Mine!", **challenge)
    return Preview(asdict(odds), lambda: _settled(table, rival, approach=APPROACHES[at]), READINGS)


def an_answer(table, random):
    (player, rival), at = random.sample(table.players, 2), random.randrange(2)
    if not (player.character and rival.character):
        return None
    player.pick_quarrel(rival=rival.character.id, approach=random.choice(APPROACHES), what="Mine!")
    if not (prompt := rival.prompt).odds:
        return None
    stake = random.randint(0, prompt.stake)
    odds = prompt.odds[at][stake]
    challengers = {"win": odds.lose, "draw": odds.draw, "lose": odds.win}
    return Preview(
        challengers, lambda: _settled(table, rival, approach=APPROACHES[at], stake=stake), READINGS
    )


PREVIEWS = (the_board, a_choice_of_skill, the_next_scene, a_made_up_scene, a_challenge, an_answer)
