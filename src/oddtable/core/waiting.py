"""Whom the table is waiting for."""

from collections.abc import Iterable

from oddtable.core.commands import Command
from oddtable.core.messages import Message, _, all_of
from oddtable.core.values import Value
from oddtable.core.visibility import AnySight


class Wait(Value):
    """Something that the table is waiting on, from a seat or else the GM, and the GM's ways round it.

    `what` leaves the blank `{who}` open, for the names of all who are awaited for the same thing.
    The labels say on their buttons what `skip` and `cancel` do. `cancel_confirm` is asked before cancelling.
    """

    seat: str | None
    what: Message
    skip: Command | None = None
    cancel: Command | None = None
    skip_label: str = _("Skip")
    cancel_label: str = _("Cancel")
    cancel_confirm: str = ""


class RollStep(Value):
    """A step of a roll: the wait for a player, the wait for the GM on behalf of `{name}`, and its skip."""

    own: Message
    for_another: Message
    skip_label: str

    def wait(
        self, sight: AnySight, character_id: str, skip: Command | None, cancel: Command, cancel_label: str
    ) -> Wait:
        seat = sight.player_of(character_id)
        what = self.own if seat else self.for_another.filled(name=sight.name(character_id))
        return Wait(seat, what, skip, cancel, self.skip_label, cancel_label)


TO_ROLL = RollStep(
    _("Waiting on {who} to roll"), _("Waiting on {who} to roll for {name}"), _("Roll for them")
)


def answer_waits(sight: AnySight, askers: Iterable[str]) -> list[Wait]:
    """One row for all the characters who have asked the GM something. The buttons are on each one's card."""
    names = [sight.name(one) for one in dict.fromkeys(askers)]
    return [Wait(None, _("Waiting on {who} to answer {name}", name=all_of(names)))] if names else []
