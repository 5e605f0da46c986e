"""A second adventure opens with its own introduction."""


def test_a_player_sees_it_after_the_first_story_has_ended(room, sit):
    host = room.server.open_table("freaks", start="now")
    host.send("open_scene", scene=host.view["scenes"][0]["id"])
    host.send("end_story")
    ada = sit(room, host.seat("Ada"), "Ada")
    host.send("load_adventure", file='game = "freaks"\ntitle = "Two"\nintroduction = "The geese are back."')
    ada.sees("The geese are back.", "#scene")
