"""Whom the table is waiting for."""

from oddtable.core.commands import Command
from oddtable.core.messages import Message, _
from oddtable.core.values import Value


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
