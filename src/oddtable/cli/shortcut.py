"""`oddtable shortcut`."""

import platform
import re
import shlex
import sys
from importlib.resources import files
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter
from platformdirs import user_data_path, user_desktop_path

from oddtable.cli.folders import Data
from oddtable.cli.options import Flag, Force
from oddtable.cli.paths import check_writable
from oddtable.cli.terminal import echo

SIGNATURE = "Made by oddtable shortcut."


def shortcut(
    *,
    lan: Flag = False,
    share: Flag = False,
    data: Data = None,
    folder: Annotated[Path | None, Parameter(metavar="FOLDER")] = None,
    force: Force = False,
) -> None:
    """Make a launcher that starts Oddtable with a double click.

    Parameters
    ----------
    lan
        Have it let phones on the same Wi-Fi join.
    share
        Have it let friends join from anywhere.
    folder
        Where to put it. By default on the desktop, and on Linux in the menu of applications too.
    """
    command = [sys.executable, "-m", "oddtable", "serve"]
    command += [*["--lan"] * lan, *["--share"] * share, *(["--data", str(data.resolve())] if data else [])]
    name, text = LAUNCHERS.get(platform.system(), _for_linux)(command)
    for file in [one / name for one in ([folder] if folder else _usual_folders())]:
        check_writable(file, force=force or (file.is_file() and SIGNATURE.encode() in file.read_bytes()))
        file.write_bytes(text.encode())
        file.chmod(0o755)
        echo(f"Made {file}")


def _usual_folders() -> list[Path]:
    desktop = user_desktop_path()
    if platform.system() in LAUNCHERS:
        return [desktop]
    menu = user_data_path() / "applications"
    menu.mkdir(parents=True, exist_ok=True)
    return [menu, desktop] if desktop.is_dir() else [menu]


def _for_windows(command: list[str]) -> tuple[str, str]:
    """Code page 65001 has the rest of the file read as UTF-8. `pause` keeps a refusal on the screen."""
    quoted = " ".join(f'"{word}"' for word in command).replace("%", "%%")
    lines = "@echo off", f"rem {SIGNATURE}", "chcp 65001 >nul", "title Oddtable", f"{quoted} || pause", ""
    return "Oddtable.cmd", "\r\n".join(lines)


def _for_macos(command: list[str]) -> tuple[str, str]:
    return "Oddtable.command", f"#!/bin/sh\n# {SIGNATURE}\nexec {shlex.join(command)}\n"


def _for_linux(command: list[str]) -> tuple[str, str]:
    """A desktop entry's `Exec` is escaped twice: inside each quoted word, and then as a whole line."""
    pausing = ["sh", "-c", '"$@" || read -r line', "sh", *command]
    words = ('"{}"'.format(re.sub(r'["`$\\]', r"\\\g<0>", word)) for word in pausing)
    entry = {
        "Type": "Application",
        "Name": "Oddtable",
        "Comment": "A live table for small role-playing games",
        "Exec": " ".join(words).replace("\\", "\\\\").replace("%", "%%"),
        "Icon": files("oddtable.web") / "static" / "icon.svg",
        "Terminal": "true",
        "Categories": "Game;RolePlaying;",
    }
    lines = f"# {SIGNATURE}", "[Desktop Entry]", *(f"{key}={value}" for key, value in entry.items()), ""
    return "oddtable.desktop", "\n".join(lines)


LAUNCHERS = {"Windows": _for_windows, "Darwin": _for_macos}
