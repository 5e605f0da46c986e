"""Writes Markdown for other programs to read, which may allow raw HTML and pictures where we do not."""

import re
from itertools import pairwise
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it.token import Token
    from markdown_it.tree import SyntaxTreeNode

# What Markdown would act on: signs that count anywhere, and those that begin a list or underline a heading.
MARKUP = re.compile(r"[\\`*_~<>\[\]&|#$]|^[-+=:]")
NUMBERED = re.compile(r"^(\d+)([.)])")
MARKS = {"em": "*", "strong": "**", "s": "~~", "br": "\n"}


def escaped(text: str) -> str:
    """One line that reads as it was typed."""
    return _escape(" ".join(text.split()))


def _escape(text: str) -> str:
    return NUMBERED.sub(r"\1\\\2", MARKUP.sub(r"\\\g<0>", text))


def rewritten(text: str) -> list[str]:
    """The lines of a Markdown text, with no marks but those that our own pages act on. Nothing is code."""
    from markdown_it.tree import SyntaxTreeNode

    from oddtable.web.markdown_parser import typed

    # Emphasis can be nested too deep to recurse through, so only the blocks are made a tree.
    blocks = typed().parse(text)
    for one in blocks:
        if one.type == "inline":
            one.content, one.children = _inline(one), None
    return _lines(SyntaxTreeNode(blocks))


def _lines(node: "SyntaxTreeNode") -> list[str]:
    match node.type:
        case "inline":
            return [line.strip() for line in node.content.split("\n")]
        case "heading":
            return [f"#### {words}" for words in _lines(node.children[0]) if words]
        case "fence":
            return [escaped(line) for line in node.content.splitlines()]
        case "hr":
            return ["___"]
        case "table":
            rows = (one for one in node.walk() if one.type == "tr")
            head, *body = ([cell.children[0].content for cell in row.children] for row in rows)
            return [f"| {' | '.join(cells)} |" for cells in (head, ["---"] * len(head), *body)]
        case "ordered_list":
            # Other readers count on from a list's first number, so a jump needs a new list: a new delimiter.
            for before, item in pairwise(node.children):
                jumps = "value" in item.attrs and int(item.info) != int(before.info) + 1
                item.meta["bracket"] = jumps != before.meta.get("bracket", False)
    lines = [line for child in node.children for line in ("", *_lines(child))][1:]
    if node.type == "list_item":
        marker = f"{node.info}{')' if node.meta.get('bracket') else '.'} " if node.info else "- "
        return [(" " * len(marker) if at else marker) + line for at, line in enumerate(lines)]
    return [f"> {line}" for line in lines] if node.type == "blockquote" else lines


def _inline(block: "Token") -> str:
    written, addresses = "", []
    for token in block.children or ():
        if token.type == "link_open":
            addresses.append(str(token.attrs["href"]).replace("&", r"\&"))
            # Straight after a "!", a link would be a picture.
            written = f"{written[:-1]}\\![" if written.endswith("!") else f"{written}["
        elif token.type == "link_close":
            written += f"](<{addresses.pop()}>)"
        else:
            written += MARKS.get(token.tag) or _escape(re.sub(r"\s+", " ", token.content))
    return written
