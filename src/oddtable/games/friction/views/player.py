"""What a player can do now."""

from fractions import Fraction

from oddtable.core.dice import Throw
from oddtable.core.seats import Seat
from oddtable.core.values import Value, find
from oddtable.games.friction.house_rules import Rules
from oddtable.games.friction.play.acting import free_resource, throw
from oddtable.games.friction.play.hindering import is_sealed, obstacle
from oddtable.games.friction.play.quarrels import why_busy
from oddtable.games.friction.play.struggle import why_no_room
from oddtable.games.friction.probability.scenes import QuarrelOdds, quarrel_odds
from oddtable.games.friction.rules import Outcome, outcome_of
from oddtable.games.friction.sheet import APPROACHES, POINTS, Approach, Hero, power_scores
from oddtable.games.friction.state import Attempt, Character, Quarrel, Sight, group
from oddtable.games.friction.views.board import Progress, Reading, dice_to_come, odds_at, progress, reading
from oddtable.games.friction.views.gm import gm_prompt


class MakePrompt(Value, tag="make"):
    """Each of the `splits` is a Power and an Influence."""

    powers: tuple[str, ...]
    influences: tuple[str, ...]
    splits: tuple[tuple[int, int], ...]
    late: bool


class Voice(Value):
    """What a player needs to describe a roll. Each of the `skills` is an approach, its name and its dice."""

    skills: tuple[tuple[Approach, str, int], ...]
    spoken: bool
    physical_dice: bool


class Feud(Value):
    """The quarrels that a player could pick, and the id and rival of the one that they have.

    Busy `rivals` are listed too, and their odds say that they are busy, so that a quarrel changes no
    bystander's page. Only where odds are hidden does `busy` give each one's id and the reason.
    """

    character: str
    rivals: tuple[tuple[str, str], ...]
    voice: Voice
    stake: int
    odds: bool
    pending: tuple[str, str] | None
    busy: tuple[tuple[str, str], ...]


class WarmUpPrompt(Value, tag="warm_up"):
    """Until the Struggle is rolled, the `sheet` can be made again."""

    sheet: Hero
    making: MakePrompt
    feud: Feud


class RestPrompt(Value, tag="rest"):
    """Between scenes. Each Resource taken has a `price` in Struggle, or none with all of that behind them."""

    no_but: str
    resource: int
    price: int | None
    feud: Feud
    cannot_take: str | None


class OverPrompt(Value, tag="over"):
    feud: Feud


class ScenePrompt(Value, tag="scene"):
    """`holds` is the chance, by each approach, that the scene does not fail."""

    scene: str
    reading: Reading
    voice: Voice
    rolled: Throw | None
    progress: Progress
    holds: tuple[Fraction, ...]
    resource: int
    if_spent: Outcome | None
    if_hindered: Outcome | None
    cannot_hinder: str | None
    sealed: bool
    feud: Feud


class AnswerPrompt(Value, tag="answer"):
    """`odds[approach][stake]` takes no account of what the challenger may have staked."""

    quarrel: str
    challenger: str
    skill: str
    dice: int
    what: str
    voice: Voice
    stake: int
    at_risk: int
    odds: tuple[tuple[QuarrelOdds, ...], ...]


def prompt(sight: Sight, seat: Seat) -> Value:
    if seat.is_gm:
        return gm_prompt(sight)
    board, rules, character = sight.state.board, sight.state.rules, sight.state.character_of(seat.id)
    if character is None:
        return _making(rules, late=board.phase == "under_way")
    quarrel = board.quarrel_of(character.id)
    if quarrel and quarrel.rival == character.id:
        return _answer(sight, character.sheet, quarrel)
    characters = group(sight.state, sight.party)
    feud = Feud(
        character=character.id,
        rivals=tuple([(one.id, one.name) for one in characters if one is not character]),
        voice=_voice(sight, character.sheet, rules),
        stake=_most_stake(character.sheet, rules),
        odds=sight.odds,
        pending=(quarrel.id, sight.name(quarrel.rival)) if quarrel else None,
        busy=() if sight.odds else _busy(sight, characters),
    )
    if board.attempt:
        return _scene(sight, board.attempt, character, characters, feud)
    if board.phase == "gathering":
        return WarmUpPrompt(character.sheet, _making(rules, late=False), feud)
    if board.phase == "ended":
        return OverPrompt(feud)
    # Whether another scene is prepared is the GM's secret (E2), so this goes by what is public.
    price = rules.struggle_per_resource if board.behind < board.struggle or board.no_but_owed else None
    return RestPrompt(board.no_but, character.sheet.resource, price, feud, why_no_room(character, 1))


def _busy(sight: Sight, rivals: list[Character]) -> tuple[tuple[str, str], ...]:
    return tuple((one.id, reason) for one in rivals if (reason := why_busy(sight.state, one)))


def _making(rules: Rules, *, late: bool) -> MakePrompt:
    splits = tuple((score, POINTS - score) for score in power_scores(rules))
    return MakePrompt(rules.powers, rules.influences, splits, late)


def _voice(sight: Sight, sheet: Hero, rules: Rules) -> Voice:
    skills = tuple((approach, sheet.label(approach), sheet.skill(approach).score) for approach in APPROACHES)
    return Voice(skills, rules.narration == "spoken", sight.state.rules.physical_dice)


def _most_stake(sheet: Hero, rules: Rules) -> int:
    return sheet.resource if rules.quarrel_resource else 0


def _scene(
    sight: Sight, attempt: Attempt, me: Character, characters: list[Character], feud: Feud
) -> ScenePrompt:
    state, gauge = sight.state, reading(sight, attempt, characters)
    rolls, handful = attempt.rolls_left(me.id), find(attempt.handfuls, me.id)
    others = dice_to_come(attempt, [one for one in characters if one is not me])
    pools = (me.sheet.skill(approach).score for approach in APPROACHES) if rolls else ()
    odds = (odds_at(sight, gauge, others + rolls * pool) for pool in pools)
    return ScenePrompt(
        scene=attempt.id,
        reading=gauge,
        voice=_voice(sight, me.sheet, attempt.rules),
        rolled=throw(me.sheet, handful.approach, handful.faces) if handful else None,
        progress=progress(attempt, me.id),
        holds=tuple(1 - one.failure for one in odds if one),
        resource=free_resource(state, me),
        if_spent=outcome_of(gauge.successes + 1, gauge.weight) if gauge.weight else None,
        if_hindered=outcome_of(gauge.successes - 1, gauge.weight) if gauge.weight else None,
        cannot_hinder=obstacle(attempt, state.board.weights[attempt.id], me),
        sealed=is_sealed(attempt),
        feud=feud,
    )


def _answer(sight: Sight, sheet: Hero, quarrel: Quarrel) -> AnswerPrompt:
    side, most = quarrel.challenger, _most_stake(sheet, quarrel.rules)
    challenger = sight.state.character(side.character).sheet
    dice = challenger.skill(side.approach).score
    pools = [sheet.skill(approach).score for approach in APPROACHES] if sight.odds else []
    return AnswerPrompt(
        quarrel=quarrel.id,
        challenger=challenger.name,
        skill=challenger.label(side.approach),
        dice=dice,
        what=side.what,
        voice=_voice(sight, sheet, quarrel.rules),
        stake=most,
        at_risk=_most_stake(challenger, quarrel.rules),
        odds=tuple(tuple(quarrel_odds(pool, dice, stake) for stake in range(most + 1)) for pool in pools),
    )
