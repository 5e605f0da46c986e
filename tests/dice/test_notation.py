from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from oddtable import Refusal, dice, to_json
from oddtable.core.dice import FairDice
from oddtable.core.notation.effort import QUICK_STEPS
from oddtable.core.notation.histogram import histogram
from oddtable.core.notation.odds import distribution
from oddtable.core.notation.parser import parse, with_names_changed
from oddtable.core.notation.rolling import roll

SHEET = {"Body": 2, "Sea Legs": -1, "Sea": 8, "Dex": 3, "Кураж": 1}


@pytest.mark.parametrize(
    ("typed", "faces", "read_as", "total"),
    [
        ("4d6kh3", [1, 5, 3, 6], "4d6kh3", 14),
        ("2d20kl", [17, 4], "2d20kl1", 4),
        ("2d20k", [17, 4], "2d20kh1", 17),
        ("4d6dl1", [2, 2, 3, 6], "4d6dl1", 11),
        ("4d6d1", [2, 2, 3, 6], "4d6dl1", 11),
        ("3d6dh", [2, 6, 3], "3d6dh1", 5),
        ("4 D 6 K H 3", [1, 5, 3, 6], "4d6kh3", 14),
        ("3d6!", [6, 2, 6, 6, 1, 3], "3d6!", 24),
        ("2d6ro1", [1, 4, 1], "2d6ro1", 5),
        ("2d6r1", [1, 4, 1, 3], "2d6r1", 7),
        ("d8r<3r8", [2, 8, 3], "1d8r<3r8", 3),
        ("5d6>=5", [5, 6, 4, 1, 5], "5d6>=5", 3),
        ("3d6>5", [5, 6, 4], "3d6>5", 1),
        ("3d6 ≥ 5", [5, 6, 4], "3d6>=5", 2),
        ("2d10cs>=8!", [10, 3, 8], "2d10!>=8", 2),
        ("4dF+1", [-1, 0, 1, 1], "4dF+1", 2),
        ("d%", [100], "1d100", 100),
        ("d66", [3, 5], "d66", 35),
        ("1d66", [47], "1d66", 47),
        ("(1d4+1)*2", [3], "(1d4+1)*2", 8),
        ("1d4+1*2", [3], "1d4+1*2", 5),
        ("2W6×10", [1, 2], "2d6*10", 30),
        ("2t6 x 10", [1, 2], "2d6*10", 30),
        ("2к6 − 1", [1, 2], "2d6-1", 2),
        ("（２ｄ６＋１）÷２", [1, 5], "(2d6+1)/2", 3),
        ("-d6/2", [3], "(-1d6)/2", -2),
        ("(1+1)d(2*3)", [1, 2], "2d6", 3),
        ("0d6", [], "0d6", 0),
        ("2d6+1. ", [1, 2], "2d6+1", 4),
        ("\ufeff2d6\xa0\u200bkh ➕ 1\u200e", [1, 2], "2d6kh1+1", 3),
        ("2d6 ✖️ 2", [1, 2], "2d6*2", 6),
        ("2d6>=5+1", [1, 5], "(2d6>=5)+1", 2),
        ("d6>=5+d8>=5", [1, 5], "(1d6>=5)+(1d8>=5)", 1),
        ("d100<=110", [100], "1d100<=110", 1),
    ],
)
def test_dice_are_read_as_they_were_meant(typed, faces, read_as, total):
    rolled = dice.roll(typed, faces=faces)
    assert (rolled.dice, rolled.total, rolled.faces, rolled.label) == (read_as, total, tuple(faces), "")


@pytest.mark.parametrize(
    ("typed", "read_as", "label"),
    [
        ("2d6+1 to climb", "2d6+1", "to climb"),
        ("2d6+1#kh3 + 2 [x]", "2d6+1", "kh3 + 2 [x]"),
        ("2d6 [To Climb]", "2d6", "To Climb"),
        ("d8[slashing] + d6[fire] at the troll", "1d8+1d6", "slashing, fire, at the troll"),
        ("d20 kick the door", "1d20", "kick the door"),
        ("3d6 ! damage", "3d6!", "damage"),
        ("d20 run!", "1d20", "run!"),
        ("d20 Dex save, DC 15", "1d20", "Dex save, DC 15"),
        ("d20 x-ray", "1d20", "x-ray"),
        ("d6 dmg", "1d6", "dmg"),
        ("d6 to find room-3", "1d6", "to find room-3"),
        ("2d6 “boo” – twice", "2d6", "“boo” – twice"),
        ("2d6 🔥", "2d6", "🔥"),
        ("2d6 ❤️‍🔥 for ❤️", "2d6", "❤️‍🔥 for ❤️"),
        ("2d6+1. To climb", "2d6+1", "To climb"),
        ("d20 attack #2", "1d20", "attack #2"),
        ("d20 vs 15", "1d20", "vs 15"),
        ("2d8 hp", "2d8", "hp"),
        ("4dF create an advantage", "4dF", "create an advantage"),
        ("２ｄ６　ダメージ！", "2d6", "ダメージ！"),
    ],
)
def test_a_label_is_kept_as_it_was_typed(typed, read_as, label):
    rolled = dice.roll(typed)
    assert (rolled.dice, rolled.label) == (read_as, label)


@pytest.mark.parametrize(
    "typed",
    [
        *("4d6kj3", "4d6 kj3", "4d6 hk3", "4d6 khh", "2d20 kj", "4d6kh3kh2", "4d6 keep 3", "d20 advantage"),
        *("3d6!!", "3d6!5", "3d6x", "2d6r", "2d6 ro", "2d6r1ro2", "5d6>=", "5d6>>5", "d66kh1", "2d6 d8"),
        *("2d6 3", "2d6²", "2d6+", "(2d6", "2d6)", "2d6 [open", "d20 stealth +3", "d8 and d6", "2d6climb"),
        *("7", "d", "2d6.5", "2d6 ^2", "2d6 .5", "2d6+Body"),
        *("d20 attack adv", "d20 with advantage", "d20 con desventaja", "2d20 take highest", "4d6 stats kh3"),
        *("4d6 jh", "4d6 best 3", "2d6 más 3", "d20 stealth-1", "d8 fire x2", "d8 fire / 2", "d8 and 4dF"),
        *("d20 disad", "2d6, 1d8", "2d6. 5", "1\u200b0d6"),
    ],
)
def test_a_slip_is_refused_and_never_read_as_a_label(typed):
    with pytest.raises(Refusal, match="is not a roll"):
        dice.roll(typed)


@pytest.mark.parametrize(
    ("typed", "says"),
    [
        ("d1!", "would never end"),
        ("d6r<=6", "would never end"),
        ("d2r1!", "would never end"),
        ("d1000r<1000", "at most 400 dice on average"),
        ("50d6+50d6+d66", "at most 100 dice"),
        ("d6/(d3-2)", "could divide by zero"),
        ("(1/0)d6", "could divide by zero"),
        ("9/d6!", "divided by exploding dice"),
        ("d1000*1000000*2", "at most 1,000,000,000"),
        ("(d4)d6", "where a plain number is needed"),
        ("d20+5>=15", "counted die by die"),
        ("d100<=45+10", "Use brackets"),
        ("2d6>=7", "can show 7"),
        ("4d6r12", "can show 12"),
        ("2d6d8", "drops more dice than it rolls"),
        ("", "^Write it like"),
        ("2d6+", "missing at the end"),
        ("4d6-L", "goes wrong at “L”"),
        ("(" * 21 + "d6" + ")" * 21, "at most 20 deep"),
        ("d6" + "+1" * 150, "at most 300 characters"),
        (6, "“dice” must be"),
    ],
)
def test_a_refusal_names_its_cause(typed, says):
    for verb in (dice.roll, dice.odds):
        with pytest.raises(Refusal, match=says):
            verb(typed)


@pytest.mark.parametrize(
    ("typed", "faces", "says"),
    [
        ("2d6r1", [1, 4], "Roll 1 more die"),
        ("2d6!", [6, 6], "Roll 2 more dice"),
        ("2d6!", [1, 2, 3], "has 2 dice, and you gave 3 faces"),
        ("dF", [2], "show -1 to 1"),
        ("d6", "6", "“faces” must be"),
    ],
)
def test_typed_faces_must_fit_the_roll(typed, faces, says):
    with pytest.raises(Refusal, match=says):
        dice.roll(typed, faces=faces)


def test_each_die_shows_what_became_of_it():
    (throw,) = dice.roll("3d6r1!kh3>=5", faces=[1, 6, 2, 5, 4]).throws
    assert throw.marks == (("rerolled",), ("exploded", "hit"), ("dropped",), ("hit",), ("miss",))


@pytest.mark.parametrize(
    ("typed", "read_as"),
    [
        ("2d6+body", "2d6+2"),
        ("2d6 + @Sea Legs to stay up", "2d6-1"),
        ("Dex d6>=5", "3d6>=5"),
        ("(Body+1)d Sea", "3d8"),
        ("Sea Legs d6", "0d6"),
        ("Body d6kh3", "2d6kh3"),
        ("Кураж d6>=5+1", "(1d6>=5)+1"),
        ("d20<=Sea", "1d20<=8"),
        ("d6*кураж", "1d6*1"),
    ],
)
def test_a_roll_can_use_named_numbers(typed, read_as):
    assert str(parse(typed, SHEET).expression) == read_as


def test_a_misspelt_name_is_refused_with_the_nearest():
    with pytest.raises(Refusal, match=r"no number called “Bdoy”.*Did you mean “Body”"):
        parse("2d6+Bdoy", SHEET)


def test_renaming_changes_whole_names_only():
    names = {"Sea": "Body", "Body": "Sea", "Sea Legs": "Sea Legs"}
    assert with_names_changed("d6+sea+Sea Legs-@Body # Seal", names) == "d6+Body+Sea Legs-@Sea # Seal"


PIECES = [
    *"0123669dddDw%F!+-*/()<>= #[]×²６٣",
    "kh",
    "kl",
    "dl",
    "dh",
    "r",
    "ro",
    "2d6",
    "d4",
    "Body",
    "@",
    "\ud800",
]
MODIFIERS = st.sampled_from(
    ["", "!", "kh2", "dl", "r1", "ro>2", ">=3", "+", "-", "*", "/2", "-d4!", "*(-2)", "-(d6-1)"]
)
SOUP = st.lists(st.sampled_from(PIECES), max_size=10) | st.lists(MODIFIERS, max_size=5).map(
    lambda more: ["3d4", *more]
)


@settings(max_examples=600)
@given(SOUP.map("".join) | st.text(max_size=30))
def test_any_text_is_refused_or_rolls_and_means_the_same_when_written_out(typed):
    try:
        notation = parse(typed, SHEET)
    except Refusal as refusal:
        assert to_json(refusal.message)  # noqa: PT017
        return
    # A roll that uses a name may keep more dice than it has, so it must still use one.
    again = parse(str(notation.expression) + "+0*Body" * bool(notation.numbers), SHEET)
    rolled = roll(notation, FairDice(Random(1)))
    assert to_json(rolled)
    assert rolled.total == roll(again, FairDice(Random(1))).total
    with suppress(Refusal):
        odds = distribution(notation.expression, [rolled.total], QUICK_STEPS)
        assert odds.ways[rolled.total] > 0
        assert histogram(odds).columns
