"""The one way that Oddtable says no."""


class Refusal(Exception):
    """What was asked breaks a rule or a limit, and nothing has changed.

    The message is for a player: it says what the rule is and how to meet it. `field` names the
    input at fault, as a dotted path, so that a page can show the message beside it.
    """

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.field = field


class Forbidden(Refusal):
    """This seat may not do that."""


class TooLate(Refusal):
    """The step that the command answers has ended."""


class NotFound(Refusal):
    """There is no such thing, or none that this seat may know of."""


class Unrecognised(Refusal):
    """The key or token is missing, wrong or no longer good."""


class TooLarge(Refusal):
    """The request is past a size limit."""


class TooFast(Refusal):
    """The request is past a rate limit."""


class NotSaved(Refusal):
    """The host could not read or write its data."""
