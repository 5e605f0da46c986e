"""CommonMark that is safe to show, and that leaves alone text which was not meant as Markdown."""

import re
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, fence
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

ALLOWED_LINK = re.compile(r"https?://[^/]|mailto:.", re.IGNORECASE)
# Without one of these, "wait.no" and "notes.md" would be links.
ADDRESS = re.compile(r"://|www\.|@", re.IGNORECASE)
STAR_IN_A_WORD = re.compile(r"(?<=[^\W_])\*(?=[^\W_])")
DEEPEST = 16
MOST_TOKENS = 10_000
LONGEST_HANGING_NUMBER = 2


class Parser(MarkdownIt):
    """The library documents these two methods as the ones to override."""

    def validateLink(self, url: str) -> bool:  # noqa: N802
        return bool(ALLOWED_LINK.match(url))

    def normalizeLinkText(self, link: str) -> str:  # noqa: N802
        return link


def _parser(preset: str) -> MarkdownIt:
    parser = Parser(preset, {"html": False, "linkify": True}).enable("linkify")
    parser.core.ruler.push("links", _open_links_apart)
    return parser


@cache
def links_only() -> MarkdownIt:
    return _parser("zero")


def strict() -> MarkdownIt:
    parser = _parser("commonmark").enable(["table", "strikethrough"]).disable("image")
    parser.core.ruler.push("alignment", _align_by_class)
    return parser


@cache
def typed() -> MarkdownIt:
    """Line breaks count. An indent is not code, dashes make no heading, and no line defines a link unseen."""
    parser = strict().disable(["code", "lheading", "reference"])
    parser.options["breaks"] = True
    parser.block.ruler.at("fence", _backtick_fence, {"alt": ["paragraph", "blockquote", "list"]})
    parser.inline.ruler.before("emphasis", "star", _star_in_a_word)
    parser.core.ruler.after("block", "complexity", _flatten_if_too_complex)
    parser.core.ruler.push("headings", _headings_as_paragraphs)
    parser.core.ruler.push("numbers", _keep_numbers)
    return parser


def _backtick_fence(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Tildes are decoration, as in "~~~ The End ~~~"."""
    return state.src.startswith("`", state.bMarks[start] + state.tShift[start]) and fence(
        state, start, end, silent
    )


def _star_in_a_word(state: StateInline, silent: bool) -> bool:
    """As in "2d6*10"."""
    if not STAR_IN_A_WORD.match(state.src, state.pos):
        return False
    if not silent:
        state.pending += "*"
    state.pos += 1
    return True


def _flatten_if_too_complex(state: StateCore) -> None:
    """The parser drops what is nested too deep, and pads a ragged table with cells. Paragraphs are safe."""
    if len(state.tokens) > MOST_TOKENS or any(token.level > DEEPEST for token in state.tokens):
        state.tokens.clear()
        links_only().block.parse(state.src, links_only(), state.env, state.tokens)


def _open_links_apart(state: StateCore) -> None:
    """A link opens in a new tab, with no referrer. One with no words shows where it leads.

    A picture is read as a link with a "!" before it.
    """
    for tokens in (block.children for block in state.tokens if block.children):
        for at, token in reversed(list(enumerate(tokens))):
            if token.type != "link_open":
                continue
            end = next(end for end in range(at, len(tokens)) if tokens[end].type == "link_close")
            words = "".join(inner.content for inner in tokens[at:end])
            if not token.attrs["href"] or (token.markup == "linkify" and not ADDRESS.search(words)):
                del tokens[end], tokens[at]
                continue
            token.attrs |= {"target": "_blank", "rel": "noopener noreferrer"}
            if not words.strip():
                tokens.insert(end, Token("text", "", 0, content=str(token.attrs["href"])))
            if at and not token.markup and tokens[at - 1].type == "text":
                tokens[at - 1].content = tokens[at - 1].content.removesuffix("!")


def _align_by_class(state: StateCore) -> None:
    """The pages' security policy forbids the `style` attribute."""
    for token in state.tokens:
        if style := token.attrs.pop("style", None):
            token.attrs["class"] = str(style).replace("text-align:", "align-")


def _headings_as_paragraphs(state: StateCore) -> None:
    """The same text is shown at several depths of a page's outline, so its headings stay out of that."""
    for token in state.tokens:
        if token.type == "heading_open":
            token.attrs["class"] = "subhead major" if token.tag in ("h1", "h2") else "subhead"
        if token.type in ("heading_open", "heading_close"):
            token.tag = "p"


def _keep_numbers(state: StateCore) -> None:
    """Clause 9 stays clause 9 even if it follows clause 2. Only a repeat of the first number counts on."""
    lists: list[Token] = []
    for token in state.tokens:
        if token.type == "ordered_list_open":
            lists.append(token)
        elif token.type == "ordered_list_close":
            lists.pop()
        elif token.type == "list_item_open" and token.info:
            if int(token.info) != lists[-1].attrs.get("start", 1):
                token.attrs["value"] = int(token.info)
            if len(token.info) > LONGEST_HANGING_NUMBER:
                lists[-1].attrs["class"] = "long-numbers"
