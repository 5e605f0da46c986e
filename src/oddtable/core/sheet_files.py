"""The character file and the interview that a game gets unless it writes its own."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, Self, TypeVar

import msgspec
from msgspec.structs import asdict, astuple

from oddtable.core.fields import Field, optional_fields
from oddtable.core.messages import _
from oddtable.core.refusal import Refusal
from oddtable.core.state import S
from oddtable.core.toml_files import Interviewer, SheetFile
from oddtable.core.validation import read
from oddtable.core.values import NAME_LIMIT

NUMBER_LENGTH = 20
T = TypeVar("T")
Interview = Callable[[Interviewer, Any], S]


@cache
def file_of(sheet: type[S], interview: Interview[S] | None, /) -> type[SheetFile[S]]:
    """A file with the sheet's own fields. With no `interview`, each field is asked for in turn."""
    fields = [field for field in msgspec.structs.fields(sheet) if not field.required]
    if taken := {field.name for field in fields} & set(SheetFile.__struct_fields__):
        raise TypeError(f"Every character file has a field “{taken.pop()}”, so a sheet cannot.")
    defaults = asdict(sheet(""))

    class PlainFile(SheetFile[S]):
        def to_sheet(self) -> S:
            return sheet(**{name: getattr(self, name) for name in defaults})

        @classmethod
        def from_sheet(cls, one: S) -> Self:
            # msgspec leaves a default out of a file only if it is the very same object, not an equal one.
            changed = {name: value for name, value in asdict(one).items() if value != defaults[name]}
            return cls(**{"name": one.name, **changed})

        @classmethod
        def interview(cls, ask: Interviewer, rules: Any) -> Self:
            return cls.from_sheet(interview(ask, rules) if interview else _ask_each_field(sheet, ask, rules))

        def __reduce__(self) -> tuple[Any, ...]:
            # Pickle finds a class by its name, and no module has this one.
            return _unpickled, (sheet, interview, astuple(self))

    declared = [(field.name, field.type, defaults[field.name]) for field in fields]
    file: Any = msgspec.defstruct(f"{sheet.__name__}File", declared, bases=(PlainFile,))
    return file  # type: ignore[no-any-return]


def _unpickled(sheet: type[S], interview: Interview[S] | None, values: tuple[Any, ...]) -> SheetFile[S]:
    return file_of(sheet, interview)(*values)


def ask_for_one(ask: Interviewer, question: str, labels: Mapping[T, str]) -> T:
    """The value whose label is chosen."""
    values = {label: value for value, label in labels.items()}
    return values[ask.choice(question, list(values))]


def _ask_each_field(sheet: type[S], ask: Interviewer, rules: Any) -> S:
    """Asks again, after naming the faults, until the answers make a legal new character."""
    blank = sheet(ask.text(_("What is your character called?"), limit=NAME_LIMIT))
    while True:
        answers = msgspec.to_builtins(blank, enc_hook=str)
        for field in optional_fields(sheet):
            owner = answers
            for name in field.path[:-1]:
                owner = owner[name]
            owner[field.path[-1]] = _ask(ask, field, field.value_in(blank))
        try:
            made = read(answers, sheet, forgiving=True).settled(None)
            faults = list(made.departures(rules))
        except Refusal as refusal:
            faults = [refusal.message]
        if not faults:
            return made
        for fault in faults:
            ask.say(fault)


def _ask(ask: Interviewer, field: Field, default: object) -> object:
    if field.hint:
        ask.say(field.hint)
    question = _("{label}?", label=field.label)
    match field.kind:
        case "switch":
            return ask.choice(question, (_("Yes"), _("No"))) == _("Yes")
        case "choice":
            return ask_for_one(ask, question, dict(field.options))
        case "number":
            question = _("{label}? (Empty for {default}.)", label=field.label, default=str(default))
            return ask.text(question, limit=NUMBER_LENGTH, required=False) or default
    assert field.most
    return ask.text(question, limit=field.most, required=False) or default
