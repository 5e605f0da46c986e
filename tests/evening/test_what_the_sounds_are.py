"""The sounds, rendered without a speaker: each can be heard, none clips, and they cannot be confused."""

from itertools import pairwise
from math import sqrt

import pytest

RATE = 22_050
RENDER = """async ([names, rate]) => {
    const synth = await import("/static/synth.js");
    const context = new OfflineAudioContext(1, 2 * rate, rate);
    let seed = 1;
    Math.random = () => (seed = (seed * 16807) % 2147483647) / 2147483647;
    for (const name of names) synth[name](context, 0);
    return (await context.startRendering()).getChannelData(0).join();
}"""


@pytest.fixture(scope="module")
def waves(chromium, shared_server):
    with chromium.new_context() as context:
        page = context.new_page()
        page.goto(shared_server.url)
        mixes = {"dice": ["rattle"], "turn": ["chime"], "both": ["rattle", "chime"]}
        return {
            name: [float(level) for level in page.evaluate(RENDER, [sounds, RATE]).split(",")]
            for name, sounds in mixes.items()
        }


def loudness(wave):
    """The root mean square of each fiftieth of a second."""
    size = RATE // 50
    return [sqrt(sum(one**2 for one in wave[at : at + size]) / size) for at in range(0, len(wave), size)]


def onsets(wave):
    sudden = [now > 0.01 and now > 1.5 * before for before, now in pairwise([0, *loudness(wave)])]
    return sum(now and not before for before, now in pairwise([False, *sudden]))


def pitch(wave):
    heard = [level for level in wave if level][: RATE // 20]
    return 20 * sum(before < 0 <= now for before, now in pairwise(heard))


@pytest.mark.parametrize("name", ["dice", "turn", "both"])
def test_it_is_audible_unclipped_and_over_in_a_second(waves, name):
    assert max(loudness(waves[name])) > 0.05
    assert max(map(abs, waves[name])) < 1
    assert max(loudness(waves[name][RATE:])) < 0.002


def test_the_dice_are_a_run_of_high_clicks_and_your_turn_is_two_notes(waves):
    assert (onsets(waves["turn"]), pitch(waves["turn"])) == (2, pytest.approx(659, abs=30))
    assert onsets(waves["dice"]) >= 6
    assert pitch(waves["dice"]) > 1400
