"""Pointing at a picture, drawing on it, moving faces and zooming in: by touch, mouse and keyboard."""

import re
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.api.wire import picture, upload
from tests.browser import LAPTOP, PHONE
from tests.scenarios.seated import at_table

STAGE, VIEWER = "#picture", "#viewer"
HANDS = pytest.mark.parametrize("kind", ["touch", "mouse"])


@pytest.fixture
def gm(server):
    """A GM in a scene with a map, at a table where players may draw."""
    gm = server.open_table("frankengame")
    gm.send("add_scene", title="The cellar", picture=upload(gm, picture((800, 500), "tan")), open=True)
    gm.send("let_players_draw", allowed=True)
    return gm


@pytest.fixture
def ada(gm):
    ada = gm.seat("Ada")
    ada.send("pick_character", name="Dumpling")
    return ada


class Hand:
    """A finger on a phone or a mouse at a laptop. A place is (x, y) on the screen."""

    def __init__(self, room, seat, kind):
        self.person = at_table(room, seat, PHONE if kind == "touch" else LAPTOP)
        self.page, self.kind = ready(self.person), kind
        self.devtools = self.page.context.new_cdp_session(self.page)

    def on(self, box, across, down):
        return place_in(self.page.locator(f"{box} .canvas-sheet"), across, down)

    def touch(self, event, *places):
        fingers = [{"x": x, "y": y, "id": at} for at, (x, y) in enumerate(places)]
        self.devtools.send("Input.dispatchTouchEvent", {"type": event, "touchPoints": fingers})

    def drag(self, start, *on):
        """With nowhere to go on to, it is a tap."""
        steps = [
            (x + (to_x - x) * part / 4, y + (to_y - y) * part / 4)
            for (x, y), (to_x, to_y) in pairwise([start, *on])
            for part in range(1, 5)
        ]
        if self.kind == "touch":
            self.touch("touchStart", start)
            for step in steps:
                self.touch("touchMove", step)
            self.touch("touchEnd")
        else:
            self.page.mouse.move(*start)
            self.page.mouse.down()
            for step in steps:
                self.page.mouse.move(*step)
            self.page.mouse.up()


def ready(person):
    """The page, once its picture has loaded and its scripts have sized it."""
    person.page.locator(f"{STAGE} .canvas-sheet[style]").wait_for()
    person.page.locator(f"{STAGE} .canvas-sheet > img").evaluate("picture => picture.decode()")
    return person.page


def place_in(locator, across=0.5, down=0.5):
    box = locator.bounding_box()
    return box["x"] + across * box["width"], box["y"] + down * box["height"]


def spot_of(locator):
    return int(locator.get_attribute("data-x")), int(locator.get_attribute("data-y"))


def about(x, y):
    return pytest.approx((x, y), abs=100)


def strokes_on(page, box=STAGE):
    return page.locator(f"{box} .canvas-strokes g .ink")


def ends_of(stroke):
    points = [tuple(map(int, point.split(","))) for point in stroke.get_attribute("points").split()]
    return points[0], points[-1]


def face_on(page, box=STAGE):
    return page.locator(f"{box} .canvas-face")


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def width_of(page):
    return page.locator(f"{VIEWER} .canvas-sheet").bounding_box()["width"]


@HANDS
def test_a_tap_points_and_others_see_where_and_who(room, gm, ada, kind):
    watching, hand = ready(at_table(room, gm, LAPTOP)), Hand(room, ada, kind)
    hand.drag(hand.on(STAGE, 0.4, 0.75))
    pointer = watching.locator(f"{STAGE} .canvas-pointer", has_text="Ada")
    assert spot_of(pointer) == about(4000, 7500)
    expect(watching.locator("#announcer")).to_contain_text("Ada points at the picture.")


@HANDS
def test_a_stroke_is_drawn_seen_and_taken_back(room, gm, ada, kind):
    watching, hand = ready(at_table(room, gm, LAPTOP)), Hand(room, ada, kind)
    hand.person.tap("Draw", exact=True)
    hand.drag(hand.on(STAGE, 0.2, 0.8), hand.on(STAGE, 0.5, 0.4), hand.on(STAGE, 0.7, 0.9))
    assert ends_of(strokes_on(watching)) == (about(2000, 8000), about(7000, 9000))
    hand.page.reload()
    expect(strokes_on(hand.page)).to_have_count(1)
    hand.person.tap("Draw", exact=True)
    hand.person.tap("Take back")
    expect(strokes_on(watching)).to_have_count(0)


@HANDS
def test_a_face_is_dragged_on_across_and_off(room, gm, ada, kind):
    watching, hand = ready(at_table(room, gm, LAPTOP)), Hand(room, ada, kind)
    hand.person.tap("Full screen: The cellar")
    hand.drag(place_in(hand.page.locator(".canvas-tray").get_by_label("Dumpling")), hand.on(VIEWER, 0.5, 0.5))
    assert spot_of(face_on(watching)) == about(5000, 5000)
    hand.person.settle()
    hand.drag(place_in(face_on(hand.page, VIEWER)), hand.on(VIEWER, 0.2, 0.3))
    expect(face_on(watching)).to_have_attribute("data-x", re.compile(r"^(19|20)\d\d$"))
    hand.person.settle()
    hand.drag(place_in(face_on(hand.page, VIEWER)), place_in(hand.page.get_by_label("Zoom in")))
    expect(face_on(watching)).to_have_count(0)

    hand.person.settle()
    hand.page.reload()
    ready(hand.person)
    hand.person.tap("Draw", exact=True)
    for x in (r"^(19|20)\d\d$", r"^(49|50)\d\d$"):
        hand.person.tap("Take back")
        expect(face_on(watching)).to_have_attribute("data-x", re.compile(x))
    hand.person.tap("Take back")
    expect(face_on(watching)).to_have_count(0)


@HANDS
def test_the_gm_drags_a_face_from_the_stage_without_opening_its_tools(room, gm, ada, kind):
    hand = Hand(room, gm, kind)
    face = hand.page.locator(f"[data-character='{ada.view['character']}']:visible")
    hand.drag(place_in(face), hand.on(STAGE, 0.3, 0.6))
    assert spot_of(face_on(hand.page)) == about(3000, 6000)
    hand.person.settle()
    expect(hand.person.panel).to_be_hidden()


def test_a_stroke_that_was_taken_back_during_an_outage_is_gone_after_it(room, gm, ada):
    cellar = gm.view["scenes"][0]["id"]
    for x in (1000, 2000):
        gm.send("draw_stroke", canvas=cellar, points=[[x, 5000]])
    lines, playing = [], at_table(room, ada)
    playing.page.route_web_socket(
        re.compile("/live"), lambda line: (lines.append(line), line.connect_to_server())
    )
    playing.page.reload()
    expect(strokes_on(playing.page)).to_have_count(2)
    lines[0].close()
    gm.send("erase_stroke", canvas=cellar)
    expect(strokes_on(playing.page)).to_have_count(1)
    assert len(lines) > 1


def test_a_blank_sheet_is_shown_to_a_player_only_while_it_is_of_use(room, gm, ada):
    gm.send("close_scene")
    sheet = at_table(room, ada, PHONE).page.locator(f"{STAGE} .canvas-sheet")
    expect(sheet).to_be_visible()
    gm.send("let_players_draw", allowed=False)
    expect(sheet).to_be_hidden()
    gm.send("draw_stroke", canvas="blank", points=[[1000, 9000], [4000, 3000]])
    expect(sheet).to_be_in_viewport(ratio=1)


def test_keys_point_draw_and_move_a_face(room, gm, ada):
    watching, page = ready(at_table(room, gm, LAPTOP)), ready(at_table(room, ada, LAPTOP))
    page.get_by_label("Full screen: The cellar").press("Enter")
    press(page, "ArrowRight", "Shift+ArrowUp", "Enter")
    assert spot_of(watching.locator(f"{STAGE} .canvas-pointer")) == (5250, 4000)

    press(page, "Tab", "Enter", "Shift+Tab", "Enter", "Shift+ArrowLeft", "Shift+ArrowDown", "Enter")
    assert ends_of(strokes_on(watching)) == ((5250, 4000), (4250, 5000))

    page.locator(".canvas-tray").get_by_label("Dumpling").press("Enter")
    face_on(page, VIEWER).focus()
    press(page, "ArrowLeft", "ArrowLeft", "ArrowLeft")
    expect(face_on(watching)).to_have_attribute("data-x", "4250")
    press(page, "Delete")
    expect(face_on(watching)).to_have_count(0)
    press(page, "Escape")
    expect(page.get_by_label("Full screen: The cellar")).to_be_focused()


def test_a_pinch_zooms_in_on_the_large_picture_and_a_finger_pans_it(room, gm, ada):
    gm.send("add_handout", title="The county", picture=upload(gm, picture((3000, 1000), "olive")))
    county = gm.view["handouts"][0]["id"]
    gm.send("show_handout", handout=county)
    hand = Hand(room, ada, "touch")
    hand.person.tap("Full screen: The county")
    shown = hand.page.locator(f"{VIEWER} .canvas-sheet > img")
    expect(shown).to_have_js_property("naturalWidth", 1600)
    hand.touch("touchStart", (160, 370), (200, 370))
    hand.touch("touchMove", (60, 370), (300, 370))
    hand.touch("touchEnd")
    expect(shown).to_have_js_property("naturalWidth", 3000)
    assert width_of(hand.page) == pytest.approx(6 * 360, abs=2)

    left = shown.bounding_box()["x"]
    hand.drag((100, 370), (200, 370))
    assert shown.bounding_box()["x"] == pytest.approx(left + 100, abs=2)
    gm.send("hide_handout", handout=county)
    expect(hand.page.locator(VIEWER)).to_be_hidden()


def test_the_wheel_zooms_about_the_mouse_and_keys_zoom_too(room, gm, ada):
    hand = Hand(room, gm, "mouse")
    hand.person.tap("Full screen: The cellar")
    page, place = hand.page, hand.on(VIEWER, 0.25, 0.75)
    page.mouse.move(*place)
    page.mouse.wheel(0, -300)
    expect(page.locator(f"{VIEWER} .canvas-sheet")).to_have_css("width", "2560px")
    assert hand.on(VIEWER, 0.25, 0.75) == pytest.approx(place, abs=2)
    press(page, "0", "+")
    assert width_of(page) == 1920


def test_the_gms_switch_gives_and_takes_the_pen_and_a_screen_only_shows(room, gm, ada):
    gm.send("add_character", sheet={"name": "The Lurker"})
    cellar = gm.view["scenes"][0]["id"]
    for at, one in enumerate(gm.view["cast"], start=1):
        gm.send("place_face", canvas=cellar, character=one["id"], x=3000 * at, y=6000)
    gm.send("draw_stroke", canvas=cellar, points=[[1000, 9000], [4000, 3000], [8000, 4000]])
    running, playing, screen = at_table(room, gm, LAPTOP), at_table(room, ada), at_table(room, gm, LAPTOP)
    screen.name = "TV"
    screen.page.goto(f"{screen.page.url}?as=screen")
    expect(face_on(running.page)).to_have_text(["Dumpling", "Hidden: The Lurker"])
    for person in (playing, screen):
        expect(face_on(person.page)).to_have_text(["Dumpling"])
    expect(screen.page.locator(f"{STAGE} button")).to_have_count(0)

    running.tap("Draw", exact=True)
    playing.tap("Full screen: The cellar")
    room.review("canvas", running, playing, screen)
    running.tap("Players too", role="switch")
    expect(playing.page.get_by_role("button", name="Draw", exact=True)).to_have_count(0)
    running.tap("Clear the picture")
    expect(strokes_on(screen.page)).to_have_count(0)
    gm.send("pause")
    expect(playing.page.locator(VIEWER)).to_be_hidden()


def test_the_scenes_form_gives_it_a_picture_and_takes_it_away(room, server):
    gm = server.open_table("frankengame", start="now")
    scene = gm.view["scenes"][0]
    gm.send("open_scene", scene=scene["id"])
    running = at_table(room, gm, LAPTOP)
    shown = running.page.locator(f"{STAGE} .canvas-sheet > img")
    expect(shown).to_have_attribute("src", re.compile("^backdrops/"))
    running.tap("Scenes", exact=True)
    running.tap(f"Edit {scene['title']}")
    file = {"name": "map.png", "mimeType": "image/png", "buffer": picture((600, 400), "tan")}
    running.panel.get_by_label("Picture or map").set_input_files(file)
    running.tap("Save the scene")
    expect(shown).to_have_js_property("naturalWidth", 600)
    running.tap(f"Edit {scene['title']}")
    room.review("scene-picture", running)
    running.tap("Take the picture off")
    expect(shown).to_have_attribute("src", re.compile("^backdrops/"))
