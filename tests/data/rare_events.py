"""Short evenings with the kinds of event that random play seldom or never comes to."""

from oddtable import games
from oddtable.core.seats import Claim
from oddtable.table.canvases import BLANK
from tests.contract.no_gm_play import seated
from tests.tabletop import Tabletop


def housekeeping():
    table = Tabletop(games.load("frankengame"), "Ada", start="lesson")
    table.autoplay()
    gm, ada = table.gm, table.ada
    ada.import_character(file='game = "frankengame"\nname = "Igor"')
    gm.decline_character(seat=ada.id, reason="Too plain.")
    gm.give_character(character=table.add("Inga"), seat=ada.id)
    ada.write_notes(text="Trust nobody.")
    gm.close_table()
    table.claims = (Claim("123", "Ada", ada.id), Claim("456", "Ada", ada.id))
    gm.let_in(claim="123")
    gm.renew_link(seat=ada.id)
    gm.renew_invite()
    gm.draw_stroke(canvas=BLANK, points=[[1, 2], [3, 4]])
    gm.erase_stroke(canvas=BLANK)
    ada.pause()
    gm.resume()
    gm.add_clock(title="Rent", hidden=True)
    gm.reveal_clock(clock=gm.view.clocks[-1].id)
    gm.remove_clock(clock=gm.view.clocks[-1].id)
    gm.add_handout(title="The bill", text="Pay up.")
    bill = gm.view.handouts[-1].id
    gm.show_handout(handout=bill)
    gm.load_adventure(file='game = "frankengame"\ntitle = "Two"')
    gm.hide_handout(handout=bill)
    gm.remove_handout(handout=bill)
    return table


def judging():
    table = seated("freaks")
    ada = table.join("Ada")
    ada.import_character(file='game = "freaks"\nname = "Igor"')
    table.host.choose(key=f"offer {ada.id}")
    return table


def secret_weights():
    rules = {"secret_weight": True, "hinder_must_hurt": True, "physical_dice": True, "rolls_per_scene": 2}
    table = Tabletop(games.load("friction"), "Ada", "Bo", start="now", rules=rules)
    gm, ada, bo = table.gm, table.ada, table.bo
    ada.pick_character(name=ada.view.ready_made[0].name)
    gm.roll_struggle()
    bo.pick_character(name=bo.view.ready_made[0].name)
    gm.roll_struggle(faces=[1])
    scene = table.state.next_scene.id
    gm.edit_scene(scene=scene, outcomes=[{"rest": True}])
    gm.begin_scene(scene=scene)
    table.rig(6)
    ada.act(scene=scene, approach="power", spoken=True)
    ada.hinder(scene=scene, spoken=True)
    gm.correct(character=bo.character.id, sheet={"resource": 0})
    gm.correct_scene(scene=scene, successes=30)
    gm.resolve_scene(scene=scene)
    gm.finish_scene(scene=scene, outcome=0)
    gm.begin_scene(scene=table.state.next_scene.id)
    gm.call_off_scene(scene=table.state.open_scene.id)
    return table


def evenings():
    return housekeeping(), judging(), secret_weights()
