import re
import shlex
import subprocess
import sys

import pytest

from oddtable import games
from oddtable.core.toml_files import game_named_in, parse_toml
from oddtable.games.other.rules import read_set_up
from oddtable.table.game_files import read_adventure, read_sheet
from tests.docs.reference import PAGES, up_to_date


def examples(language):
    fenced = re.compile(rf"^```{language}\n(.*?)^```", re.MULTILINE | re.DOTALL)
    return [block for page in PAGES for block in fenced.findall(page.read_text("utf-8"))]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_reference_tables_match_the_code(page):
    text = page.read_text("utf-8")
    assert text == up_to_date(text), "Run scripts/docs."


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8"))
    for file, anchor in links:
        target = page.parent / file if file else page
        assert target.exists()
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"


def test_whole_example_files_can_be_read():
    files = [text for text in examples("toml") if text.startswith("game")]
    for text in files:
        document = parse_toml(text)
        if "bands" in document:
            assert read_set_up(text)
        else:
            reader = read_adventure if "title" in document else read_sheet
            assert reader(games.load(game_named_in(document)), text)
    assert files


def test_example_commands_print_what_is_shown():
    shown = [one for block in examples("console") for one in re.findall(r"\$ oddtable (.*)\n([^$]*)", block)]
    verbs = [(line, output) for line, output in shown if line.split()[0] in (*games.PACKAGES, "dice")]
    for line, output in verbs:
        command = [sys.executable, "-m", "oddtable", *shlex.split(line)]
        printed = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout
        assert not output or printed.split() == output.split()
    assert verbs
