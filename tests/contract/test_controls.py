"""A button that a game offers is accepted when it is pressed, and says what it does."""

import json
from functools import lru_cache
from html.parser import HTMLParser
from itertools import islice

import pytest

from oddtable import Refusal
from oddtable.core.waiting import Wait
from oddtable.web.rendering import macro, tag_of
from tests.contract.random_play import NAMES, Evening, rehearsal

pytestmark = pytest.mark.parametrize("name", NAMES)


class Controls(HTMLParser):
    """The `commands` that one tap sends, with nothing to fill in, and `questions` with their forms."""

    def __init__(self, html):
        super().__init__()
        self.commands, self.questions = [], []
        self._form, self._submits, self._command = None, [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        if "data-send" in attributes:
            self.commands.append(json.loads(attributes["data-send"]))
        elif "data-ask" in attributes:
            self.questions.append((json.loads(attributes["data-ask"]), self._command))
        elif tag == "form":
            self._form = {"type": attributes["data-command"], **json.loads(attributes["data-fixed"])}
            self._submits, self._command = [], attributes["data-command"]
        elif tag == "button" and attributes.get("type") != "button":
            self._submits.append(json.loads(attributes.get("data-fields", "{}")))
        elif tag in ("input", "select", "textarea"):
            self._form = None

    def handle_endtag(self, tag):
        if tag == "form" and self._form is not None:
            self.commands += [self._form | fields for fields in self._submits]


controls_in = lru_cache(Controls)  # Most seats' pages are as they were a step ago.


def offered_by_the_game(evening, seat):
    game, view = evening.table.game, seat.view
    html = macro(game, "board.html", "board")(view.board)
    if view.prompt:
        html += macro(game, "prompt.html", tag_of(view.prompt))(view.prompt)
    if seat.seat.is_gm and view.cast:
        html += macro(game, "game/sheet.html", "tools")(evening.random.choice(view.cast), view)
    controls = controls_in(html)
    yield from controls.commands
    for question, command in controls.questions:
        answers = "table/answers.html" if question["type"] == "dice_odds" else "answers.html"
        try:
            answer = macro(game, answers, question["type"])(seat.ask(**question))
        except Refusal:
            continue
        yield from controls_in(f"<form data-command='{command}' data-fixed='{{}}'>{answer}</form>").commands


@pytest.mark.parametrize("seed", range(4))
def test_every_command_that_is_one_tap_away_is_accepted(name, seed):
    evening, refused, pressed = Evening(name, seed), {}, 0
    evening.vary_house_rules()
    for _ in islice(evening.steps(160), 0, None, 4):
        for seat in evening.seats:
            for command in offered_by_the_game(evening, seat):
                pressed += 1
                try:
                    with rehearsal(evening.table):
                        seat.send(command)
                except Refusal as refusal:
                    refused[command["type"]] = str(refusal)
    assert not refused
    assert pressed or name == "tightrope"  # Each of its forms has something to choose.


@pytest.mark.parametrize("seed", range(4))
def test_the_ways_round_a_wait_say_what_they_do(name, seed):
    evening, unlabelled = Evening(name, seed), Wait(None, "")
    for _ in evening.steps(120):
        for wait in evening.table.gm.view.waiting:
            assert not (wait.skip and wait.skip_label == unlabelled.skip_label), wait.what
            assert not (wait.cancel and wait.cancel_label == unlabelled.cancel_label), wait.what
