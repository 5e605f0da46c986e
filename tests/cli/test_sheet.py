import json
import os
import pty
import subprocess
import sys
from pathlib import Path

import pytest

from oddtable import games

ODDTABLE = [sys.executable, "-m", "oddtable"]


def sheet(*arguments, **options):
    return subprocess.run(
        [*ODDTABLE, "sheet", *map(str, arguments)], capture_output=True, encoding="utf-8", **options
    )


def ready_made(game):
    return min(Path(games.__file__).parent.glob(f"{game}/content/characters/*.toml"))


@pytest.mark.parametrize("game", games.PACKAGES)
def test_a_file_from_notepad_gives_the_same_character_as_a_clean_one(game, tmp_path):
    clean = ready_made(game)
    typed = clean.read_text("utf-8").replace("game =", "Game =").replace("\n", "\r\n")
    (tmp_path / "typed.toml").write_bytes(typed.encode("utf-8-sig"))
    normal_form = sheet("check", clean, "--json", check=True).stdout
    assert json.loads(normal_form)["game"] == game
    assert sheet("check", tmp_path / "typed.toml", "--json").stdout == normal_form


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('game = "frankengame"\nname = "Zoë"'.encode("utf-16"), "pick the UTF-8 encoding"),
        ('game = "frankengame"\nname = "Zoë"'.encode("cp1252"), "pick the UTF-8 encoding"),
        (b'game = "frankengame"\nname = Igor', "line 2"),
        ("game = “frankengame”".encode(), "straight quotes"),
        (b'game = "frankengam"', "Did you mean “frankengame”?"),
        (b"", "which game"),
        (b"#" * 6_000_000, "at most 5 MB"),
        (None, "cannot be read"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_file_is_refused_with_the_cause(content, cause, tmp_path):
    if content is not None:
        (tmp_path / "sheet.toml").write_bytes(content)
    refused = sheet("check", tmp_path / "sheet.toml")
    assert (refused.returncode, refused.stdout, len(refused.stderr.splitlines())) == (1, "", 1)
    assert cause in refused.stderr


def test_every_fault_is_named_at_once(tmp_path):
    (tmp_path / "sheet.toml").write_text('game = "frankengame"\nname = "Igor"\n[stats]\nmentle = 5')
    faults = sheet("check", tmp_path / "sheet.toml").stderr
    assert "Did you mean “mental”?" in faults
    assert "Stat bonus cap" in faults


def test_a_printed_sheet_shows_a_name_as_text_whatever_the_locale(tmp_path):
    (tmp_path / "sheet.toml").write_text('game = "frankengame"\nname = "<b>雪女</b>"', "utf-8")
    ascii_locale = {**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert "&lt;b&gt;雪女&lt;/b&gt;" in sheet("print", tmp_path / "sheet.toml", env=ascii_locale).stdout


@pytest.mark.parametrize("game", games.PACKAGES)
def test_answering_the_questions_makes_a_legal_character(game, tmp_path):
    keyboard, terminal = pty.openpty()
    asking = subprocess.Popen(
        [*ODDTABLE, "sheet", "new", game, tmp_path / "new.toml"],
        stdin=terminal,
        stdout=terminal,
        env={**os.environ, "TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"},
    )
    os.close(terminal)
    screen, answered = b"", 0
    while b"Bring that file" not in screen:
        screen += os.read(keyboard, 65536)
        # Each question switches bracketed paste on when it is ready for keys. A list ignores letters.
        while answered < screen.count(b"\x1b[?2004h"):
            answered += 1
            os.write(keyboard, f"Igor {'i' * answered}\r".encode())
    assert asking.wait() == 0
    assert "is a legal new character" in sheet("check", tmp_path / "new.toml").stdout


def test_a_new_character_never_overwrites_a_file(tmp_path):
    (tmp_path / "mine.toml").write_text("precious")
    assert "already exists" in sheet("new", "frankengame", tmp_path / "mine.toml").stderr
    assert (tmp_path / "mine.toml").read_text() == "precious"


def test_a_page_replaces_a_file_only_when_forced(tmp_path):
    mine, typed = tmp_path / "mine.toml", ready_made("freaks").read_bytes()
    mine.write_bytes(typed)
    assert "--force" in sheet("print", mine, "--output", mine).stderr
    assert mine.read_bytes() == typed
    assert f"The sheet is in {mine}" in sheet("print", mine, "--output", mine, "--force").stdout
    assert "<html" in mine.read_text("utf-8")


def test_a_tilde_is_the_home_folder_where_the_shell_leaves_it(tmp_path):
    sheet("blank", "freaks", "--output=~/page.html", env=os.environ | {"HOME": str(tmp_path)}, check=True)
    assert (tmp_path / "page.html").exists()
