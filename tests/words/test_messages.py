"""Every sentence is one whole message that Babel finds, and is given the blanks that it has."""

import ast
import re
from pathlib import Path
from string import Formatter

import pytest
from jinja2 import Environment, nodes

from tests.words.unmarked import unmarked

ROOT = Path(__file__).parents[2]
SOURCE = ROOT / "src" / "oddtable"
EXAMPLE = ROOT / "tests" / "games" / "tightrope"
# The blanks that the core fills in: those of Wait.what, unknown_term and BrokenRule, and a Board's by name.
OPEN = {"who", "typed", "field"}
OPEN_ON_A_BOARD = {"busy": {"name"}, "draft_abandoned": {"player"}}
TEMPLATE_COLUMNS = 140


def sources(*suffixes):
    paths = sorted(
        path for folder in (SOURCE, EXAMPLE) for path in folder.rglob("*") if path.suffix in suffixes
    )
    return [(path.relative_to(ROOT), path.read_text("utf-8")) for path in paths]


def blanks(*templates):
    return {name for template in templates for _, name, _, _ in Formatter().parse(template) if name}


def mismatch(templates, given, may_be_open=frozenset()):
    """The blanks with no value, and the values with no blank. A plural's count need not be shown."""
    counted = {"count"} if len(templates) == 2 else set()
    return (blanks(*templates) - given - counted - may_be_open) | (given - blanks(*templates))


def calls(tree, *names):
    every = (node for node in ast.walk(tree) if isinstance(node, ast.Call))
    return [call for call in every if getattr(call.func, "id", getattr(call.func, "attr", "")) in names]


def python_mismatches(source):
    tree = ast.parse(source)
    filled = OPEN | {keyword.arg for call in calls(tree, "filled") for keyword in call.keywords}
    left_open = {
        node.value: OPEN_ON_A_BOARD.get(ast.unparse(getattr(node, "target", None) or node.targets[0]), set())
        for node in ast.walk(tree)
        if isinstance(node, ast.Assign | ast.AnnAssign)
    }
    left_open |= {step.args[1]: {"name"} for step in calls(tree, "RollStep")}
    for call in calls(tree, "_", "ngettext"):
        texts = call.args[: 1 if call.func.id == "_" else 2]
        given = {keyword.arg for keyword in call.keywords}
        if any(isinstance(part, ast.JoinedStr | ast.BinOp | ast.IfExp) for part in texts):
            yield call.lineno, {"not a literal"}
        elif all(isinstance(part, ast.Constant) for part in texts):
            templates = [part.value for part in texts]
            unknown = blanks(*templates) if None in given else set()
            if wrong := mismatch(templates, given - {None}, filled | unknown | left_open.get(call, set())):
                yield call.lineno, wrong


def template_mismatches(source):
    for call in Environment().parse(source).find_all(nodes.Call):
        texts = call.args[: {"_": 1, "ngettext": 2}.get(getattr(call.node, "name", ""), 0)]
        if any(isinstance(part, nodes.Concat | nodes.CondExpr) for part in texts):
            yield call.lineno, {"not a literal"}
        elif texts and all(isinstance(part, nodes.Const) for part in texts):
            given = {keyword.key for keyword in call.kwargs}
            templates = [part.value for part in texts]
            if wrong := mismatch(templates, given, blanks(*templates) if call.dyn_kwargs else set()):
                yield call.lineno, wrong


def script_mismatches(source):
    for call in re.finditer(r'\b_\("([^"]*)"(?:, \{([^{}]*)\})?', source):
        values = re.sub(r"\([^()]*\)", "", call[2] or "")
        given = {value.partition(":")[0].strip() for value in values.split(",")} - {""}
        if wrong := mismatch([call[1]], given):
            yield source.count("\n", 0, call.start()) + 1, wrong


@pytest.mark.parametrize(
    ("suffix", "mismatches", "mistake"),
    [
        (".py", python_mismatches, '_("{name} wins.", nmae=winner)'),
        (".html", template_mismatches, '{{ _("{name} wins.", nmae=winner) }}'),
        (".js", script_mismatches, '_("{name} wins.", { nmae: winner })'),
    ],
)
def test_each_message_is_given_exactly_its_blanks(suffix, mismatches, mistake):
    assert list(mismatches(mistake)) == [(1, {"name", "nmae"})]
    found = [f"{path}:{line}: {names}" for path, text in sources(suffix) for line, names in mismatches(text)]
    assert found == []


def test_no_template_line_is_too_long_to_read():
    lines = ((path, *line) for path, text in sources(".html") for line in enumerate(text.splitlines(), 1))
    assert [f"{path}:{number}" for path, number, line in lines if len(line) > TEMPLATE_COLUMNS] == []


def test_no_words_for_players_are_left_unmarked():
    assert list(unmarked(*(path for path in SOURCE.iterdir() if path.name != "cli"))) == []
