"""Works a value out again only when the parts that it is made from have changed."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from typing import Any, TypeVar, TypeVarTuple

Parts = TypeVarTuple("Parts")
Result = TypeVar("Result")


class Memo:
    """Remembers the latest call of each function. `memo(work, a, b)` gives what `work(a, b)` would.

    `work` must use nothing but its arguments, and they must be frozen. A part of the state that has not
    changed is the same object, so comparing it costs nothing. A result that equals the last one is replaced
    by that, so the same holds for whatever is worked out from it.
    """

    __slots__ = ("_inner", "_latest")

    def __init__(self) -> None:
        self._latest: dict[Callable[..., Any], tuple[Any, Any]] = {}
        self._inner: defaultdict[Hashable, Memo] = defaultdict(Memo)

    def __call__(self, work: Callable[[*Parts], Result], *parts: *Parts) -> Result:
        result: Result
        earlier_parts, result = self._latest.get(work, _NEVER)
        if parts != earlier_parts:
            fresh = work(*parts)
            result = result if fresh == result else fresh
        # Kept even if they are equal. After an undo they are copies, which are slow to compare.
        self._latest[work] = parts, result
        return result

    def of(self, owner: Hashable) -> "Memo":
        """A separate memo, for calling the same functions on behalf of one role or seat."""
        return self._inner[owner]


_NEVER: tuple[Any, Any] = (None, object())
