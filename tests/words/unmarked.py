"""Finds words for people that are not marked for translation: `python -m tests.words.unmarked PATH...`."""

import ast
import re
import sys
from html.parser import HTMLParser
from pathlib import Path

from jinja2 import Environment, nodes

MARKERS = {"_", "ngettext", "N_", "name_"}
# What these are given is read by programmers, or is no sentence.
NOT_FOR_PLAYERS = re.compile(
    r"Meta|\w*Error|compile|search|execute\w*|warning|error|exception|TypeVar(Tuple)?|NewType"
)
PROSE = re.compile(r"[A-Za-z]{2,} [a-z]{2,}|^\W*[A-Z][a-z]+\b")
PROSE_IN_TEMPLATE = re.compile(r"^\W*[A-Z][a-z]|[a-z] [a-z]+[.,:?!…]")
SQL = re.compile(r"\b(SELECT|INSERT|UPDATE|DELETE|CREATE|ALTER|PRAGMA|WHERE)\b")
READ_ALOUD = {"aria-label", "placeholder", "title", "alt", "data-confirm"}
EXCUSE = "not a sentence"
# Read only by programmers and their programs.
FOR_PROGRAMS = {"openapi.py", "picture_reader.py", "format_1.py", "markdown_parser.py"}
MARKUP = re.compile(r'^<\w|\w="')
PROSE_IN_SCRIPT = re.compile(r"""//.*|\b_\("[^"]*"|["`](?!Bearer)([A-Z][a-z]+[ .,][^"`]*)["`]""")
NAMES = re.compile(r"Oddtable|Frankengame|--\w+|host key|Bearer|Refusal|Options|File|Cf|Zs|SQLite format 3.*")


def in_python(source):
    def strings(node):
        match node:
            case ast.Expr(value=ast.Constant()) | ast.Assert() | ast.AnnAssign(value=None):
                return
            case ast.Constant(value=str() as text) if PROSE.search(text) and not SQL.search(text):
                yield node.lineno, text
            case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name)):
                if NOT_FOR_PLAYERS.fullmatch(name):
                    return
                if name in MARKERS:
                    sentences = [one for one in node.args if isinstance(one, ast.Constant)]
                    for one in (*node.args, *node.keywords):
                        yield from () if one in sentences else strings(one)
                    return
        for field, child in ast.iter_fields(node):
            for one in child if isinstance(child, list) else [child]:
                if isinstance(one, ast.AST) and field not in ("annotation", "returns"):
                    yield from strings(one)

    return strings(ast.parse(source))


def in_template(source):
    tree = Environment().parse(source)
    calls = (call for call in tree.find_all(nodes.Call) if getattr(call.node, "name", "") in MARKERS)
    marked = {id(argument) for call in calls for argument in call.args}
    for constant in tree.find_all(nodes.Const):
        if (
            id(constant) not in marked
            and isinstance(constant.value, str)
            and PROSE_IN_TEMPLATE.search(constant.value)
        ):
            yield constant.lineno, constant.value
    page = Words()
    page.feed(
        re.sub(r"(?s)\{#.*?#\}|\{%.*?%\}|\{\{.*?\}\}", lambda code: " " + "\n" * code[0].count("\n"), source)
    )
    yield from page.found


def in_script(source):
    for at, line in enumerate(source.splitlines(), 1):
        yield from ((at, text) for text in PROSE_IN_SCRIPT.findall(line) if text)


class Words(HTMLParser):
    def __init__(self):
        super().__init__()
        self.found = []

    def handle_data(self, text):
        if re.search(r"[A-Za-z]{2,}", text) and self.cdata_elem not in ("script", "style"):
            self.found.append((self.getpos()[0], text.strip()))

    def handle_starttag(self, tag, attributes):
        for name, text in attributes:
            if name in READ_ALOUD and text:
                self.handle_data(text)


def unmarked(*paths):
    """As "file:line: words". A line can be excused by a comment that says "not a sentence"."""
    readers = {".py": in_python, ".html": in_template, ".js": in_script}
    for file in sorted(one for path in paths for one in (path, *path.rglob("*")) if one.suffix in readers):
        source = "" if file.name in FOR_PROGRAMS else file.read_text("utf-8")
        lines = source.splitlines()
        for at, text in readers[file.suffix](source):
            if not (NAMES.fullmatch(text) or MARKUP.search(text) or EXCUSE in lines[at - 1]):
                yield f"{file}:{at}: {text}"


if __name__ == "__main__":
    print(*unmarked(*map(Path, sys.argv[1:])), sep="\n")
