"""What a player can do now."""

from fractions import Fraction

from oddtable.core.dice import Throw
from oddtable.core.seats import Seat
from oddtable.core.values import Value, find
from oddtable.games.friction.house_rules import Rules
from oddtable.games.friction.play.acting import free_resource, throw
from oddtable.games.friction.play.hindering import is_sealed, why_cannot_hinder
from oddtable.games.friction.play.prize import why_not_for_prize
from oddtable.games.friction.play.quarrels import most_stake
from oddtable.games.friction.play.resource import why_no_room
from oddtable.games.friction.probability.scenes import QuarrelOdds, quarrel_odds
from oddtable.games.friction.rules import Outcome
from oddtable.games.friction.sheet import APPROACHES, Approach, Hero, splits
from oddtable.games.friction.state import Attempt, Character, Ideas, PlayerProgress, Quarrel, Sight
from oddtable.games.friction.views.board import Reading, odds_at, standing
from oddtable.games.friction.views.gm import gm_prompt


class MakePrompt(Value, tag="make"):
    """Each of the `splits` is a Power and an Influence."""

    powers: tuple[str, ...]
    influences: tuple[str, ...]
    splits: tuple[tuple[int, int], ...]
    late: bool


class RollOptions(Value):
    """What a player needs to describe a roll. Each of the `skills` is an approach, its name and its dice."""

    skills: tuple[tuple[Approach, str, int], ...]
    spoken: bool
    physical_dice: bool


class QuarrelOptions(Value):
    """The quarrels that a player could pick. `pending` is the id and the rival of one that they have picked.

    Each of the `rivals` is an id and a name, and the `prize_rivals` can be challenged for the `prize`.
    Rivals who are in a quarrel stay on the list, so that a quarrel does not change a bystander's page.
    The odds say who those are or, where odds are hidden, `busy` does, with each one's id and the reason.
    """

    character: str
    rivals: tuple[tuple[str, str], ...]
    options: RollOptions
    stake: int
    odds: bool
    pending: tuple[str, str] | None
    busy: tuple[tuple[str, str], ...]
    prize: str
    prize_rivals: tuple[tuple[str, str], ...]


class WarmUpPrompt(Value, tag="warm_up"):
    """Until the Struggle is rolled, the `sheet` can be made again."""

    sheet: Hero
    making: MakePrompt
    quarrels: QuarrelOptions


class RestPrompt(Value, tag="rest"):
    """Between scenes. Each Resource adds its `price` to the Struggle."""

    no_but: str
    resource: int
    price: int
    quarrels: QuarrelOptions
    cannot_take: str | None


class OverPrompt(Value, tag="over"):
    pass


class Temptation(Value):
    """What spending or hindering would do to the `outcome`. A hinder also takes any `loose_prize`."""

    scene: str
    resource: int
    outcome: Outcome | None
    if_spent: Outcome | None
    if_hindered: Outcome | None
    rolling: bool
    cannot_hinder: str | None
    sealed: bool
    loose_prize: str
    hindrances: tuple[str, ...]
    spoken: bool


class ScenePrompt(Value, tag="scene"):
    """`no_failure` has the chance that the scene does not fail, by approach."""

    scene: str
    reading: Reading
    options: RollOptions
    rolled: Throw | None
    progress: PlayerProgress
    no_failure: tuple[Fraction, ...]
    ideas: Ideas
    temptation: Temptation
    quarrels: QuarrelOptions


class AnswerPrompt(Value, tag="answer"):
    """`odds[approach][stake]` takes no account of what the challenger may have staked."""

    quarrel: str
    challenger: str
    skill: str
    dice: int
    what: str
    options: RollOptions
    stake: int
    at_risk: int
    odds: tuple[tuple[QuarrelOdds, ...], ...]
    over: str
    for_prize: bool


def prompt(sight: Sight, seat: Seat) -> Value:
    if seat.is_gm:
        return gm_prompt(sight)
    board, rules, character = sight.state.board, sight.state.rules, sight.state.character_of(seat.id)
    if character is None:
        return _making(rules, late=board.phase == "under_way")
    quarrel = board.roll_of(character.id)
    if quarrel and quarrel.rival == character.id:
        return _answer(sight, character.sheet, quarrel)
    if board.phase == "ended":
        return OverPrompt()
    rivals = [one for one in sight.party_characters if one.id != character.id]
    named = tuple([(one.id, one.name) for one in rivals])
    quarrels = QuarrelOptions(
        character=character.id,
        rivals=named,
        options=_roll_options(sight, character.sheet, rules),
        stake=most_stake(character.sheet, rules),
        odds=sight.odds,
        pending=(quarrel.id, sight.name(quarrel.rival)) if quarrel else None,
        busy=() if sight.odds else tuple((one.id, why) for one in rivals if (why := board.why_busy(one))),
        prize=board.prize.name if board.prize else "",
        prize_rivals=tuple([one for one in named if not why_not_for_prize(board, character.id, one[0])]),
    )
    if board.attempt:
        return _scene(sight, board.attempt, character, quarrels)
    if board.phase == "gathering":
        return WarmUpPrompt(character.sheet, _making(rules, late=False), quarrels)
    price = rules.struggle_per_resource
    return RestPrompt(board.no_but, character.sheet.resource, price, quarrels, why_no_room(character, 1))


def _making(rules: Rules, *, late: bool) -> MakePrompt:
    return MakePrompt(rules.powers, rules.influences, splits(rules), late)


def _roll_options(sight: Sight, sheet: Hero, rules: Rules) -> RollOptions:
    return RollOptions(sheet.pools, rules.narration == "spoken", sight.state.rules.physical_dice)


def _scene(sight: Sight, attempt: Attempt, me: Character, quarrels: QuarrelOptions) -> ScenePrompt:
    board, (gauge, dice) = sight.state.board, standing(sight)
    rolls, latest = attempt.rolls_left(me.id), find(attempt.handfuls, me.id)
    others = dice - attempt.rolls_to_come(me.id) * me.sheet.best_pool
    options = _roll_options(sight, me.sheet, attempt.rules)
    odds = (odds_at(sight, gauge, others + rolls * pool) for _key, _name, pool in options.skills if rolls)
    temptation = Temptation(
        scene=attempt.id,
        resource=free_resource(sight.state, me),
        outcome=gauge.outcome,
        if_spent=gauge.outcome_with(1),
        if_hindered=gauge.outcome_with(-1),
        rolling=gauge.rolling,
        cannot_hinder=why_cannot_hinder(board, me),
        sealed=is_sealed(attempt),
        loose_prize=board.loose_prize,
        hindrances=board.ideas.temptations,
        spoken=options.spoken,
    )
    rolled = throw(me.sheet, latest.approach, latest.faces) if latest else None
    progress, no_failure = attempt.progress(me.id), tuple(1 - one.failure for one in odds if one)
    return ScenePrompt(
        attempt.id, gauge, options, rolled, progress, no_failure, board.ideas, temptation, quarrels
    )


def _answer(sight: Sight, sheet: Hero, quarrel: Quarrel) -> AnswerPrompt:
    side, most = quarrel.challenger, most_stake(sheet, quarrel.rules)
    challenger = sight.state.character(side.character).sheet
    dice = challenger.skill(side.approach).score
    pools = [sheet.skill(approach).score for approach in APPROACHES] if sight.odds else []
    return AnswerPrompt(
        quarrel=quarrel.id,
        challenger=challenger.name,
        skill=challenger.label(side.approach),
        dice=dice,
        what=side.what,
        options=_roll_options(sight, sheet, quarrel.rules),
        stake=most,
        at_risk=most_stake(challenger, quarrel.rules),
        odds=tuple(tuple(quarrel_odds(pool, dice, stake) for stake in range(most + 1)) for pool in pools),
        over=quarrel.over,
        for_prize=quarrel.for_prize,
    )
