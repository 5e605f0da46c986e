"""Every language has every message, and a translation can only ever be text."""

import subprocess
import sys
from contextvars import copy_context
from datetime import date
from fractions import Fraction

import pytest

from oddtable import games
from oddtable.core.languages import Translation, reading
from oddtable.core.messages import _, all_of, any_of, ngettext, numeral, translated
from oddtable.table import content
from oddtable.web import messages
from oddtable.web.rendering import environment
from tests.words import catalogs

SHOW_TO, ENTRIES = "Show to {name}", ("{count:,} entry", "{count:,} entries")


@pytest.mark.parametrize("code", [folder.name for folder in catalogs.folders()])
def test_the_language_is_complete(code):
    [folder] = (one for one in catalogs.folders() if one.name == code)
    faults = list(catalogs.faults(folder))
    assert not faults, "\n".join([f"Run scripts/translations, then mend these {len(faults)}:", *faults[:40]])


def test_messages_are_found_in_python_templates_scripts_and_content():
    found = catalogs.wanted()
    assert {"The {gm} changed something hidden.", "Players see the odds of their choices."} <= {
        *found["shared.po"]
    }
    assert {SHOW_TO, ENTRIES, "Player one"} <= {*found["shared.po"]}
    assert "Rename {was} to {now}" in found["scripts.po"]
    assert "Save vs. surprises" in found["freaks/messages.po"]
    assert {"Auntie Hettie", "Bandage Lasso", "The Goose", "## Judging FREAKS!"} <= {
        *found["freaks/content.po"]
    }
    assert not {"freaks", "F5", "stone_bonus"} & {*found["freaks/content.po"]}


@pytest.mark.parametrize("name", games.PACKAGES)
def test_the_guide_is_split_into_paragraphs_with_no_word_lost(name):
    game = games.load(name)
    assert content.guide(game).split() == (content.folder_of(game) / "guide.md").read_text("utf-8").split()


@pytest.fixture
def french(tmp_path, monkeypatch):
    monkeypatch.setattr("oddtable.core.catalogs.FOLDER", tmp_path)
    return tmp_path / "fr"


def in_french(show, game=None):
    def run():
        reading.set(Translation("fr", game))
        return show()

    return copy_context().run(run)


def test_the_check_names_what_is_missing_stale_or_unsound(french):
    catalogs.write(french, "shared.po", {SHOW_TO: ("Montrer à {nom}",), ENTRIES: ("{count:,} entrée", "")})
    with (french / "shared.po").open("a") as file:
        file.write('\nmsgid "Gone"\nmsgstr "Parti"\n')
    faults = set(catalogs.faults(french))
    assert {f"shared.po: its blanks differ: {SHOW_TO!r}", f"shared.po: missing: {ENTRIES!r}"} <= faults
    assert {"shared.po: stale: 'Gone'", "freaks/content.po: missing: 'The Goose'"} <= faults


def test_an_update_keeps_translations_and_changes_nothing_the_second_time(french):
    catalogs.write(french, "shared.po", {SHOW_TO: ("Montrer à {name}",)})
    written = (french / "shared.po").read_bytes()
    catalogs.update(french)
    assert (french / "shared.po").read_bytes() == written
    assert (french / "name.txt").read_text("utf-8") == "Français\n"


@pytest.mark.parametrize(
    "blank", ["{name.__class__}", "{name[0]}", "{name!r}", "{name:>9999}", "{", "{0}", ""]
)
def test_a_translation_with_a_bad_blank_is_not_used(french, blank):
    catalogs.write(french, "shared.po", {SHOW_TO: (f"Montrer à {blank}",)})
    assert in_french(lambda: translated(_(SHOW_TO, name="Ada"))) == "Show to Ada"


def test_a_translation_cannot_inject_markup(french):
    catalogs.write(french, "shared.po", {SHOW_TO: ('"><i>{name}',), "Send": ("<script>",)})
    catalogs.write(
        french, "freaks/content.po", {"The Goose": ("<img>",), "Goose": ("[Oie](https://a.test)",)}
    )
    goose = next(one for one in content.adventure(games.load("freaks")).characters if one.name == "The Goose")
    template = environment(None).from_string(
        '{{ _("Show to {name}", name=one.name) }} {{ stored }} {{ _("Send") }} {{ one.monster|markdown }}'
    )
    html = in_french(lambda: template.render(one=goose, stored=_(SHOW_TO, name="<b>")), "freaks")
    assert html.startswith("&#34;&gt;&lt;i&gt;&lt;img&gt; &#34;&gt;&lt;i&gt;&lt;b&gt; &lt;script&gt; ")
    assert "<p>Goose</p>" in html


def test_a_game_has_its_own_word_for_a_shared_one(french):
    catalogs.write(french, "shared.po", {"Scenes": ("Scènes",)})
    catalogs.write(french, "freaks/messages.po", {"Scenes": ("Numéros",)})
    words = [in_french(lambda: translated(_("Scenes")), game) for game in ("freaks", "friction", None)]
    assert words == ["Numéros", "Scènes", "Scènes"]


def test_numbers_lists_dates_and_plurals_follow_the_language(french):
    catalogs.write(
        french, "shared.po", {ENTRIES: ("{count:,} entrée", "{count:,} d’entrées", "{count:,} entrées")}
    )

    def shown():
        yield from (translated(ngettext(*ENTRIES, count)) for count in (0, 2, 12345))
        yield from map(translated, (all_of("abc"), any_of("ab")))
        yield from (messages.percent(Fraction(1, cases)) for cases in (2, 1000))
        yield from (messages.decimal(Fraction(3, 2)), translated(numeral("-0.5")))
        yield reading.get().day(date(2026, 3, 1))

    assert in_french(lambda: list(shown())) == [
        *("0 entrée", "2 entrées", "12\u202f345 entrées", "a, b et c", "a ou b"),
        *("50\xa0%", "<1\xa0%", "1,50", "-0,5", "dimanche 1 mars 2026"),
    ]


def test_english_alone_loads_no_catalog_and_no_babel():
    script = (
        "import sys; from oddtable import games; import oddtable.web.app;"
        "from oddtable.web.pages.standalone import printed_sheet; printed_sheet(games.load('freaks'), None);"
        "assert 'babel' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
