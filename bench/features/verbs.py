"""The library's verbs, with their options for a size `n` of 1 or 10. Most reach their limits at 10."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from bench.features.club import Table
from oddtable import games


class Call(NamedTuple):
    """The `job` of odds grows with how many chances are worked out, and how many digits each has."""

    game: str
    name: str
    verb: str
    job: int
    options: Callable[[int], dict]
    module: str = ""
    """Where the verb is, if not in its game."""
    subject: Callable[[Table], object] | None = None
    """What it takes before its options."""

    def arguments(self, table: Table) -> list:
        return [self.subject(table)] if self.subject else []


def on_dice(name: str, verb: str, job: int, dice: Callable[[int], str]) -> Call:
    return Call("frankengame", name, verb, job, lambda n: {}, "dice", lambda table: dice(table.scale))


def evenings(game: str, usual: int) -> Call:
    """Of the game's starter adventure."""
    name, starter = f"simulate {usual} evenings", f"{game}-starter"
    return Call(
        game,
        name,
        "simulate",
        10,
        lambda n: {"players": 3, "runs": usual * n},
        "adventure",
        lambda _: starter,
    )


def pools(n: int) -> list[int]:
    return Random(n).choices(range(2, 5), k=3 * n)


def weights(n: int) -> list[int]:
    """Each is near the successes that the group can expect."""
    return [max(2, round(3 * n * share / 10)) for share in Random(n).choices(range(8, 14), k=3 * n)]


def fighters(n: int) -> dict:
    return {"pool": 3 * n, "against": 2 * n}


def adventure(n: int) -> dict:
    return {"dice": pools(n), "resource": 3 * n}


CALLS = [
    Call("frankengame", "roll", "roll", 10, lambda n: {"pool": 3 * n, "action": 2 * n}),
    Call(
        "frankengame", "opposed roll", "roll", 10, lambda n: fighters(n) | {"action": n, "against_action": n}
    ),
    Call("frankengame", "odds", "odds", 100, lambda n: {"pool": 3 * n}),
    Call("frankengame", "opposed odds", "odds", 1000, fighters),
    Call(
        "frankengame",
        "duel",
        "duel",
        1000,
        lambda n: fighters(n) | {"health": 6 * n, "against_health": 6 * n},
    ),
    Call("freaks", "roll", "roll", 1, lambda n: {"skill": "expert", "bonus": n}),
    Call("freaks", "contested roll", "roll", 1, lambda n: {"against": "decent", "bonus": n}),
    Call("freaks", "odds", "odds", 1, lambda n: {"against": "decent", "bonus": n}),
    Call("friction", "roll", "roll", 10, lambda n: {"dice": pools(n), "weight": 3 * n}),
    Call("friction", "odds", "odds", 10, lambda n: {"dice": pools(n), "weight": 3 * n}),
    Call("friction", "plan", "plan", 1000, lambda n: adventure(n) | {"weights": weights(n)}),
    Call(
        "friction",
        "suggest",
        "suggest",
        1000,
        lambda n: adventure(n) | {"struggle": sum(weights(n)), "scenes": 3 * n},
    ),
    on_dice("dice: roll", "roll", 10, lambda n: f"{4 * n}d6r1!kh{3 * n}+1 to climb"),
    on_dice("dice: odds, keep", "odds", 1000, lambda n: f"{4 * n}d6kh{3 * n}"),
    on_dice("dice: odds, explode", "odds", 100, lambda n: f"{2 * n}d6!"),
    on_dice("dice: odds, count", "odds", 100, lambda n: f"{5 * n}d6>=5"),
    Call("freaks", "list adventures", "list", 1, lambda n: {}, "adventure"),
    Call(
        "freaks", "check an adventure", "check", 10, lambda n: {}, "adventure", lambda table: table.adventure
    ),
]
SIMULATED = [name for name in games.PACKAGES if games.load(name).autoplay]
