"""Each freak's story of a game session, told by the stones that they earned in it, spent or not (F9)."""

from collections import Counter
from collections.abc import Iterator

from oddtable.core.messages import Message, _, all_of
from oddtable.core.values import Value
from oddtable.games.freaks.state import Character, Earning, State


class Story(Value):
    character: Character
    black: int
    white: int
    verdict: str
    deeds: tuple[str, ...]


def stories(state: State) -> tuple[Story, ...]:
    return tuple([_story(freak, state.board.earned) for freak in state.player_characters])


def _story(freak: Character, earned: tuple[Earning, ...]) -> Story:
    own = [one for one in earned if one.character == freak.id]
    black, white = (sum(one.colour == colour for one in own) for colour in ("black", "white"))
    return Story(freak, black, white, _verdict(black, white).filled(name=freak.name), tuple(_deeds(own)))


def _verdict(black: int, white: int) -> Message:
    if black == white:
        return (
            _("{name} was torn clean in two.") if black else _("{name} kept both natures behind the curtain.")
        )
    if black > white:
        return _("{name} struggled, and the monster won.") if white else _("{name} was all monster.")
    return _("{name} stumbled, and the better self won.") if black else _("{name} rose above the monster.")


def _deeds(earned: list[Earning]) -> Iterator[str]:
    headings = {
        ("black", False): _("Gave in: {qualities}."),
        ("white", True): _("Resisted: {qualities}."),
        ("white", False): _("Showed their heart: {qualities}."),
    }
    for kind, heading in headings.items():
        if counts := Counter(one.quality for one in earned if (one.colour, one.resisted) == kind):
            yield heading.filled(qualities=all_of(_times(*pair) for pair in counts.items()))


def _times(quality: str, count: int) -> str:
    if count == 1:
        return _("“{quality}”", quality=quality)
    return _("“{quality}” (×{count})", quality=quality, count=count)
