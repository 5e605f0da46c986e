"""What a game gets from its types alone: a character file, an interview, forms and a blank sheet."""

from dataclasses import replace
from typing import Annotated, Literal

import pytest
from msgspec import Meta

from oddtable.core.fields import optional_fields
from oddtable.core.refusal import Refusal
from oddtable.core.state import Plan, Sheet
from oddtable.core.toml_files import SheetFile, write_toml
from oddtable.core.values import OptionalPhrase, Prose, Value
from oddtable.table.game_files import read_sheet, sheet_file
from oddtable.web.pages.standalone import printed_sheet
from oddtable.web.rendering import environment
from tests.games.tightrope.game import GAME as TIGHTROPE


class Pole(Value):
    wood: OptionalPhrase = ""
    length: Annotated[int, Meta(ge=1, le=12)] = 4


class Acrobat(Sheet):
    story: Prose = ""
    act: Annotated[Literal["wire", "trapeze"], Meta(extra={"choices": {"trapeze": "Flying"}})] = "wire"
    masked: bool = False
    grip: Annotated[int, Meta(ge=1, le=9, title="Strength of grip")] = 2
    pole: Pole = Pole()

    def departures(self, rules):
        if self.grip > 3:
            yield "A new acrobat has a grip of at most 3."


class Act(Plan):
    hazard: OptionalPhrase = ""


GAME = replace(TIGHTROPE, sheet=Acrobat, sheet_file=SheetFile, plan=Act)
ZED = Acrobat("Zed", "Born <aloft>.", "trapeze", masked=True, grip=3, pole=Pole("ash", 7))


class Scripted:
    def __init__(self, *answers):
        self.answers, self.heard = iter(answers), []

    def say(self, text):
        self.heard.append(text)

    def text(self, question, **limits):
        return next(self.answers)

    def choice(self, question, choices):
        answer = next(self.answers)
        assert answer in choices
        return answer


def test_a_sheet_comes_back_from_its_file():
    assert read_sheet(GAME, write_toml(sheet_file(GAME, ZED))) == ZED


def test_a_file_leaves_out_whatever_equals_its_default():
    assert write_toml(sheet_file(GAME, Acrobat("Al", pole=Pole()))) == 'game = "tightrope"\nname = "Al"\n'


def test_a_file_is_held_to_the_sheets_limits():
    with pytest.raises(Refusal, match="at most 9"):
        read_sheet(GAME, 'game = "tightrope"\nname = "Al"\ngrip = 10')


def test_the_interview_asks_again_until_the_character_is_legal():
    def answers(grip):
        return "Born <aloft>.", "Flying", "Yes", grip, "ash", "7"

    ask = Scripted("Zed", *answers("firm"), *answers("4"), *answers("3"))
    assert GAME.sheet_file.interview(ask, GAME.rules()).to_sheet() == ZED
    assert "must be a whole number" in ask.heard[0]
    assert ask.heard[1:] == ["A new acrobat has a grip of at most 3."]


def test_an_empty_answer_is_the_default():
    ask = Scripted("Al", "", "wire", "No", "", "", "")
    assert GAME.sheet_file.interview(ask, GAME.rules()).to_sheet() == Acrobat("Al")


def test_a_sheet_is_summarised_shown_and_edited():
    macros = environment(GAME).get_template("game/sheet.html").module
    assert macros.summary(ZED) == "Strength of grip 3 · Pole length 7"
    assert "<b>Story</b>: Born &lt;aloft&gt;." in macros.sheet(ZED)
    assert "<b>Act</b>: Flying" in macros.sheet(ZED)
    form = " ".join(macros.fields(ZED).split())
    assert 'name="sheet.pole.length" value="7" min="1" max="12"' in form
    assert all(f'name="sheet.{name}"' in form for name in ("story", "act", "masked", "grip", "pole.wood"))


def test_a_plan_is_shown_and_edited():
    macros = environment(GAME).get_template("game/plan.html").module
    assert "<b>Hazard</b>: A gust" in macros.plan(Act("A gust"))
    assert 'name="plan.hazard" value="A gust"' in macros.fields(Act("A gust"))


def test_a_blank_sheet_has_a_place_for_every_field():
    page = printed_sheet(GAME, None)
    labels = ("Story", "Act", "Masked", "Strength of grip", "Pole wood", "Pole length")
    assert all(f">{label}<" in page for label in labels)


def test_a_field_with_no_default_form_is_named():
    class Packed(Sheet):
        bags: tuple[str, ...] = ()

    with pytest.raises(TypeError, match=r"Packed\.bags has no default form"):
        optional_fields(Packed)
