"""The shortest way that each game's pages offer to a roll that changes a sheet.

Every command is charged to the move: the call, rolls that change nothing, and healing.
"""

import msgspec

from bench.server.with_oddtable import GameTable, Page
from oddtable.games.freaks.sheet import Asset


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

    async def roll(self, player: Page) -> None:
        frank = self.characters[player.seat]
        actor = {"character": frank["id"], "difficulty": "easy"}
        opponent = {"character": self._monster, "difficulty": "difficult"}
        await self.send(self.gm, "call_test", kind="attack", actor=actor, opponent=opponent, best_splits=True)
        await self.answer(player, "roll_test", action=frank["sheet"]["stats"]["physical"])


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
            if " damage" in self.gm.regions[f"cast/{freak}"]:
                await self.send(self.gm, "heal_skill", character=freak)

    async def roll(self, player: Page) -> None:
        freak, skill = self.characters[player.seat]["id"], self._skills_left[player].pop()
        await self.send(self.gm, "call_action", character=freak, skill=skill, difficulty="legendary")
        await self.answer(player, "roll_action", assets=[self._uses(player)[self.moves[player]]])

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

    async def roll(self, player: Page) -> None:
        rival = self.players[self.players.index(player) - 1]
        against, what = self.characters[rival.seat]["id"], f"Has the last word, at move {self.version}"
        await self.send(player, "pick_quarrel", rival=against, approach="power", what=what, stake=1)
        await self.answer(rival, "answer_quarrel", approach="influence", what=what)

    async def _restock(self, player: Page, spent: int = 0) -> None:
        hero = self.characters[player.seat]["id"]
        await self.send(self.gm, "correct", character=hero, sheet={"resource": self.STOCK - spent})
        self.moves[player] = spent


PLAYS = {play.game: play for play in (Frankengame, Freaks, Friction)}
