"""The table through one pair of eyes. Views, log lines and odds get a Sight, and never the state itself."""

from collections.abc import Callable
from operator import call
from typing import Any, Generic

from msgspec.structs import replace

from oddtable.core.house_rules import Rules
from oddtable.core.memo import Memo
from oddtable.core.messages import _
from oddtable.core.refusal import NotFound
from oddtable.core.seats import Audience, Party, Seat
from oddtable.core.state import B, Character, Offer, P, Premise, S, Scene, State, cast_in_scene, scenes_begun
from oddtable.core.values import find, ids_of

GM_ALONE = Audience()
SOMEONE = _("someone")


class Sight(Generic[Rules, S, P, B]):
    """What `eyes` may see: those of one seat, of everyone in an audience, or with none the public's.

    Its `state` holds nothing else. Ask `secrets()` before showing a secret that comes from elsewhere, such as
    an event. The sight remembers whom a secret was `withheld` for, so a log line is written once: it is told
    in public and, only if something was withheld, again to that audience.

    Given a `memo`, it filters only the parts of the state that have changed since the last such sight.
    A game can use the same memo, to work something out once for all the seats with a role.
    """

    __slots__ = ("_eyes", "_named", "_seen", "_whole", "memo", "party", "withheld")

    def __init__(
        self,
        state: State[Rules, S, P, B],
        party: Party,
        eyes: Seat | Audience | None = None,
        memo: Memo | None = None,
    ) -> None:
        self.party = party
        self.withheld: Audience | None = None
        self._eyes = eyes
        self.memo: Callable[..., Any] = memo or call
        self._named: tuple[str, ...] = ()
        self._whole = state
        self._seen: State[Rules, S, P, B] | None = None

    @property
    def state(self) -> State[Rules, S, P, B]:
        if self._seen is None:
            self._seen = self._whole if self.knows() else self._public_state()
        return self._seen

    def _public_state(self) -> State[Rules, S, P, B]:
        whole, memo = self._whole, self.memo
        cast = memo(_public_cast, whole.cast)
        ids = memo(ids_of, cast)
        return State(
            rules=whole.rules,
            board=whole.board.seen_by(self),
            cast=cast,
            offers=tuple([one if self.knows(one.id) else _public_offer(one) for one in whole.offers]),
            premise=Premise(whole.premise.title, whole.premise.introduction),
            scenes=memo(_public_scenes, whole.scenes, ids),
            offstage=tuple([one for one in ids if one in whole.offstage]) if whole.offstage else (),
            ended=whole.ended,
            introducing=whole.introducing,
            progress=whole.progress,
        )

    def of(self, seat: Seat) -> "Sight[Rules, S, P, B]":
        """One seat's sight, from its role's. It reuses the role's `state` unless the seat can see more."""
        state, own = self.state, Sight(self._whole, self.party, seat)
        own.memo = self.memo
        if own.knows() == self.knows() and seat.id not in self._named:
            own._seen = state
        return own

    @property
    def seat(self) -> Seat | None:
        """Whose eyes they are, if they are one seat's."""
        return self._eyes if isinstance(self._eyes, Seat) else None

    def after(
        self, change: Callable[[State[Rules, S, P, B]], State[Rules, S, P, B]]
    ) -> "Sight[Rules, S, P, B]":
        """What the same eyes see once the state has changed, as by an event's `evolve`."""
        return Sight(change(self._whole), self.party, self._eyes)

    def knows(self, *seats: str, gm: bool = True) -> bool:
        """Whether these eyes are in on a secret that is shared by the GM and `seats`."""
        eyes = self._eyes
        if seats and self._seen is None:
            self._named += seats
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
    def in_scene(self) -> tuple[Character[S], ...]:
        """Those on the stage and, for a GM, those who are hidden and ready to come on."""
        state = self.state
        found: tuple[Character[S], ...] = self.memo(cast_in_scene, state.cast, state.offstage, state.scenes)
        return found

    @property
    def present(self) -> tuple[Character[S], ...]:
        """Those on the stage, the players' characters first."""
        found: tuple[Character[S], ...] = self.memo(_on_stage, self.in_scene)
        return found

    @property
    def party_characters(self) -> list[Character[S]]:
        return self.state.party_characters(self.party)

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


def _on_stage(in_scene: tuple[Character[S], ...]) -> tuple[Character[S], ...]:
    return tuple(sorted([one for one in in_scene if not one.hidden], key=lambda one: not one.seat))


def _public_cast(cast: tuple[Character[S], ...]) -> tuple[Character[S], ...]:
    return tuple([_public_character(one) for one in cast if not one.hidden])


def _public_character(one: Character[S]) -> Character[S]:
    return Character(one.id, one.sheet, one.seat, portrait=one.portrait, face=one.face) if one.notes else one


def _public_offer(offer: Offer[S]) -> Offer[S]:
    return Offer(offer.id, type(offer.sheet)(offer.sheet.name))


def _public_scenes(scenes: tuple[Scene[Any], ...], in_sight: tuple[str, ...]) -> tuple[Scene[Any], ...]:
    return tuple([_public_scene(one, in_sight) for one in scenes_begun(scenes)])


def _public_scene(scene: Scene[Any], in_sight: tuple[str, ...]) -> Scene[Any]:
    cast = tuple([one for one in in_sight if one in scene.listed]) if scene.status == "open" else ()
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
