"""What every solver is asked, drawn at random from the sizes that tables use, with no house rules."""

from collections.abc import Callable
from random import Random

from oddtable import dice

# A new Frank rolls up to 9 dice, and a veteran or a villain a few more.
POOLS, HEALTH = range(2, 15), range(5, 31)
PLAYERS, PLAYERS_DICE, SCENES, RESOURCE_EACH = range(2, 7), range(2, 6), range(3, 13), range(4)
SIDES = (4, 6, 8, 10, 12, 20)
KEPT_FROM, EXPLODING, COUNTED = range(2, 11), range(1, 7), range(2, 16)


def splits(random: Random) -> dict:
    return {"pool": random.choice(POOLS)}


def opposed(random: Random) -> dict:
    return splits(random) | {"against": random.choice(POOLS)}


def duel(random: Random) -> dict:
    return opposed(random) | {"health": random.choice(HEALTH), "against_health": random.choice(HEALTH)}


def plan(random: Random) -> dict:
    """Each Weight is near the successes that the group can expect."""
    pools = random.choices(PLAYERS_DICE, k=random.choice(PLAYERS))
    weights = [max(2, round(sum(pools) / 3 * random.uniform(0.7, 1.6))) for _ in range(random.choice(SCENES))]
    return {"dice": pools, "weights": weights, "resource": sum(random.choices(RESOURCE_EACH, k=len(pools)))}


def keep(random: Random) -> dict:
    number = random.choice(KEPT_FROM)
    return {"number": number, "sides": random.choice(SIDES), "kept": random.randrange(1, number)}


def explode(random: Random) -> dict:
    """Exploding dice have no last total, so the peers are told the `highest` that Oddtable lists."""
    number, sides = random.choice(EXPLODING), random.choice(SIDES)
    return {"number": number, "sides": sides, "highest": max(dice.odds(f"{number}d{sides}!").chances)}


def count(random: Random) -> dict:
    sides = random.choice(SIDES)
    return {"number": random.choice(COUNTED), "sides": sides, "target": random.randint(sides // 2 + 1, sides)}


KINDS: dict[str, Callable[[Random], dict]] = {
    kind.__name__: kind for kind in (splits, opposed, duel, plan, keep, explode, count)
}
