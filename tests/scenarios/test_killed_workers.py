"""The system may kill any of the server's helper processes, as it does when memory is short."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import psutil
import pytest

from tests.api.wire import picture, refused, upload


@pytest.fixture
def gm(server):
    gm = server.open_table("friction", start="practice")
    for seat in gm.view["seats"][1:]:
        name = gm.request("GET", params={"as": seat["id"]}).json()["ready_made"][0]["name"]
        gm.send("pick_character", name=name, acting_for=seat["id"])
    gm.send("roll_struggle")
    return gm


def ask(gm):
    return gm.request("POST", "/questions", json={"type": "adventure_odds"})


def workers(server):
    return set(psutil.Process(server.process.pid).children())


def with_killings(server, request, most):
    """The answer to a request, during which so many new workers are killed as soon as they start."""
    killed = set()
    for idle in workers(server):
        idle.kill()
        killed.add(idle)
    most += len(killed)
    with ThreadPoolExecutor(1) as pool:
        answer = pool.submit(request)
        while not answer.done() and len(killed) < most:
            for worker in workers(server) - killed:
                with suppress(psutil.NoSuchProcess):
                    worker.kill()
                killed.add(worker)
        return answer.result()


@pytest.mark.parametrize("killings", [0, 1])
def test_another_worker_gives_the_odds(server, gm, killings):
    odds = ask(gm).raise_for_status().json()
    assert with_killings(server, lambda: ask(gm), killings).json() == odds


def test_odds_are_refused_in_plain_words_while_no_worker_survives(server, gm):
    assert "stopped working out those odds" in refused(with_killings(server, lambda: ask(gm), 99), 422)
    assert ask(gm).is_success


def test_a_picture_whose_reader_is_killed_can_be_sent_again(server, gm):
    large = picture((4000, 4000))
    answer = with_killings(server, lambda: gm.request("POST", "/pictures", content=large), 1)
    assert "cannot be read" in refused(answer, 422)
    assert upload(gm, large)
