"""Tells a label from a mistyped or foreign modifier, among words that have no # before them."""

import re

DIE_LETTER = "[dwtkдк]"
"""The initial of "die" in English, German, Swedish, Polish and Russian."""
LETTER = r"[^\W\d]"
WORD_START, WORD_END = rf"(?<!{LETTER})", r"(?![\w'’-])"

STARTS_WITH_A_WORD = re.compile(rf"\s[^\w<>=!*/+%@()\[\]≥≤-]*+(?:{LETTER}|$)")
STARTS_LIKE_A_MODIFIER = re.compile(
    rf"""\s*(?!(?:ac|dc|vs|[a-z]p){WORD_END})  # These are labels, as in "DC 15" and "hp".
    (?: {LETTER}+-?\d | {LETTER}{{1,5}}\s+\d  # "kj3", "stealth-1", "best 3"
      | (?-i:[a-zа-я]{{1,2}})\s*$  # "jh"
      | (?:[dhklr]{{1,3}}|ro|k\w|[ex]|keep|drop|reroll|explod\w*|plus|minus|times){WORD_END}
    )""",
    re.IGNORECASE | re.VERBOSE,
)
HOLDS_NOTATION = re.compile(
    rf"""[+*]\s*[\w@(] | [/<>=]\s*\d | {WORD_START}
    (?: (?:[-x]|plus|minus)\s*\d | {DIE_LETTER}(?:\d|%|f\b)
      | (?:k[hl]\d*|d[hl]\d+|(?:high|low)est|adv|dis(?:adv?)?|vorteil|nachteil){WORD_END}
      | (?<!create\s)(?<!an\s)\w*v[ae]?nta?[gj]\w*  # "advantage" and its cognates, but for Fate's action
    )""",
    re.IGNORECASE | re.VERBOSE,
)


def is_plain_label(words: str) -> bool:
    """`words` is what follows the roll, with the space before it."""
    meant_as_notation = STARTS_LIKE_A_MODIFIER.match(words) or HOLDS_NOTATION.search(words)
    return bool(STARTS_WITH_A_WORD.match(words)) and not meant_as_notation
