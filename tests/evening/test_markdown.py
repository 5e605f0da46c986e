"""Markdown is safe, leaves ordinary text as it read before, and comes out the same in the story's export."""

import re
from html.parser import HTMLParser

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from oddtable.web.markdown import linked, markdown, without_marks
from oddtable.web.markdown_writer import rewritten

TAGS = {"div", "p", "br", "hr", "em", "strong", "s", "code", "pre", "a", "ul", "ol", "li", "blockquote"}
TAGS |= {"table", "thead", "tbody", "tr", "th", "td"}
ATTRIBUTES = {"class", "href", "title", "target", "rel", "start", "value"}
# Another program, which lets raw HTML and pictures through.
TRUSTING_READER = MarkdownIt("commonmark").enable(["strikethrough", "table"])
HOSTILE = [
    "<script>alert(1)</script>",
    "<img src=x onerror=alert(1)>",
    "[tap](javascript:alert(1)) [tap](JaVa&#115;cript:alert(1)) <javascript:alert(1)>",
    "[tap](data:text/html,x) [tap](//outside.test) [tap](/api/tables) [tap](file:///x) [tap](http:/x)",
    "![spy](https://outside.test/spy.png) [![spy](https://outside.test/spy.png)](https://outside.test)",
    "![spy](data:image/png;base64,AAAA) Look!https://outside.test/spy.png",
    "[tap][a] ![spy][b]\n\n[a]: javascript:alert(1)\n[b]: https://outside.test/spy.png",
    '[tap](https://outside.test/"onclick="alert(1) "a\\" onclick=\\"alert(1)")',
    '```"><script>\n<script>alert(1)</script>\n```',
    '[](<> "<script>")',
    "`<script>` &lt;script&gt; &#10;&#10;&lt;img src=x&gt;",
    ">" * 9000 + "deep",
    "- " * 4000 + "deep",
    "*" * 4000 + "deep" + "*" * 4000,
    "[" * 10_000,
    "[a]: https://outside.test/" + "a" * 5000 + "\n\n" + "[a] " * 1200,
    "|a" * 200 + "\n" + "|-" * 200 + "\n" + "x\n" * 300,
]
SIGNS = [*"\\`*_~<>[]()!&#|-+=:.1a \n\n\t雪", "```", "**", "1. ", "- ", "> ", "<b>", "&amp;", "---", "    "]
SIGNS += ["](https://a.test)", "](javascript:x)", "https://a.test", "![", "\n|-|\n"]


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.elements, self.words = [], ""
        self.feed(str(html))

    def handle_starttag(self, tag, attrs):
        self.elements.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.words += data

    @property
    def links(self):
        return [attributes for tag, attributes in self.elements if tag == "a"]


def exported(text):
    return Page(TRUSTING_READER.render("\n".join(rewritten(text))))


def check_that_it_is_safe(text):
    shown, chat, export = Page(markdown(text)), Page(linked(text)), exported(text)
    for page in (shown, chat, export):
        assert {tag for tag, _ in page.elements} <= TAGS | ({"h4"} if page is export else set())
        assert {name for _, attributes in page.elements for name in attributes} <= ATTRIBUTES
        assert all(re.match("https?://|mailto:", link["href"], re.IGNORECASE) for link in page.links)
    for link in shown.links + chat.links:
        assert (link["target"], link["rel"]) == ("_blank", "noopener noreferrer")
    assert chat.words == text
    assert "code" not in dict(export.elements)


@pytest.mark.parametrize("text", HOSTILE, ids=lambda text: text[:20])
def test_hostile_text_makes_nothing_that_runs_loads_or_floods(text):
    check_that_it_is_safe(text)
    assert len(markdown(text)) < 12 * len(text) + 200
    assert ("deep" in text) == ("deep" in without_marks(text))


@given(st.lists(st.sampled_from(SIGNS), max_size=16).map("".join))
def test_any_text_is_safe(text):
    check_that_it_is_safe(text)


@pytest.mark.parametrize(
    "text",
    [
        "Roses are red,\nthe moat is too.",
        "Dear all,\n\n    I have left.\n\tDo not follow.",
        "Roll 2d6*10 for gold and 1d4*5 for silver, or 2 * 3 * 4.",
        "~~~ The End ~~~\nGo home.",
        "[Note]: https://example.test/map",
        "NOTICE\n======",
        "Dig under the <elm> & wait.no",
        "Room #3 is snake_case_only",
    ],
)
def test_text_that_was_not_meant_as_markdown_keeps_its_words_and_lines(text):
    page = Page(markdown(text))
    lines = [line.strip() for line in text.splitlines() if line]
    assert page.words.strip().splitlines() == lines
    assert {tag for tag, _ in page.elements} <= {"div", "p", "br", "a"}
    assert markdown(text).count("<br") + markdown(text).count("<p>") == len(lines)


def test_a_list_keeps_the_numbers_that_were_typed():
    assert markdown("2. Two\n9. Nine") == (
        '<div class="prose"><ol start="2">\n<li>Two</li>\n<li value="9">Nine</li>\n</ol>\n</div>'
    )
    lists = [attributes for tag, attributes in exported("2. Two\n9. Nine\n10. Ten").elements if tag == "ol"]
    assert lists == [{"start": "2"}, {"start": "9"}]
    assert "value" not in markdown("1. One\n1. Two")


def test_a_snippet_has_no_marks():
    assert without_marks("# Rain\n\n*Cold* & [wet](https://a.test).\n- Run") == "Rain Cold & wet. Run"


def test_chat_links_addresses_and_nothing_else():
    page = Page(linked("*See* https://a.test/map_(old)?x=1&y=2, www.example.com or notes.md, ftp://a.test"))
    assert [link["href"] for link in page.links] == [
        "https://a.test/map_(old)?x=1&y=2",
        "http://www.example.com",
    ]


def test_the_export_keeps_the_meaning():
    text = (
        "*Cold* and **wet**, ~~dry~~ [map](https://a.test/?a=1&b=2)\n\n"
        "> Quoted\n>\n> 7. Seven\n>\n>    More\n\n---\n\n| a | b |\n| - | - |\n| 1 | 2 |"
    )
    shown, export = Page(markdown(text)), exported(text)
    assert [tag for tag, _ in export.elements] == [tag for tag, _ in shown.elements][1:]
    assert export.words == shown.words
    assert export.links == [{"href": "https://a.test/?a=1&b=2"}]
