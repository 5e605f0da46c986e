"""The table through one pair of eyes. Views, log lines and odds get a Sight, and never the state itself."""

from collections.abc import Callable
from typing import Any, Generic

from msgspec.structs import replace

from oddtable.core.house_rules import Rules
from oddtable.core.messages import _
from oddtable.core.refusal import NotFound
from oddtable.core.seats import Audience, Party, Seat
from oddtable.core.state import B, Character, Offer, P, Premise, S, Scene, State
from oddtable.core.values import find

GM_ALONE = Audience()
SOMEONE = _("someone")


class Sight(Generic[Rules, S, P, B]):
    """What `eyes` may see: those of one seat, of everyone in an audience, or with none the public's.

    Its `state` holds nothing else. Ask `secrets()` before showing a secret that comes from elsewhere, such as
    an event. The sight remembers whom a secret was `withheld` for, so a log line is written once: it is told
    in public and, only if something was withheld, again to that audience.
    """

    __slots__ = ("_eyes", "_seen", "_whole", "party", "withheld")

    def __init__(
        self, state: State[Rules, S, P, B], party: Party, eyes: Seat | Audience | None = None
    ) -> None:
        self.party = party
        self.withheld: Audience | None = None
        self._eyes = eyes
        self._whole = state
        self._seen: State[Rules, S, P, B] | None = None

    @property
    def state(self) -> State[Rules, S, P, B]:
        if self._seen is None:
            self._seen = self._whole if self.knows() else self._public_state()
        return self._seen

    def _public_state(self) -> State[Rules, S, P, B]:
        whole = self._whole
        cast = tuple([_public_character(one) for one in whole.cast if not one.hidden])
        return State(
            rules=whole.rules,
            board=whole.board.seen_by(self),
            cast=cast,
            offers=tuple([one if self.knows(one.id) else _public_offer(one) for one in whole.offers]),
            premise=Premise(whole.premise.title, whole.premise.introduction),
            scenes=tuple([_public_scene(one, cast) for one in whole.scenes if one.status != "unplayed"]),
            offstage=tuple([one.id for one in cast if one.id in whole.offstage]),
            ended=whole.ended,
            introducing=whole.introducing,
            progress=whole.progress,
        )

    def after(
        self, change: Callable[[State[Rules, S, P, B]], State[Rules, S, P, B]]
    ) -> "Sight[Rules, S, P, B]":
        """What the same eyes see once the state has changed, as by an event's `evolve`."""
        return Sight(change(self._whole), self.party, self._eyes)

    def knows(self, *seats: str, gm: bool = True) -> bool:
        """Whether these eyes are in on a secret that is shared by the GM and `seats`."""
        eyes = self._eyes
        if isinstance(eyes, Audience):
            return (gm or not eyes.gm) and all(seat in seats for seat in eyes.seats)
        return eyes is not None and ((gm and eyes.is_gm) or eyes.id in seats)

    def secrets(self, *seats: str, gm: bool = True) -> bool:
        """Like `knows`, and if not, a log line is told again to those who do."""
        if self.knows(*seats, gm=gm):
            return True
        audience = Audience(seats, gm) if seats else GM_ALONE
        self.withheld = self.withheld & audience if self.withheld else audience
        return False

    @property
    def rules(self) -> Rules:
        """The house rules, for `Board.seen_by`, which cannot read the `state` that it is helping to make."""
        return self._whole.rules

    @property
    def odds(self) -> bool:
        return self._whole.rules.show_odds or self.secrets()

    @property
    def present(self) -> tuple[Character[S], ...]:
        """Those on the stage, the players' characters first."""
        state = self.state
        here = [one for one in state.cast if not one.hidden and state.in_scene(one)]
        return tuple(sorted(here, key=lambda one: not one.seat))

    @property
    def visible_ids(self) -> frozenset[str]:
        """The characters in sight, for `Board.seen_by`. It leaves `withheld` as it is."""
        hidden_too = self.knows()
        return frozenset([one.id for one in self._whole.cast if hidden_too or not one.hidden])

    def character(self, character_id: str) -> Character[S] | None:
        character = find(self._whole.cast, character_id)
        if character is None or (character.hidden and not self.secrets()):
            return None
        return character if self.knows() else _public_character(character)

    def known(self, character_id: str, field: str | None = None) -> Character[S]:
        """The character that a request names. A hidden one is refused as if there were none."""
        character = self.character(character_id)
        if character is None:
            raise NotFound(_("There is no such character at this table."), field)
        return character

    def name(self, character_id: str, unknown: str = SOMEONE) -> str:
        character = self.character(character_id)
        return character.name if character else unknown

    def player_of(self, character_id: str) -> str | None:
        """The seat that plays a character. The GM plays the rest, the hidden among them."""
        return self._whole.character(character_id).player(self.party)


AnySight = Sight[Any, Any, Any, Any]


def _public_character(one: Character[S]) -> Character[S]:
    return Character(one.id, one.sheet, one.seat, portrait=one.portrait, face=one.face) if one.notes else one


def _public_offer(offer: Offer[S]) -> Offer[S]:
    return Offer(offer.id, type(offer.sheet)(offer.sheet.name))


def _public_scene(scene: Scene[Any], in_sight: tuple[Character[Any], ...]) -> Scene[Any]:
    cast = tuple([one.id for one in in_sight if one.id in scene.listed]) if scene.status == "open" else ()
    goal = scene.goal if scene.goal.foe in (None, *cast) else replace(scene.goal, foe=None)
    return Scene(
        scene.id,
        scene.title,
        None,
        scene.text,
        cast=cast,
        status=scene.status,
        picture=scene.picture,
        chapter=scene.chapter,
        goal=goal,
    )
