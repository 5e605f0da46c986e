"""Fills forms in at random, disturbs them, sends them, and holds what arrives to what the page showed."""

import json
from collections import Counter
from itertools import count
from random import Random

from playwright.sync_api import expect

from tests.browser import LAPTOP
from tests.forms.steps import reload, shows_version, wait_until
from tests.scenarios.seated import at_table

# These read the page by themselves, so that they share no mistake with its own scripts.
FIELDS = """(form) => [...form.querySelectorAll("[name]:not(details)")].map((field, at) => ({
    at, name: field.name, kind: field.dataset.as ?? field.type, value: field.value, checked: field.checked,
    required: field.required, least: field.min, most: field.max,
    free: field.checkVisibility() && !field.list && field.dataset.as !== "faces",
    options: [...(field.options ?? [])].map((option) => option.value),
    applies: !field.parentNode.closest("[hidden]"),
    lead: field.closest("[data-row]")?.querySelector("[name]").value,
})).filter((field) => field.applies)"""
UNFOLD = """(form) => {
    for (let fold = form; (fold = fold.parentNode.closest("details")); ) fold.open = true;
    for (const fold of form.querySelectorAll("details.fold")) fold.open = true;
    const { command, key } = form.dataset;
    return [command, key, form.className, form.parentNode.id, document.body.dataset.seat];
}"""
OPEN_AN_UNDRAWN_FOLD = """() => document.querySelector("details:not([open]) [data-lazy]:empty")
    ?.closest("details:not([open])").setAttribute("open", "")"""
TICKS = ("radio", "checkbox", "switch")
TEXTS = ("text", "textarea")
ATTACHED = ("file", "picture")


def flat(value, path=()):
    """Each plain value inside a command, by the name that its field would have."""
    if not isinstance(value, dict | list):
        return {".".join(map(str, path)): value}
    parts = value.items() if isinstance(value, dict) else enumerate(value)
    return {name: leaf for key, part in parts for name, leaf in flat(part, (*path, key)).items()}


def meaning(fields):
    """What a reader would take these fields to say."""
    values, ticked = {}, Counter()
    for field in fields:
        name, kind, value = field["name"], field["kind"], field["value"]
        if field["lead"] == "" or name in ATTACHED:
            continue
        if kind in TEXTS:
            values[name] = value
        elif kind == "switch":
            values[name] = field["checked"]
        elif kind == "faces":
            values |= flat({name: [int(face) for face in value.split()]})
        elif kind == "checkbox" and field["checked"]:
            values[f"{name}.{ticked[name]}"] = json.loads(value)
            ticked[name] += 1
        elif value and (kind not in TICKS or field["checked"]):
            values |= flat({name: json.loads(value)})
    return values


class Tour:
    """The GM and Ada have pages. Bo is a script, who makes the moves that come in between."""

    def __init__(self, room, relay, game, seed, **options):
        self.random, self.relay, self._words = Random(seed), relay, count()
        self.gm = room.server.open_table(game, rules={"physical_dice": True}, **options)
        self.ada, self.bo = self.gm.seat("Ada"), self.gm.seat("Bo")
        self.people = {seat: at_table(room, relay.reaching(seat), LAPTOP) for seat in (self.gm, self.ada)}
        self.met, self.outcomes = set(), Counter()

    def word(self):
        return f"Word {next(self._words)}"

    def visit(self, seat, command, *, where="", via=(), button=None, given=None):
        """Goes through one form, and undoes what it did, so that the tour's own way never depends on chance.

        `via` names the buttons that lead to it, and `given` the values that the rules leave no choice of.
        """
        person, given = self.people[seat], given or {}
        form = person.page.locator(f"form[data-command={command}]{where}").first
        shows_version(person, self.gm.view["version"])
        self.met.add(tuple(self._find(person, form, via)))
        drawn = meaning(form.evaluate(FIELDS))
        self._fill(form, given)
        shown = meaning(form.evaluate(FIELDS))
        for disturb in (self._reload, self.random.choice([self._outage, self._move, self._step_and_undo])):
            disturb(person, form, via)
            assert meaning(form.evaluate(FIELDS)) == shown, f"{command}, after {disturb.__name__}"
        if command == "write_notes":
            wait_until(lambda: seat.view["notes"] == shown["text"])
        elif form.locator("button:not([type])").count():
            accepted = self._send(person, form, button, given, drawn, shown)
            self.outcomes["accepted" if accepted else "refused"] += 1
            if not accepted:
                self._reload(person, form, via)
                assert meaning(form.evaluate(FIELDS)) == shown, f"{command}, after a refusal"
        if person.panel.is_visible():
            person.tap("Close", exact=True)

    def _find(self, person, form, via):
        for name in via:
            person.tap(name, within=person.panel if person.panel.is_visible() else None)
            expect(person.panel).to_be_visible()
        wait_until(lambda: form.count() or self._open_a_fold(person))
        identity = form.evaluate(UNFOLD)
        expect(form.locator("[data-ask]:empty:visible")).to_have_count(0)
        expect(form.locator("button, select").first).to_be_attached()
        return identity

    def _open_a_fold(self, person):
        person.page.evaluate(OPEN_AN_UNDRAWN_FOLD)
        expect(person.page.locator("details[open] > * > [data-lazy]:empty")).to_have_count(0)

    def _fill(self, form, given):
        for _ in range(3):
            free = [one for one in form.evaluate(FIELDS) if one["free"]]
            if free := [one for one in free if one["name"] not in (*given, *ATTACHED)]:
                field = self.random.choice(free)
                self._enter(form, field, self._any_value(field))
        for name, value in given.items():
            if name not in ATTACHED:
                fields = [one for one in form.evaluate(FIELDS) if one["name"] == name]
                field = next(
                    one for one in fields if one["kind"] != "radio" or one["value"] == json.dumps(value)
                )
                self._enter(form, field, value)
        for field in form.evaluate(FIELDS):
            if field["required"] and not field["value"] and field["name"] not in ATTACHED:
                self._enter(form, field, self.word())
        for pad in form.locator("canvas").all():
            pad.click()

    def _any_value(self, field):
        if field["kind"] in ("number", "range"):
            near = int(field["value"] or 1) + self.random.choice([-1, 1])
            return min(max(near, int(field["least"] or 0)), int(field["most"] or near + 1))
        if field["options"]:
            return json.loads(self.random.choice(field["options"]) or "null")
        return self.word() if field["kind"] in TEXTS else not field["checked"]

    def _enter(self, form, field, value):
        control = form.locator("[name]:not(details)").nth(field["at"])
        if field["kind"] in TICKS:
            control.set_checked(field["kind"] == "radio" or value)
        elif field["options"]:
            control.select_option(index=[json.loads(one or "null") for one in field["options"]].index(value))
        else:
            control.fill(str(value))

    def _reload(self, person, form, via):
        reload(person)
        self._find(person, form, via)

    def _outage(self, person, *_):
        self.relay.drop()
        self.relay.hang_up()
        expect(person.page.locator("#offline")).to_be_visible()
        version = self.bo.send("say", text=self.word())
        self.relay.mend()
        for one in self.people.values():
            one.page.evaluate("dispatchEvent(new Event('online'))")
        shows_version(person, version)

    def _move(self, person, *_):
        shows_version(person, self.bo.send("rename_seat", name=self.word()))

    def _step_and_undo(self, person, *_):
        shows_version(person, self.gm.send("add_character", sheet={"name": self.word()}, hidden=False))
        shows_version(person, self.gm.send("undo"))

    def _send(self, person, form, button_name, given, drawn, shown):
        attached = [one["name"] for one in form.evaluate(FIELDS) if one["name"] in ATTACHED]
        for name in given.keys() & ATTACHED:
            form.locator(f"[name={name}]").set_input_files(given[name])
        buttons = form.locator("button:not([type]):visible", has_text=button_name)
        button = buttons.nth(self.random.randrange(buttons.count()))
        fixed = {"type": form.get_attribute("data-command"), **json.loads(form.get_attribute("data-fixed"))}
        expected = flat(fixed) | shown | flat(json.loads(button.get_attribute("data-fields") or "{}"))
        edits = form.locator(".changes").count()
        before, earlier = self.gm.view["version"], set(self.relay.commands)

        self._press(person, button, None if attached else self.random.choice([None, "request", "reply"]))

        wait_until(lambda: self.relay.replies.keys() & self.relay.commands.keys() - earlier)
        person.settle()
        (key,) = self.relay.commands.keys() - earlier
        arrived = flat(self.relay.commands[key])
        accepted = "problem" not in self.relay.replies[key]
        assert self.gm.view["version"] == before + accepted
        if edits:
            check_edit(arrived, drawn, shown)
        else:
            assert {name: value for name, value in arrived.items() if name not in attached} == expected
        if (self.gm.view["undo"] or {}).get("number") == before + 1:
            self.gm.send("undo")
        return accepted

    def _press(self, person, button, lost):
        earlier = len(self.relay.commands)
        if lost:
            self.relay.drop(replies_only=lost == "reply")
        button.click()
        if lost == "reply":
            wait_until(lambda: len(self.relay.commands) > earlier)
        if lost:
            self.relay.mend()
            self.relay.hang_up()
            reload(person)


def check_edit(arrived, drawn, shown):
    """All that was changed has arrived, and nothing else of a sheet or of the house rules."""
    changed = {name: value for name, value in shown.items() if name not in drawn or drawn[name] != value}
    for name, value in changed.items():
        if name in arrived:
            assert arrived[name] == value
        else:
            rows = name.rstrip("0123456789").rsplit(".", 2)[0]
            assert value in [one for path, one in arrived.items() if path.startswith(rows)], name
    for name in arrived.keys() & shown.keys() - changed.keys():
        assert arrived[name] == shown[name]
        assert not name.startswith(("sheet.", "rules.")), name
