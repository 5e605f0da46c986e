"""House rules. Each is declared once, as a field; forms, `--rule`, schemas and docs come from that."""

from collections.abc import Mapping
from functools import cache
from typing import Annotated, Any, Literal, TypeVar

import msgspec
from msgspec import Meta
from msgspec import inspect as shapes

from oddtable.core.choices import as_declared
from oddtable.core.messages import N_, _, joined
from oddtable.core.terms import choose_term
from oddtable.core.validation import read, shape_of
from oddtable.core.values import Value


class HouseRules(Value, kw_only=True, cache_hash=True):
    """The house rules that every game has. A game adds its own as fields, each with a default.

    A field's `Meta` gives its `title`, its `description` and any limits. For a choice, it also gives
    `extra={"choices": ...}`, with the words for each value.
    """

    show_odds: Annotated[
        bool, Meta(title=N_("Show odds"), description=N_("Players see the odds of their choices."))
    ] = True
    physical_dice: Annotated[
        bool,
        Meta(
            title=N_("Physical dice"),
            description=N_("Players may roll real dice and type the faces; the log marks such a roll."),
        ),
    ] = False


Rules = TypeVar("Rules", bound=HouseRules)


class HouseRule(Value):
    """One house rule, described for a form or a manual."""

    name: str
    label: str
    sentence: str
    default: Any
    kind: Literal["switch", "number", "choice", "numbers", "words"]
    choices: tuple[str, ...] = ()
    choice_labels: tuple[str, ...] = ()
    least: int | None = None
    most: int | None = None

    @property
    def options(self) -> tuple[tuple[str, str], ...]:
        return tuple(zip(self.choices, self.choice_labels, strict=True))

    def in_words(self, value: object) -> str:
        """A value of this rule, as a sentence would give it."""
        if isinstance(value, bool):
            return _("on") if value else _("off")
        return self.choice_labels[self.choices.index(str(value))] if self.choices else spell(value)


@cache
def describe(rules: type[HouseRules]) -> tuple[HouseRule, ...]:
    shape = shape_of(rules)
    assert isinstance(shape, shapes.StructType)
    return tuple(_describe(field, rules) for field in shape.fields)


def _describe(field: shapes.Field, rules: type[HouseRules]) -> HouseRule:
    assert isinstance(field.type, shapes.Metadata), f"{field.name} needs a title and a description"
    texts = field.type.extra_json_schema or {}
    known = field.name, _(texts["title"]), _(texts["description"]), getattr(rules(), field.name)
    match field.type.type:
        case shapes.BoolType():
            return HouseRule(*known, "switch")
        case shapes.IntType(ge=least, le=most):
            return HouseRule(*known, "number", least=least, most=most)
        case shapes.LiteralType(values=choices):
            words = (field.type.extra or {}).get("choices", {})
            values = tuple(map(str, as_declared(choices, rules)))
            labels = tuple(_(words.get(one, one.replace("_", " "))) for one in values)
            return HouseRule(*known, "choice", values, labels)
        case shapes.VarTupleType(item_type=shapes.IntType()):
            return HouseRule(*known, "numbers")
        case shapes.VarTupleType(item_type=shapes.StrType()):
            return HouseRule(*known, "words")
    raise TypeError(f"A house rule cannot have the type of {field.name}.")


def amend(rules: Rules, changes: Mapping[str, object] | None) -> Rules:
    """`rules` with `changes`, whose values may be typed text: "true", "3" or "1,2,4"."""
    if not changes:
        return rules
    kinds = {rule.name: rule.kind for rule in describe(type(rules))}
    amended = msgspec.structs.asdict(rules)
    for typed, value in changes.items():
        name = choose_term(typed, kinds, _("There is no house rule called “{typed}”."))
        if kinds[name] in ("numbers", "words") and isinstance(value, str):
            value = [part.strip() for part in value.split(",") if part.strip()]
        amended[name] = value
    return read(amended, type(rules), forgiving=True)


def spell(value: object) -> str:
    """A house rule's value as `amend` would read it."""
    if isinstance(value, tuple):
        return joined((one if isinstance(one, str) else str(one) for one in value), ", ")
    return str(value).lower() if isinstance(value, bool) else str(value)
