"""Reads dice as people type them. Spaces and letter case do not matter.

roll      = sum [label]
sum       = product {("+" | "-") product}
product   = signed {("*" | "/") signed}
signed    = {"+" | "-"} (dice | operand)
operand   = digits | name | "(" sum ")"
dice      = [operand] "d" (operand | "%" | "F") {modifier}
modifier  = ("kh" | "kl" | "dh" | "dl" | "k") [operand] | "!" | ("ro" | "r") [sign] operand | sign operand
"""

import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any

from oddtable.core.messages import _, joined, translated
from oddtable.core.notation.expressions import (
    OPERATIONS,
    Arithmetic,
    Comparison,
    DiceGroup,
    Expression,
    Notation,
    Pool,
    Selection,
    TensAndUnits,
)
from oddtable.core.notation.labels import DIE_LETTER, is_plain_label
from oddtable.core.notation.limits import check_limits, check_number, check_slips
from oddtable.core.refusal import Refusal
from oddtable.core.terms import quotable, unknown_term
from oddtable.core.values import PHRASE_LIMIT

BRACKET_LIMIT = 20
ZERO_WIDTH = "\xad\u200b\u200c\u200d\u2060\ufe0f\ufeff"
DIRECTION_MARKS = "\u061c\u200e\u200f\u202a\u202b\u202c\u2066\u2067\u2068\u2069"
LOOKALIKES = {
    " ": ZERO_WIDTH + DIRECTION_MARKS,
    "+": "➕",
    "-": "−–—―‒‐‑ー➖",
    "*": "×✕✖·∗",
    "/": "÷➗",
    "!": "❗❕",
    "≥": "≧⩾",
    "≤": "≦⩽",
    "[": "【",
    "]": "】",
}
FULL_WIDTH = {0xFEE0 + code: chr(code) for code in range(ord("!"), ord("~"))}
# One character for one, so that a label can be cut from what was typed at the same place.
TO_PLAIN = FULL_WIDTH | {ord(one): plain for plain, others in LOOKALIKES.items() for one in others}
SIGNS = {"≥": ">=", "=>": ">=", "≤": "<=", "=<": "<=", "==": "="}
SELECTIONS = {"k": "kh", "d": "dl"}
HOW_TO_WRITE = _("Write it like 2d6+1, 4d6kh3 or 5d6>=5.")


def _token(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"\s*({pattern})", re.IGNORECASE)


DIGITS = _token(r"\d+")
PLUS_OR_MINUS = _token(r"[-+]")
TIMES_OR_OVER = _token(r"[*/]|[xх](?=\s*[\d(@])")
OPENING, CLOSING = _token(r"\("), _token(r"\)")
DIE = _token(DIE_LETTER)
D66 = _token(rf"{DIE_LETTER}\s*66(?!\d)")
HUNDRED, FATE, EXPLODE = _token("%"), _token("f"), _token("!")
# A letter that begins a word, as in "kick" or "run", is no modifier.
SELECT = _token(r"(?:[kd]\s*[hl]|k)(?![^\W\d])|(?<!\s)d(?=\d)")
REROLL = _token(r"ro?(?=\s*[-\d(@<>=≥≤])")
SIGN = _token(r"(?:cs\s*)?(?:>\s*=|<\s*=|=[<>=]|[<>=≥≤])")
TAG = _token(r"\[[^\[\]]*\]")
WORD = _token(r"@?[^\W\d]\w*")
LIKE_DICE = re.compile(rf"{DIE_LETTER}\s*(\d|%|f\b)", re.IGNORECASE)
ADDED_NUMBER = _token(rf"[-+](?!\s*\d*\s*{LIKE_DICE.pattern})")
# A phone puts a full stop in place of two spaces.
PUNCTUATION = _token(r"[.,:;?…。、]+(?=\s|$)")


def _any_name(names: list[str]) -> re.Pattern[str]:
    """The number of the group that matches says which."""
    groups = "|".join(f"({re.escape(name.strip().translate(TO_PLAIN))})" for name in names)
    return re.compile(rf"\s*@?(?:{groups})(?!\w)", re.IGNORECASE)


def parse(typed: str, numbers: Mapping[str, int] | None = None) -> Notation:
    """`numbers` may be used by name, as in 2d6+Body. A refusal blames the field `dice`."""
    try:
        if len(typed) > PHRASE_LIMIT:
            raise Refusal(_("A roll can have at most {limit} characters.", limit=PHRASE_LIMIT))
        notation = _Parser(typed, numbers or {}).roll()
        check_limits(notation.expression)
        if not notation.numbers:  # With other values on the sheet, the same roll would make sense.
            check_slips(notation.expression)
    except Refusal as refusal:
        raise Refusal(refusal.message, "dice") from None
    return notation


def is_usable_name(name: str) -> bool:
    """Whether a roll could tell a number of this name from digits, dice and arithmetic."""
    plain = name.strip().translate(TO_PLAIN)
    return plain[:1].isalpha() and not LIKE_DICE.match(plain) and not DIE.fullmatch(plain)


@lru_cache(maxsize=256)
def names_in(typed: str, names: frozenset[str]) -> frozenset[str]:
    """The names that a roll uses. Their values may change, so only a roll with none is held to limits."""
    used = frozenset(name for name, _value in _Parser(typed, dict.fromkeys(names, 1)).roll().numbers)
    if not used:
        parse(typed)
    return used


def with_names_changed(typed: str, names: Mapping[str, str]) -> str:
    """The roll with each name replaced. `names` has every name that it could use, changed or not."""
    parser = _Parser(typed, dict.fromkeys(names, 1))
    with suppress(Refusal):
        parser.roll()
    changed = typed
    for (start, end), name in reversed(parser.places):
        changed = changed[:start] + names[name] + changed[end:]
    return typed if changed == typed else changed  # A shipped roll that is unchanged is still translated.


def with_names_untranslated(typed: str, names: Collection[str]) -> str:
    """A person reads a shipped name in their own language, and may type it as they read it."""
    meant = {translated(name): name for name in names} | {name: name for name in names}
    return with_names_changed(typed, meant) if len(meant) > len(names) else typed


def _label(pieces: list[str]) -> str:
    return " ".join(", ".join(filter(str.strip, pieces)).split()).encode(errors="replace").decode()


class _Parser:
    def __init__(self, typed: str, numbers: Mapping[str, int]) -> None:
        self.typed, self.text = typed, typed if typed.isascii() else typed.translate(TO_PLAIN)
        self.at = self.depth = 0
        self.numbers, self.has_dice = numbers, False
        self.names = sorted(numbers, key=len, reverse=True) if numbers else []
        self.name = _any_name(self.names) if numbers else None
        self.places: list[tuple[tuple[int, int], str]] = []
        self.used: dict[str, int] = {}
        self.labels: list[str] = []

    def take(self, token: re.Pattern[str]) -> str:
        """The token if it is next, in lower case and with no spaces. Otherwise nothing."""
        found = self.at < len(self.text) and token.match(self.text, self.at)
        if not found:
            return ""
        self.at = found.end()
        return "".join(found[1].lower().split())

    def roll(self) -> Notation:
        self.tags()
        expression = self.sum()
        if not self.has_dice:
            raise self.not_a_roll(HOW_TO_WRITE)
        if self.at < len(self.text):
            self.closing_label()
        return Notation(expression, _label(self.labels) if self.labels else "", tuple(self.used.items()))

    def sum(self) -> Expression:
        expression = self.product()
        while sign := self.take(PLUS_OR_MINUS):
            expression = Arithmetic(sign, expression, self.product())
        return expression

    def product(self) -> Expression:
        expression = self.signed()
        while sign := self.take(TIMES_OR_OVER):
            expression = Arithmetic("/" if sign == "/" else "*", expression, self.signed())
        return expression

    def signed(self) -> Expression:
        negative = False
        while sign := self.take(PLUS_OR_MINUS):
            negative ^= sign == "-"
        value = self.dice_or_operand()
        self.has_dice |= isinstance(value, DiceGroup)
        self.tags()
        if negative:
            return -value if isinstance(value, int) else Arithmetic("-", 0, value)
        return value

    def dice_or_operand(self) -> Expression:
        start, operand = self.at, self.operand()
        if operand is None and self.take(D66):
            return TensAndUnits()
        end = self.at
        if self.take(DIE) and (kind := self.kind_of_die()):
            pool = self.pool(1 if operand is None else max(0, self.constant(operand)), *kind)
            if pool.success and self.text[start:end].strip() in ("", "1") and self.take(ADDED_NUMBER):
                raise Refusal(_("Use brackets: d20>=(10+2) changes the target, and (d20>=10)+2 the result."))
            return pool
        self.at = end
        if operand is None:
            raise self.unreadable()
        return operand

    def operand(self) -> Expression | None:
        if digits := self.take(DIGITS):
            return int(digits)
        if self.take(OPENING):
            return self.bracketed()
        if self.name and (found := self.name.match(self.text, self.at)):
            group = found.lastindex or 1
            self.at, name = found.end(), self.names[group - 1]
            self.places.append((found.span(group), name))
            return self.used.setdefault(name, self.numbers[name])
        return None

    def bracketed(self) -> Expression:
        self.depth += 1
        if self.depth > BRACKET_LIMIT:
            raise Refusal(_("A roll can have brackets at most {limit} deep.", limit=BRACKET_LIMIT))
        inside = self.sum()
        if not self.take(CLOSING):
            raise self.unreadable()
        self.depth -= 1
        return inside

    def kind_of_die(self) -> tuple[int, bool] | None:
        """Its sides, and whether it is a Fate die."""
        if (sides := self.operand()) is not None:
            return self.constant(sides), False
        if self.take(HUNDRED):
            return 100, False
        word = WORD.match(self.text, self.at)
        is_fate = word and re.fullmatch(r"f([kdr]\w?\d*)*", word[1], re.IGNORECASE)
        return (3, True) if is_fate and self.take(FATE) else None

    def pool(self, number: int, sides: int, fate: bool) -> Pool:
        modifiers: dict[str, Any] = {}
        rerolls: list[Comparison] = []
        while True:
            if kind := self.take(REROLL):
                rerolls.append(self.comparison(self.take(SIGN) or "="))
                if modifiers.setdefault("once", kind == "ro") != (kind == "ro"):
                    raise self.unreadable()
            elif "explodes" not in modifiers and self.take(EXPLODE):
                modifiers["explodes"] = True
            elif "selection" not in modifiers and (kind := self.take(SELECT)):
                many = self.operand()
                count = 1 if many is None else max(0, self.constant(many))
                modifiers["selection"] = Selection(SELECTIONS.get(kind, kind), count)  # type: ignore[arg-type]
            elif "success" not in modifiers and (sign := self.take(SIGN)):
                modifiers["success"] = self.comparison(sign)
            else:
                return Pool(number, sides, fate, tuple(rerolls), **modifiers)

    def comparison(self, sign: str) -> Comparison:
        sign, negative = sign.removeprefix("cs"), self.take(PLUS_OR_MINUS) == "-"
        operand = self.operand()
        if operand is None:
            raise self.unreadable()
        number = self.constant(operand)
        check_number(number)
        return Comparison(SIGNS.get(sign, sign), -number if negative else number)

    def constant(self, expression: Expression) -> int:
        if isinstance(expression, int):
            return expression
        if not isinstance(expression, Arithmetic):
            raise Refusal(_("{dice} stands where a plain number is needed.", dice=str(expression)))
        left, right = self.constant(expression.left), self.constant(expression.right)
        check_limits(Arithmetic(expression.sign, left, right))
        return OPERATIONS[expression.sign](left, right)

    def tags(self) -> None:
        while found := TAG.match(self.text, self.at):
            self.labels.append(self.typed[found.start(1) + 1 : found.end(1) - 1].strip())
            self.at = found.end()

    def closing_label(self) -> None:
        self.take(PUNCTUATION)
        rest = self.text[self.at :]
        words = rest.partition("#")[0]
        if SIGN.match(words):
            raise Refusal(_("Successes are counted die by die, so put the target after the dice: 5d6>=5."))
        if words.strip() and not is_plain_label(words):
            advice = _("“{rest}” is no modifier. If it is a label, put # before it.")
            raise self.not_a_roll(advice.filled(rest=quotable(words.strip())))
        if label := rest.lstrip().removeprefix("#").lstrip():
            self.labels.append(self.typed[-len(label) :])

    def unreadable(self) -> Refusal:
        word, rest = WORD.match(self.text, self.at), self.text[self.at :].strip()
        if word and self.numbers and not DIE.fullmatch(word[1]):
            unknown = _("The sheet has no number called “{typed}”.")
            return Refusal(unknown_term(word[1].removeprefix("@"), self.numbers, unknown))
        if not self.has_dice:
            return self.not_a_roll(HOW_TO_WRITE)
        if not rest:
            return self.not_a_roll(_("Something is missing at the end."))
        return self.not_a_roll(_("It goes wrong at “{rest}”.", rest=quotable(rest)), HOW_TO_WRITE)

    def not_a_roll(self, *advice: str) -> Refusal:
        complaint = _("“{typed}” is not a roll.", typed=quotable(self.typed))
        return Refusal(joined([complaint, *advice] if self.text.strip() else advice))
