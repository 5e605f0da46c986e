"""The `oddtable` command. Each subcommand is imported only when it is run."""

import os
import sys
from io import TextIOWrapper

from cyclopts import App, CycloptsError, Group, Parameter

from oddtable.cli.options import OPTIONS, read_value
from oddtable.cli.terminal import escape_controls
from oddtable.core.refusal import Refusal
from oddtable.games import WITH_VERBS

PLAY, GAMES, DATA, ABOUT = (
    Group(name, sort_key=at)
    for at, name in enumerate(["Play", "Dice and odds", "Saved tables", "Help and set-up"])
)

COMMANDS = (
    ("serve", "serve:serve", PLAY, "Host tables, and open them in the browser."),
    ("shortcut", "shortcut:shortcut", PLAY, "Make a launcher to double-click."),
    ("adventure", "adventure:app", PLAY, "List, check or simulate adventures."),
    ("sheet", "sheet:app", PLAY, "Make, check or print a character file."),
    *((game, f"verbs:{game}", GAMES, "Roll this game's dice, or see its exact odds.") for game in WITH_VERBS),
    ("dice", "dice:app", GAMES, "Roll any dice, such as 4d6kh3, or see their exact odds."),
    ("tables", "data:tables", DATA, "List the saved tables."),
    ("export", "data:export", DATA, "Write one table to a file, with its secrets but no keys."),
    ("import", "data:import_", DATA, "Add a table from a file."),
    ("backup", "data:backup", DATA, "Copy all the data to a file, keys included."),
    ("transcript", "data:transcript", DATA, "Print the story of a table, as far as it was public."),
)

INTRODUCTION = """A live table for small role-playing games, with exact odds.

To play:          oddtable serve
To see some odds: oddtable frankengame odds --pool 5
To learn more:    add --help to any command"""


def _version() -> str:
    from importlib.metadata import version  # Slow to load, and only --version needs it.

    return version("oddtable")


app = App(
    name="oddtable",
    help=INTRODUCTION,
    version=_version,
    help_format="plaintext",
    group_parameters=OPTIONS,
    default_parameter=Parameter(converter=read_value),
)
for flag, summary in (("--help", "Show this help."), ("--version", "Show which version this is.")):
    app[flag].group, app[flag].help = ABOUT, summary
for order, (name, target, group, summary) in enumerate(COMMANDS):
    app.command(f"oddtable.cli.{target}", name=name, group=group, help=summary, sort_key=order)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    # Loading this would add a tenth to the time of a roll.
    if not any(group is GAMES and [name] == sys.argv[1:2] for name, _target, group, _summary in COMMANDS):
        app.register_install_completion_command(help="Set up tab completion for your shell.", group=ABOUT)
    try:
        app(sys.argv[1:], print_error=False, exit_on_error=False)
    except Refusal as refusal:
        sys.exit(escape_controls(str(refusal)))
    except CycloptsError as error:
        from oddtable.cli.usage_errors import explain  # A command that works does not pay for loading it.

        print(escape_controls(explain(error)), file=sys.stderr)
        sys.exit(2)
    except OSError as error:
        # Python flushes stdout as it exits, which would fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):  # The reader, such as `head`, has closed the pipe.
            sys.exit(1)
        if error.filename:
            sys.exit(escape_controls(f"{error.filename} cannot be used ({error.strerror}). Choose another."))
        sys.exit(f"The output could not be written ({error.strerror}). Choose another place for it.")
