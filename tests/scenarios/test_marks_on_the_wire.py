"""What drawing and pointing send to each page, and what is kept of them."""

import json
from io import BytesIO

from PIL import Image

from oddtable.host.rates import POINTERS
from tests.api.wire import line_of, picture, refused, upload
from tests.data.keeping import export, imported

SPOT = {"x": 10, "y": 20}


def since_last_asked(line, part):
    line.request()
    frames, line.heard = line.heard, []
    return [one for frame in frames for one in json.loads(frame).get(part, ())]


def size_of(seat, picture_id, **query):
    response = seat.request("GET", f"/pictures/{picture_id}", params=query).raise_for_status()
    return Image.open(BytesIO(response.content)).size


def test_a_stroke_sends_only_itself_and_a_new_page_gets_them_all(gm):
    ada = gm.seat("Ada")
    for at in range(30):
        gm.send("draw_stroke", canvas="blank", points=[[at, 0], [at, 9000]])
    with line_of(ada) as line:
        assert len(since_last_asked(line, "marks")) == 30
        gm.send("draw_stroke", canvas="blank", points=[[1234, 5678]])
        frame = line.receive()
        [mark] = frame.pop("marks")
        assert "1234,5678" in mark.pop("html")
        assert frame.keys() == {"version"}
        gm.send("erase_stroke", canvas="blank")
        assert line.receive()["marks"] == [mark]


def test_a_page_comes_with_its_marks_and_is_not_sent_them_again(gm):
    version = gm.send("draw_stroke", canvas="blank", points=[[1234, 5678]])
    page = gm.server.http.get(f"/t/{gm.table}/", headers={"authorization": f"Bearer {gm.token}"})
    assert "1234,5678" in page.text
    with line_of(gm, f"?after={version}") as current, line_of(gm, f"?after={version - 1}") as behind:
        assert since_last_asked(current, "marks") == []
        assert len(since_last_asked(behind, "marks")) == 1


def test_a_face_leaves_a_players_page_when_its_character_is_hidden(gm):
    gm.send("add_character", sheet={"name": "The Lurker"})
    ada, lurker = gm.seat("Ada"), gm.view["cast"][0]["id"]
    gm.send("place_face", canvas="blank", character=lurker, **SPOT)
    with line_of(ada) as line:
        assert since_last_asked(line, "marks") == []
        gm.send("reveal", character=lurker)
        assert 'data-x="10"' in since_last_asked(line, "marks")[0]["html"]
        gm.send("hide", character=lurker)
        assert since_last_asked(line, "marks") == [{"canvas": "blank", "layer": "faces", "id": lurker}]


def test_a_pointer_reaches_just_those_who_see_the_picture_and_is_not_stored(gm):
    ada, bo = gm.seat("Ada"), gm.seat("Bo")
    gm.send("add_handout", title="A chart", picture=upload(gm, picture()))
    spot = {"canvas": gm.view["handouts"][0]["id"], **SPOT}
    version = gm.send("show_handout", handout=spot["canvas"], to=ada.id)
    with line_of(gm) as gms, line_of(ada) as adas, line_of(bo) as bos, line_of(gm, "?as=screen") as screens:
        assert "not on show" in bos.request(point=spot)["problem"]["detail"]
        assert "only shows" in screens.request(point={**spot, "canvas": "blank"})["problem"]["detail"]
        for line in (gms, adas):
            line.request()
        adas.request(point=spot)
        heard = [since_last_asked(line, "pointers") for line in (gms, adas, bos, screens)]
    assert list(map(len, heard)) == [1, 1, 0, 0]
    assert "Ada points" in heard[0][0]
    assert gm.view["version"] == version


def test_pointing_too_often_is_refused_by_name(gm):
    with line_of(gm) as line:
        replies = [line.request(point={"canvas": "blank", **SPOT}) for _ in range(5 * POINTERS.amount)]
    assert not any("problem" in reply for reply in replies[: POINTERS.amount])
    assert "can point 10 times in 5 seconds" in json.dumps(replies)


def test_a_map_and_its_marks_are_secret_until_played_and_outlast_a_restart_and_an_export(server, gm):
    ada, map_id = gm.seat("Ada"), upload(gm, picture((4000, 400)))
    ada.send("pick_character", name="Dumpling")
    gm.send("add_scene", title="The cellar", picture=map_id)
    for size in ("small", "large"):
        assert "no such picture" in refused(ada.request("GET", f"/pictures/{map_id}?size={size}"), 404)
    cellar = gm.view["scenes"][0]["id"]
    gm.send("open_scene", scene=cellar)
    assert (size_of(ada, map_id), size_of(ada, map_id, size="large")) == ((1600, 160), (3200, 320))

    for canvas in (cellar, cellar, "blank"):
        gm.send("draw_stroke", canvas=canvas, points=[[1, 2], [3, 4]])
    gm.send("erase_stroke", canvas=cellar)
    gm.send("place_face", canvas=cellar, character=ada.view["character"], **SPOT)
    marks = gm.view["canvases"]
    assert [(len(one["strokes"]), len(one["places"])) for one in marks] == [(1, 1), (1, 0)]
    server.restart()
    for seat in (gm, imported(server, export(gm))):
        assert (seat.view["canvases"], size_of(seat, map_id, size="large")) == (marks, (3200, 320))


def test_a_picture_with_no_large_size_gives_its_only_one(gm):
    uploaded = upload(gm, picture((300, 200)))
    gm.send("add_scene", title="The cellar", picture=uploaded)
    assert size_of(gm, uploaded, size="large") == (300, 200)
