"""`check` names each fault of an adventure, and whatever it passes can be played to an ending."""

import os
import tomllib
from collections import Counter
from copy import deepcopy
from random import Random

import pytest

from oddtable import Refusal, adventure, games
from oddtable.core.toml_files import write_toml
from oddtable.table.adventure_faults import faults_of
from oddtable.table.content import shipped_adventure
from oddtable.table.game_files import read_adventure
from oddtable.table.simulation import Simulator
from tests.contract.no_gm_play import GAMES

MAZE = """
game = "freaks"
title = "The maze"
characters = [{ name = "Minotaur" }]
clocks = [{ title = "Dusk", segments = 4 }]
endings = [{ title = "Out" }, { title = "Dark", clock = "Dusk" }]

[[scenes]]
title = "Gate"
goal = { foe = "Minotaur" }
outcomes = [{ when = "won", next = "Middle" }, { when = "lost", next = "Middle", clock = "Dusk" }]

[[scenes]]
title = "Shed"

[[scenes]]
title = "Middle"
goal = { successes = 1 }
outcomes = [{ when = "won", ending = "Out" }, { when = "won", choice = "Again", next = "Gate" }]
"""


def test_every_fault_is_named_at_once(tmp_path):
    (file := tmp_path / "maze.toml").write_text(MAZE, "utf-8")
    with pytest.raises(Refusal) as refused:
        adventure.check(file)
    assert str(refused.value).splitlines()[-7:] == [
        "Scene “Gate”: Its goal is to down Minotaur, who is not in it.",
        "Scene “Middle”: Outcome 1 is one of several for the same result, so it needs a choice.",
        "Scene “Shed”: Nothing leads to it.",
        "Scene “Middle”: It leads back to “Gate”. A next scene must be a later one.",
        "Scene “Middle”: If it is lost, the story stops with no ending.",
        "Ending “Dark”: Nothing leads to it.",
        "None of the endings is marked as good.",
    ]


def random_adventure(game, random):
    """Most of these are sound, with odd goals and branches. The rest have a fault or two."""

    def sometimes(chance, **fields):
        return fields if random.random() < chance else {}

    def goal(foes):
        counts = ("successes", "successes_per_player", "failures", "failures_per_player", "rounds")
        chosen = {name: random.randint(0, 3) for name in random.sample(counts, random.randint(0, 3))}
        return {} if game.paces_scenes else chosen | sometimes(0.3 * bool(foes), foe=(foes or [""])[0])

    def outcome(when, later):
        way_on = {"next": random.choice(later)} if later else {"ending": random.choice(["Good", "Bad"])}
        return {
            "when": when,
            "choice": f"Way {random.random()}",
            **sometimes(0.3 if later else 0.97, **way_on),
            **sometimes(0.4, clock="Doom", segments=random.randint(-2, 3)),
            **sometimes(0.2, reveal=random.choice(cast)),
            **sometimes(0.2, handout="Map", rest=True),
        }

    def scene(at):
        foes, later = random.sample(cast, random.randint(0, 2)), titles[at + 1 :]
        aim = goal(foes)
        may_lose = game.paces_scenes or any(aim.values())
        results = ["won"] * random.randint(1, 2) + ["lost"] * may_lose
        return {
            "title": titles[at],
            random.choice(["characters", "characters", "lurking"]): foes,
            "goal": aim,
            "outcomes": [outcome(when, later) for when in results],
            **sometimes(0.3, chapter=f"Chapter {at}"),
            **sometimes(0.3, temptations=["Cake"], setbacks=["Crumbs"]),
        }

    cast, titles = ["Ogre", "Rat", "Vicar"], [f"Scene {at}" for at in range(random.randint(1, 4))]
    return write_toml(
        {
            "game": game.name,
            "title": "Anything",
            "characters": [{"name": name} for name in cast],
            "handouts": [{"title": "Map", "text": "X"}],
            "clocks": [{"title": "Doom", "segments": 2}],
            "endings": [{"title": "Good", "good": True}, {"title": "Bad", **sometimes(0.5, clock="Doom")}],
            "scenes": [scene(at) for at in range(len(titles))],
        }
    )


@pytest.mark.parametrize("name", GAMES)
def test_a_random_adventure_with_no_fault_always_reaches_an_ending(name):
    game, random, sound = games.load(name), Random(0), 0
    for _ in range(60):
        file = read_adventure(game, random_adventure(game, random))
        if not faults_of(game, file):
            sound += 1
            assert Simulator(game, file, random.randint(1, 5)).count(0, range(2)).endings.total() == 2
    assert 15 < sound < 60


def places_in(data):
    """Each table or list of a file, with one of its keys or positions."""
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        yield data, key
        if isinstance(value, dict | list):
            yield from places_in(value)


@pytest.mark.parametrize("name", GAMES)
def test_a_mangled_adventure_is_refused_or_can_be_played_with_no_gm(server, name):
    random, answers = Random(int(os.environ.get("ODDTABLE_SEED", "0"))), Counter()
    for _ in range(40):
        file = tomllib.loads(shipped_adventure(games.load(name), f"{name}-introduction"))
        places = list(places_in(file))
        for holder, key in random.sample(places, 2):
            values = [*(other[at] for other, at in random.sample(places, 20)), "", 0, -1, 30, 10**9, [], {}]
            alike = [one for one in values if type(one) is type(holder[key])]
            holder[key] = deepcopy(random.choice(alike if alike and random.random() < 0.9 else values))
        response = server.as_host("POST", "/api/adventures", content=write_toml(file))
        if response.is_success:
            shelved = response.json()["id"]
            opening = {"game": name, "start": "no_gm", "adventure": shelved}
            response = server.as_host("POST", "/api/tables", json=opening)
            server.as_host("DELETE", f"/api/adventures/{shelved}")
        if response.is_success:
            game = games.load(name)
            assert Simulator(game, read_adventure(game, write_toml(file)), 2).count(0, range(1)).played
        answers[response.status_code] += 1
    assert answers.keys() == {201, 422}
