"""The shortest way that each game's pages offer to a roll that changes a sheet.

Every command is charged to the move: the call, rolls that change nothing, and healing. So are the folds
that a page opens on the way, and the odds that it asks for each time a choice in its form changes them.
"""

import msgspec

from bench.server.with_oddtable import GameTable, Page
from oddtable.games.freaks.sheet import Asset
from oddtable.games.friction.rules import SCORE_LIMIT


def summary(page: Page, character: str) -> str:
    return page.regions[f"cast/{character}/summary"]


class Frankengame(GameTable):
    """The GM calls an attack on a monster, and the player splits their pool and rolls. A hit wounds it."""

    game = "frankengame"

    async def prepare(self) -> None:
        sheet = {"name": f"The thing of {self.id}", "stats": {"physical": 1}, "health": 999}
        await self.send(self.gm, "add_character", sheet=sheet, hidden=False)
        self._monster = self.view(self.gm)["cast"][-1]["id"]

    async def replenish(self, player: Page) -> None:
        if self.moves.total() == 200:
            await self.send(self.gm, "heal", character=self._monster)
            self.moves.clear()

    async def roll(self, player: Page) -> bool:
        frank = self.characters[player.seat]
        actor = {"character": frank["id"], "difficulty": "easy"}
        opponent = {"character": self._monster, "difficulty": "difficult"}
        call = {"kind": "attack", "actor": actor, "opponent": opponent, "best_splits": True}
        await self.gm.ask("call_odds", **call)
        await self.send(self.gm, "call_test", **call)
        before = summary(player, self._monster)
        await self.answer(player, "roll_test", action=frank["sheet"]["stats"]["physical"])
        return summary(player, self._monster) != before


class Freaks(GameTable):
    """The Judge calls a legendary task, and the player uses an asset and rolls. A failure does damage too."""

    game = "freaks"

    async def prepare(self) -> None:
        self._skills_left = {player: self._skills(player) for player in self.players}

    async def replenish(self, player: Page) -> None:
        if self.moves[player] == len(self._uses(player)):
            await self.send(self.gm, "start_session")
            self.moves.clear()
        if not self._skills_left[player]:
            self._skills_left[player] = self._skills(player)
            freak = self.characters[player.seat]["id"]
            if " damage" in summary(self.gm, freak):
                await self.send(self.gm, "heal_skill", character=freak)

    async def roll(self, player: Page) -> bool:
        freak, skill = self.characters[player.seat]["id"], self._skills_left[player].pop()
        for difficulty in ("medium", "legendary"):
            await self.gm.ask("action_odds", character=freak, skill=skill, difficulty=difficulty)
        await self.send(self.gm, "call_action", character=freak, skill=skill, difficulty="legendary")
        await self.answer(player, "roll_action", assets=[self._uses(player)[self.moves[player]]])
        return True

    def _uses(self, player: Page) -> list[str]:
        """Those that a new game session brings back."""
        assets = msgspec.convert(self.characters[player.seat]["sheet"]["assets"], list[Asset])
        return [asset.name for asset in assets if asset.kind != "wealth" for _ in range(asset.uses)]

    def _skills(self, player: Page) -> list[str]:
        skills = self.characters[player.seat]["sheet"]["skills"]
        return [skill["name"] for skill in skills if skill["rank"] in ("decent", "proficient")]


class Friction(GameTable):
    """One player stakes a Resource on a quarrel, and the other answers. No other roll changes a sheet."""

    game = "friction"
    STOCK = 4

    async def prepare(self) -> None:
        await self.send(self.gm, "roll_struggle")
        # Out of step, so that restocking is spread over the run.
        for spent, player in zip((0, 1, 2, 2), self.players, strict=True):
            await self._restock(player, spent)

    async def replenish(self, player: Page) -> None:
        if self.moves[player] == self.STOCK:
            await self._restock(player)

    async def roll(self, player: Page) -> bool:
        rival = self.players[self.players.index(player) - 1]
        against, what = self.characters[rival.seat]["id"], f"Has the last word, at move {self.version}"
        hero, choices = self.characters[player.seat]["id"], {"rival": against, "approach": "power"}
        await player.set_folds({"prompt/challenge": True})
        for stake in (0, 1):
            await player.ask("challenge_odds", character=hero, stake=stake, **choices)
        await self.send(player, "pick_quarrel", what=what, stake=1, **choices)
        await player.set_folds({"prompt/challenge": False})
        await self.answer(rival, "answer_quarrel", approach="influence", what=what)
        return True

    async def largest_rolls(self) -> None:
        """Every player has the highest score, and the odds of the whole group are worked out at each roll."""
        for hero in self.characters.values():
            approaches = {one: hero["sheet"][one] | {"score": SCORE_LIMIT} for one in ("power", "influence")}
            self.post(self.gm, "correct", character=hero["id"], sheet=approaches)
        unplayed = next(one for one in self.view(self.gm)["scenes"] if one["status"] == "unplayed")
        self.post(self.gm, "begin_scene", scene=unplayed["id"])
        for player in self.players:
            await self.answer(player, "act", approach="power", spoken=True)

    async def _restock(self, player: Page, spent: int = 0) -> None:
        hero = self.characters[player.seat]["id"]
        await self.send(self.gm, "correct", character=hero, sheet={"resource": self.STOCK - spent})
        self.moves[player] = spent


PLAYS = {play.game: play for play in (Frankengame, Freaks, Friction)}
