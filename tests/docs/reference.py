"""The parts of the manual that come from the code. `scripts/docs` writes them between their markers."""

import re
from inspect import getdoc
from pathlib import Path

import msgspec

from oddtable import games
from oddtable.cli.main import COMMANDS as VERBS
from oddtable.cli.main import app
from oddtable.core.fields import describe, spell
from oddtable.core.messages import any_of
from oddtable.table.codec import TABLE, codec_of
from oddtable.table.discovery import commands_in, questions_in

ROOT = Path(__file__).parent.parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]
MARKED = re.compile(r"^(<!-- ([\w-]+)(?::(\w+))? -->\n).*?^(<!-- end -->)", re.MULTILINE | re.DOTALL)


def table(headings, rows):
    lines = [headings, ["---"] * len(headings), *rows]
    return "".join(f"| {' | '.join(cell.replace('|', 'or') for cell in line)} |\n" for line in lines)


def house_rules(game):
    def values(rule):
        if rule.kind == "number":
            return f"{rule.least} to {rule.most}"
        return {"switch": "true or false", "choice": any_of(rule.choices)}.get(rule.kind, "a list")

    rules = describe(games.load(game).rules)
    rows = [[f"`{rule.name}`", spell(rule.default), values(rule), rule.hint] for rule in rules]
    return table(["House rule", "Default", "Values", "Meaning"], rows)


def requests(kinds):
    def row(kind):
        fields = [field for field in msgspec.structs.fields(kind) if field.name != "acting_for"]
        names = [
            f"**`{field.encode_name}`**" if field.required else f"`{field.encode_name}`" for field in fields
        ]
        sender = "GM" if kind.by == "gm" else kind.by
        return [f"`{kind.__struct_config__.tag}`", sender, ", ".join(names), " ".join(getdoc(kind).split())]

    return table(["`type`", "From", "Fields", "Meaning"], map(row, kinds))


def commands(_):
    parts = [
        "### At every table\n",
        requests(commands_in(TABLE)),
        "Questions:\n",
        requests(questions_in(TABLE)),
    ]
    for game in map(games.load, games.PACKAGES):
        parts += [
            f"### {game.title}\n",
            requests(codec_of(game).own_commands),
            "Questions:\n",
            requests(codec_of(game).own_questions),
        ]
    return "\n".join(parts)


def command_line(_):
    def usage(path, command):
        words = ["oddtable", *path]
        for argument in command.assemble_argument_collection():
            positional = argument.field_info.is_positional
            word = argument.field_info.name.upper() if positional else argument.names[0]
            word = argument.negatives[0] if argument.field_info.default is True else word
            words.append(word if argument.required else f"[{word}]")
        return [f"`{' '.join(words)}`", getdoc(command.default_command).split("\n\n")[0].replace("\n", " ")]

    rows = []
    for name, *_ in VERBS:
        verbs = [verb for verb in app[name] if not verb.startswith("-")]
        rows += [usage([name, verb], app[name][verb]) for verb in verbs] or [usage([name], app[name])]
    return table(["Command", "Does"], rows)


def up_to_date(text):
    parts = {"house-rules": house_rules, "commands": commands, "command-line": command_line}
    return MARKED.sub(lambda found: found[1] + parts[found[2]](found[3]) + found[4], text)


if __name__ == "__main__":
    for page in PAGES:
        page.write_text(up_to_date(page.read_text("utf-8")), "utf-8")
