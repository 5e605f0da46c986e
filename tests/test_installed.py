"""Installed away from the checkout, it serves a table with its styles, scripts and languages."""

import re
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions
from urllib.parse import urljoin

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from oddtable import games
from tests.server import Server
from tests.words import catalogs


def uv(*arguments, cwd):
    subprocess.run([sys.executable, "-m", "uv", "--quiet", *map(str, arguments)], check=True, cwd=cwd)


def wheel(root, folder):
    uv("build", "--wheel", "--out-dir", folder, root, cwd=folder)
    return next(folder.glob("*.whl"))


def git_url(root, folder):
    return f"git+{root.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_copy_serves_every_game(source, tmp_path, pytestconfig, monkeypatch):
    root = pytestconfig.rootpath
    monkeypatch.setenv("UV_TOOL_DIR", str(tmp_path / "tools"))
    monkeypatch.setenv("UV_TOOL_BIN_DIR", str(tmp_path / "bin"))
    pinned = ["--python", sys.executable, "--constraints", root / "constraints.txt"]
    uv("tool", "install", *pinned, source(root, tmp_path), cwd=tmp_path)

    with Server(tmp_path / "data", command=[tmp_path / "bin" / "oddtable"], cwd=tmp_path) as server:
        for game in games.PACKAGES:
            gm = server.open_table(game, start="now")
            address = f"/t/{gm.table}/"
            page = server.http.get(
                address, headers={"authorization": f"Bearer {gm.token}"}
            ).raise_for_status()
            files = re.findall(r'(?:href|src)="([^"]*static[^"]+)"', page.text)
            assert {file.rpartition("/")[2] for file in files} >= {"theme.css", "table.js"}
            assert all(server.http.get(urljoin(address, file)).is_success for file in files)

        for folder in catalogs.folders():
            asking = {"accept-language": folder.name.replace("_", "-")}
            [told] = catalogs.translations(folder / "shared.po")["There is nothing at this address."]
            assert server.http.get("/api/nothing", headers=asking).json()["detail"] == told


def test_every_library_that_is_imported_is_declared(pytestconfig):
    root = pytestconfig.rootpath
    project = tomllib.loads((root / "pyproject.toml").read_text("utf-8"))["project"]
    declared = {canonicalize_name(Requirement(one).name) for one in project["dependencies"]}
    source = "".join(file.read_text("utf-8") for file in (root / "src").rglob("*.py"))
    imported = set(re.findall(r"^ *(?:from|import) (\w+)", source, re.MULTILINE)) - {"oddtable"}
    providers = packages_distributions()
    libraries = {canonicalize_name(providers[name][0]) for name in imported & set(providers)}
    assert "starlette" in libraries
    assert libraries - declared == set()
