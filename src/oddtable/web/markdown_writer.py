"""Writes Markdown for other programs to read, which may allow raw HTML and pictures where we do not."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it.token import Token

# What Markdown would act on: signs that count anywhere, and those that begin a list or underline a heading.
MARKUP = re.compile(r"[\\`*_~<>\[\]&|#$]|^[-+=:]")
NUMBERED = re.compile(r"^(\d+)([.)])")
EMPHASIS = {"em": "*", "strong": "**", "s": "~~"}


def escaped(text: str) -> str:
    """One line that reads as it was typed."""
    return _escape(" ".join(text.split()))


def _escape(text: str) -> str:
    return NUMBERED.sub(r"\1\\\2", MARKUP.sub(r"\\\g<0>", text))


@dataclass
class Container:
    """A quotation or a list item: what begins its first line, and what begins each of the others."""

    first: str
    rest: str
    begun: bool = False

    def prefix(self) -> str:
        begun, self.begun = self.begun, True
        return self.rest if begun else self.first


def rewritten(text: str) -> Iterator[str]:
    """The lines of a Markdown text, with no marks but those that our own pages act on. Nothing is code."""
    from oddtable.web import markdown_parser

    tokens = markdown_parser.typed().parse(text)
    containers: list[Container] = []
    markers, begun = _item_markers(tokens), False
    for at, token in enumerate(tokens):
        if token.type == "blockquote_open":
            containers.append(Container("> ", "> "))
        elif token.type == "list_item_open":
            marker = next(markers)
            containers.append(Container(marker, " " * len(marker)))
        elif token.type in ("blockquote_close", "list_item_close"):
            containers.pop()
        elif lines := _leaf(tokens, at):
            if begun:
                yield "".join(one.rest for one in containers if one.begun)
            begun = True
            for line in lines:
                yield "".join(one.prefix() for one in containers) + line


def _item_markers(tokens: "list[Token]") -> Iterator[str]:
    """Other readers count on from a list's first number, so a jump needs a new list: a new delimiter."""
    following: dict[int, tuple[str, str]] = {}
    for token in (one for one in tokens if one.type == "list_item_open"):
        delimiter = token.markup
        if token.info:
            expected, delimiter = following.get(token.level, (token.info, "."))
            if "value" in token.attrs and token.info != expected:
                delimiter = ")" if delimiter == "." else "."
            following[token.level] = str(int(token.info) + 1), delimiter
        yield f"{token.info}{delimiter} "


def _leaf(tokens: "list[Token]", at: int) -> list[str]:
    """The lines of the block that begins here, if it is one that holds no other."""
    match tokens[at].type:
        case "paragraph_open":
            return [line.strip() for line in _inline(tokens[at + 1]).split("\n")]
        case "heading_open" if words := _inline(tokens[at + 1]).strip():
            return [f"#### {words}"]
        case "fence":
            return [escaped(line) for line in tokens[at].content.splitlines()]
        case "hr":
            return ["___"]
        case "table_open":
            return list(_table(tokens[at:]))
    return []


def _table(tokens: "list[Token]") -> Iterator[str]:
    cells: list[str] = []
    for token in tokens:
        match token.type:
            case "tr_open":
                cells = []
            case "inline":
                cells.append(_inline(token))
            case "tr_close":
                yield f"| {' | '.join(cells)} |"
            case "thead_close":
                yield "|" + " --- |" * len(cells)
            case "table_close":
                return


def _inline(block: "Token") -> str:
    pieces, addresses = [""], []
    for token in block.children or ():
        if token.type == "link_open":
            addresses.append(str(token.attrs["href"]).replace("&", r"\&"))
            # Straight after a "!", a link would be a picture.
            pieces[-1] = re.sub("!$", r"\\!", pieces[-1])
            pieces.append("[")
        elif token.type == "link_close":
            pieces.append(f"](<{addresses.pop()}>)")
        elif token.tag == "br":
            pieces.append("\n")
        elif token.tag in EMPHASIS:
            pieces.append(EMPHASIS[token.tag])
        elif token.content:
            pieces.append(_escape(re.sub(r"\s+", " ", token.content)))
    return "".join(pieces)
