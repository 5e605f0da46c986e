"""The linter catches what a phone from 2022 would not understand, and allows it with a fallback."""

import json
import subprocess

import pytest

SCRIPT = {
    "document.body.checkVisibility();": True,
    "Map.groupBy([], String);": True,
    'Object.assign(document.body, { role: "alert" });': True,
    'document.querySelector("p:has(b)");': True,
    "navigator.vibrate?.(80);": False,
    "[1].at(-1);": False,
}
STYLE = {
    "p { --ink: light-dark(#000, #fff); }": True,
    "p { color: color-mix(in srgb, red, blue); }": True,
    "p { & b { color: red; } }": True,
    "@media (width < 30rem) { p { color: red; } }": True,
    "p:has(b), i { color: red; }": True,
    "p { height: 100dvh; }": True,
    "p { height: 100%; height: 100dvh; }": False,
    "p:has(b) { color: red; }": False,
}


@pytest.mark.parametrize(
    ("name", "too_new"), [("sample.js", SCRIPT), ("sample.css", STYLE)], ids=["js", "css"]
)
def test_only_what_is_too_new_is_reported(pytestconfig, name, too_new):
    eslint = pytestconfig.rootpath / "node_modules" / ".bin" / "eslint"
    assert eslint.exists(), "This test needs ESLint, which scripts/test installs."
    command, lines = [eslint, "--format", "json", "--stdin", "--stdin-filename", f"src/{name}"], list(too_new)

    ran = subprocess.run(
        command, input="\n".join(lines), capture_output=True, text=True, cwd=pytestconfig.rootpath
    )

    [report] = json.loads(ran.stdout)
    assert {lines[one["line"] - 1] for one in report["messages"]} == {line for line in lines if too_new[line]}
