"""Up to each limit all is well. Past it, the refusal names it, and nobody else is held up."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import count, islice
from select import select

import pytest
from websockets.exceptions import ConnectionClosed

from tests.api.wire import line_of, picture, refused, unfinished, upload
from tests.server import Server


def first_refusal(attempts, most=5000):
    return next(response for response in islice(attempts, most) if response.is_error)


@pytest.mark.parametrize(
    ("command", "field", "limit"),
    [("say", "text", 10_000), ("write_notes", "text", 10_000), ("add_seat", "name", 80)],
)
def test_text_is_counted_in_characters(gm, command, field, limit):
    gm.send(command, **{field: "🧟" * limit})
    detail = refused(gm.attempt(command, **{field: "a" * (limit + 1)}), 422)
    assert f"at most {limit:,} characters" in detail


@pytest.mark.parametrize(
    ("who", "path", "limit"),
    [("ada", "/commands", 1), ("gm", "/commands", 16), ("gm", "/seats", 1), ("gm", "/pictures", 100)],
)
def test_too_large_a_request_is_refused_before_its_body_is_sent(request, who, path, limit):
    seat = request.getfixturevalue(who)
    with unfinished(seat, "POST", path, limit * 1_000_000 + 1) as connection:
        assert connection.recv(12) == b"HTTP/1.1 413"
    of_no_stated_length = (bytes(100_001) for _ in range(limit * 10))
    assert f"at most {limit} MB" in refused(seat.request("POST", path, content=of_no_stated_length), 413)


def test_hanging_up_in_mid_request_is_no_fault(gm):
    with unfinished(gm, "POST", "/pictures", 100):
        before = gm.view
    upload(gm, picture())
    assert gm.view == before


def test_too_large_a_live_message_ends_the_connection(gm):
    with line_of(gm) as line, pytest.raises(ConnectionClosed):
        line.request(command={"type": "say", "text": "a" * 1_000_000})
    assert not gm.log


def test_a_heap_of_faults_gets_a_short_answer(gm):
    junk = {f"f{number}": 0 for number in range(80_000)}
    assert len(refused(gm.attempt("say", **junk), 422).splitlines()) == 30


def test_a_table_seats_thirty(gm):
    players = [gm.seat(f"Player {number}") for number in range(29)]
    assert "30 seats" in refused(gm.request("POST", "/seats", json={"invite": gm.invite, "name": "Bo"}), 422)
    gm.send("remove_seat", seat=players[0].id)
    gm.seat("Bo")


def test_a_burst_is_taken_and_a_flood_stops_only_its_own_seat(server, gm, ada):
    elsewhere = server.open_table("frankengame")
    with ThreadPoolExecutor(10) as pool:
        assert len(set(pool.map(lambda _: ada.send("roll", dice="d6"), range(200)))) == 200
    flooded = first_refusal(ada.attempt("roll", dice="d6") for _ in count())
    assert "200 commands in 5 seconds" in refused(flooded, 429)
    assert int(flooded.headers["retry-after"]) > 0
    for seat in (gm, elsewhere):
        seat.send("say", text="Still here")


def test_the_live_connection_has_the_same_rate_limit(ada):
    with line_of(ada) as line:
        replies = (line.request(command={"type": "undo"}) for _ in range(5000))
        assert any(reply["problem"]["status"] == 429 for reply in replies)


def test_the_rate_limit_can_be_lifted(tmp_path):
    unlimited = Server(tmp_path / "data", env={"ODDTABLE_RATE_LIMIT": "off"})
    with unlimited, line_of(unlimited.open_table("frankengame")) as line:
        statuses = {line.request(command={"type": "undo"})["problem"]["status"] for _ in range(500)}
    assert statuses == {422}


def test_long_files_count_for_more_than_commands(ada):
    file = "#" * 500_000
    assert "at most 500,000 characters" in refused(ada.attempt("import_character", file=file + "#"), 422)
    assert [ada.attempt("import_character", file=file).status_code for _ in range(3)] == [422] * 3
    with line_of(ada) as line:
        reply = line.request(command={"type": "import_character", "file": file})
    assert "1,500,000 characters of files" in reply["problem"]["detail"]
    ada.send("say", text="Sorry")


def test_wrong_links_are_slowed_and_lock_nobody_out(tmp_path):
    with Server(tmp_path / "data") as server:
        gm = server.open_table("frankengame")
        guesses = (gm.request("POST", "/seats", json={"invite": "guess", "name": "Eve"}) for _ in range(200))
        assert {guess.status_code for guess in islice(guesses, 30)} == {401}
        assert "30 wrong links" in refused(next(one for one in guesses if one.status_code != 401), 429)
        assert gm.seat("Ada").view["you"]["name"] == "Ada"


def test_a_seat_has_twenty_pages_at_most(ada):
    with ExitStack() as pages:
        for _ in range(20):
            pages.enter_context(line_of(ada)).receive()
        with line_of(ada) as line, pytest.raises(ConnectionClosed, match="20 pages"):
            line.receive()


def test_a_seat_has_twenty_long_polls_at_most_and_hanging_up_frees_them(ada):
    path = f"/log?after={ada.view['version']}&wait="
    with ExitStack() as stack:
        polls = [stack.enter_context(unfinished(ada, "GET", f"{path}300")) for _ in range(21)]
        (answered,), _, _ = select(polls, [], [], 60)
        assert answered.recv(12) == b"HTTP/1.1 429"
        assert "20 requests" in refused(ada.request("GET", f"{path}1"), 429)
        with line_of(ada) as page:
            page.receive()
    assert any(ada.request("GET", f"{path}0.01").is_success for _ in range(100))


def test_one_tables_pile_of_pictures_does_not_keep_another_waiting(server, gm):
    elsewhere, large = server.open_table("frankengame"), picture((3000, 3000))
    seats = [gm.seat(f"Player {number}") for number in range(8)]
    with ExitStack() as stack:
        pile = [stack.enter_context(unfinished(seat, "POST", "/pictures", len(large))) for seat in seats]
        for connection in pile:
            connection.sendall(large)
        upload(elsewhere, picture())
        assert len(select(pile, [], [], 0)[0]) < len(pile) / 2
        assert {connection.recv(12) for connection in pile} == {b"HTTP/1.1 201"}


def test_one_seats_pile_of_downloads_does_not_keep_another_waiting(gm, ada):
    for _ in range(120):
        gm.send("roll", dice="100d6")
    with ExitStack() as stack:
        pile = [stack.enter_context(unfinished(ada, "GET", "/transcript?format=html")) for _ in range(30)]
        assert "100d6" in gm.request("GET", "/transcript").text
        assert len(select(pile, [], [], 0)[0]) < len(pile)
