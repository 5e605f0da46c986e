"""Through reloads, outages and other seats' moves, every form sends what it showed, once.

A new form fails this until a tour visits it. Set ODDTABLE_SEED to try other entries and other mishaps.
"""

import os
from collections import Counter
from importlib.resources import files
from io import BytesIO

import pytest
from jinja2 import Environment, nodes
from PIL import Image

from oddtable import games
from tests.forms.tour import Tour

SEED = int(os.environ.get("ODDTABLE_SEED", "0"))
STATS = {"physical": 3, "mental": 3, "social": 2}


def forms_in(package):
    """How many of the package's templates' forms send each command."""
    found = Counter()
    for path in (files(package) / "templates").rglob("*.html"):
        for call in Environment().parse(path.read_text("utf-8")).find_all(nodes.Call):
            if getattr(call.node, "attr", None) == "form":
                names = [call.args[0], *call.args[0].find_all(nodes.Const)]
                found.update(name.value for name in names if isinstance(name, nodes.Const))
    assert found
    return found


def check_that_it_was_whole(tour, package):
    assert not forms_in(package) - Counter(command for command, *_ in tour.met)
    # Some random entries break a rule. If many did, the tour would prove little.
    assert tour.outcomes["accepted"] >= 4 * tour.outcomes["refused"]


def upload(content, name="file.toml"):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content}


def picture():
    Image.new("RGB", (8, 8)).save(content := BytesIO(), "PNG")
    return upload(content.getvalue(), "picture.png")


def pick(seat):
    seat.send("pick_character", name=seat.view["ready_made"][0]["name"])
    return seat.view["character"]


def tools_of(tour, character):
    name = next(one["sheet"]["name"] for one in tour.gm.view["cast"] if one["id"] == character)
    return [f"Tools and corrections for {name}"]


def shared_forms_with_a_games_fields(tour, character, **rules):
    gm = tour.gm
    tour.visit(gm, "correct", via=tools_of(tour, character))
    tour.visit(gm, "add_character", via=["Add a character"])
    tour.visit(gm, "set_rules", via=["More", "House rules"], given=rules)
    tour.visit(gm, "add_scene", via=["Scenes", "New scene"], button="Save the scene")
    tour.visit(gm, "edit_scene", via=["Scenes", f"Edit {gm.view['scenes'][-1]['title']}"])


def frankengame(tour):
    gm, ada, bo, visit = tour.gm, tour.ada, tour.bo, tour.visit
    stats = {f"stats.{stat}": score for stat, score in STATS.items()}
    slips = [{"text": tour.word(), "stat": "mental", "bonus": bonus} for bonus in (1, 2, 3)]
    other = pick(bo)
    visit(ada, "quick_start")
    visit(ada, "choose_stats", given=stats)
    ada.send("choose_stats", stats=STATS)
    visit(ada, "choose_stats", given=stats | {"stats.mental": 2, "stats.social": 3})
    visit(ada, "write_slips")
    ada.send("write_slips", slips=slips)
    tour.people[gm].tap("Read the slips")
    visit(gm, "judge_slip")
    slip = ada.view["prompt"]["slips"][0]["id"]
    gm.send("judge_slip", slip=slip, verdict="rewrite")
    visit(ada, "rewrite_slip")
    ada.send("rewrite_slip", slip=slip, text=tour.word(), stat="social")
    gm.send("approve_slips", seat=ada.id)
    visit(gm, "open_pot")
    gm.send("open_pot", first=ada.id, slips=slips)
    visit(ada, "draw_slip")
    while pot := ada.view["prompt"].get("pot"):
        ada.send("draw_slip", pot=pot)
    visit(ada, "roll_health", given={"faces": "4"})
    ada.send("roll_health")
    visit(ada, "name_frank")
    ada.send("name_frank", name="Mortimer")
    frank = ada.view["character"]

    visit(ada, "write_background")
    gm.send("open_scene", scene=gm.view["scenes"][0]["id"])
    visit(gm, "call_suggested")
    foe = next(one["id"] for one in ada.view["cast"] if not one["seat"])
    attack = {"actor.character": frank, "opponent.character": foe}
    visit(gm, "call_test", where=".attack", given=attack)
    visit(gm, "call_test", where=":not(.attack)", given={"kind": "attack", **attack})
    visit(gm, "add_minions")
    visit(ada, "set_defence")
    visit(gm, "fight_odds")
    gm.send("correct", character=frank, sheet={"health": 1})
    visit(gm, "heal", given={"character": frank})
    visit(ada, "propose_test", where=".strike")
    visit(ada, "propose_test", where=":not(.strike)")
    ada.send("propose_test", stat="mental", kind="opposed", against=other)
    visit(gm, "confirm_test")
    gm.send("undo")
    gm.send("call_test", kind="attack", actor={"character": other}, opponent={"character": frank})
    visit(ada, "defend")
    gm.send("undo")
    gm.send("call_test", actor={"character": frank})
    visit(ada, "roll_test", given={"faces": "6 5 1"})
    gm.send("undo")
    shared_forms_with_a_games_fields(tour, other, **{"rules.damage": "1, 2, 3, 4, 5, 6"})


def freaks(tour):
    gm, ada, visit = tour.gm, tour.ada, tour.visit
    other = pick(tour.bo)
    visit(ada, "describe_freak", given={"monstrous.0": "Bites", "redeeming.0": "Knits"})
    ada.send("describe_freak", name="Gog", monster="Ogre", monstrous=["Bites"], redeeming=["Knits"])
    visit(ada, "rank_traits")
    ada.send("rank_traits", primary="body", minor="mind")
    visit(ada, "name_skills")
    while (prompt := ada.view["prompt"])["step"] != "assets":
        save, *ranks = prompt["slots"]
        skills = {rank: [tour.word() for _ in range(ranks.count(rank))] for rank in ranks}
        ada.send("name_skills", trait=prompt["step"], save=save, skills=skills)
    visit(ada, "choose_assets", given={"assets.0.kind": "wealth", "assets.5.kind": "contact"})
    kinds = ["contact", "wealth", "possession"] * 2
    slots = zip(kinds, prompt["slots"], strict=True)
    ada.send(
        "choose_assets", assets=[{"name": tour.word(), "kind": kind, "rank": rank} for kind, rank in slots]
    )
    freak = ada.view["character"]

    gm.send("open_scene", scene=gm.view["scenes"][0]["id"])
    visit(ada, "use_asset")
    visit(ada, "propose_action")
    visit(gm, "call_action", where=":not(.any-roll)")
    visit(gm, "call_action", where=".any-roll", given={"character": freak, "skill": "", "against": other})
    gm.send("give_stone", character=freak, quality="Bites")
    gm.send("call_action", character=freak)
    visit(ada, "roll_action", button="Roll", given={"faces": "3 4"})
    gm.send("undo")
    visit(gm, "note_contact", via=tools_of(tour, freak))
    visit(gm, "raise_skill", via=tools_of(tour, freak))
    shared_forms_with_a_games_fields(tour, freak)


def friction(tour):
    gm, ada, bo, visit = tour.gm, tour.ada, tour.bo, tour.visit
    other = pick(bo)
    visit(ada, "make_character")
    visit(gm, "roll_struggle", given={"faces": "5"})
    mine = pick(ada)
    visit(ada, "remake_character")
    gm.send("roll_struggle", faces=[6, 6])
    pick(gm.seat("Cy"))
    visit(gm, "roll_struggle")
    gm.send("roll_struggle", faces=[6])
    visit(gm, "set_weights")
    visit(gm, "set_prize")
    visit(ada, "take_resource")
    visit(gm, "improvise")
    visit(ada, "pick_quarrel", given={"approach": "power"})
    ada.send("pick_quarrel", rival=other, approach="power", what="A shove")
    visit(ada, "drop_quarrel")
    gm.send("undo")
    bo.send("pick_quarrel", rival=mine, approach="power", what="A shove")
    visit(ada, "answer_quarrel", given={"what": "A shrug"})
    gm.send("undo")

    scene = gm.view["scenes"][0]["id"]
    gm.send("edit_scene", scene=scene, outcomes=[])
    gm.send("begin_scene", scene=scene)
    visit(ada, "act", given={"spoken": True})
    gm.send("offer_ideas", scene=scene)
    visit(ada, "act")
    visit(gm, "correct_scene", given={"weight": 4})
    gm.send("correct_scene", scene=scene, weight=5, successes=1)
    visit(ada, "hinder", given={"how": "A nudge"})
    ada.send("skip_player", scene=scene, character=mine)
    visit(ada, "act", given={"what": "A leap"})
    gm.send("resolve_scene", scene=scene)
    visit(gm, "no_but")
    gm.send("press_on")

    gm.send("raise_struggle", amount=-gm.view["prompt"]["reserve"])
    gm.send("add_scene", title="Unfunded")
    unplayed = [one["id"] for one in gm.view["scenes"] if one["status"] == "unplayed"]
    gm.send("move_scene", scene=unplayed[-1], places=1 - len(unplayed))
    gm.send("edit_scene", scene=unplayed[-1], chapter="Part two")
    visit(gm, "roll_struggle")


def other(tour):
    gm, ada, visit = tour.gm, tour.ada, tour.visit
    visit(ada, "make_character")
    mine = pick(ada)
    gm.send("open_scene", scene=gm.view["scenes"][0]["id"])
    visit(ada, "roll_saved", given={"faces": "3 4"})
    visit(ada, "fill_sheet")
    visit(ada, "save_roll", given={"dice": "d20+Legs"})
    visit(gm, "call_roll", given={"character": mine})
    gm.send("call_roll", character=mine, roll="Dash")
    visit(ada, "answer_call")
    gm.send("undo")
    visit(gm, "set_up_game", given={"set_up.title": "Day Post"})
    visit(gm, "load_set_up", given={"file": upload(b'title = "Moths"')})
    shared_forms_with_a_games_fields(tour, mine)


@pytest.mark.parametrize("game", games.PACKAGES)
def test_every_form_of_a_game(room, relay, game):
    tour = Tour(room, relay, game, SEED, start="now")
    {"frankengame": frankengame, "freaks": freaks, "friction": friction, "other": other}[game](tour)
    check_that_it_was_whole(tour, games.PACKAGES[game])


def test_every_form_that_the_games_share(room, relay):
    """Friction Engine's own tour leaves its sheet, plan and house rules to this one."""
    tour = Tour(room, relay, "friction", SEED, start="now")
    gm, ada, visit = tour.gm, tour.ada, tour.visit
    other = pick(tour.bo)
    sheet = gm.request("GET", f"/characters/{other}")
    visit(ada, "import_character", given={"file": upload(sheet.content)})
    ada.send("import_character", file=sheet.text)
    visit(gm, "decline_character")
    gm.send("approve_character", seat=ada.id)

    visit(ada, "say")
    visit(ada, "roll", via=["Roll dice"], button="Roll", given={"dice": "2d20", "faces": "17 3"})
    visit(ada, "write_notes", via=["More", "My notes"])
    visit(ada, "add_boundary", via=["More", "Lines and veils"])
    visit(ada, "rename_seat", via=["More"])
    visit(ada, "ask_oracle", via=["More", "Ask the oracle"])
    visit(ada, "set_portrait", where=":has(canvas)", via=["More", "My character"])
    visit(
        ada,
        "set_portrait",
        where=":not(:has(canvas))",
        via=["More", "My character"],
        given={"picture": picture()},
    )

    visit(gm, "retitle", via=["More"])
    visit(gm, "rename_seat", via=["More", "Invite and seats"])
    visit(
        gm, "give_character", via=["More", "Invite and seats"], given={"character": other, "seat": tour.bo.id}
    )
    visit(gm, "add_seat", via=["More", "Invite and seats"])
    visit(gm, "add_clock", via=["Clocks"])
    visit(gm, "add_handout", via=["Handouts"], given={"picture": picture()})
    gm.send("add_handout", title="A letter", text="Come at six.")
    visit(gm, "edit_handout", via=["Handouts"], given={"picture": picture()})
    visit(gm, "set_premise", via=["Scenes"])
    visit(gm, "set_endings", via=["Scenes"])
    visit(
        gm, "load_adventure", via=["Scenes"], given={"file": upload(gm.request("GET", "/adventure").content)}
    )
    visit(gm, "import_character", via=["Add a character"], given={"file": upload(sheet.content)})
    shared_forms_with_a_games_fields(tour, other)

    scene = gm.view["scenes"][0]["id"]
    gm.send("roll_struggle", faces=[1, 1])
    gm.send("begin_scene", scene=scene)
    gm.send("resolve_scene", scene=scene)
    visit(gm, "finish_scene")
    check_that_it_was_whole(tour, "oddtable.web")
