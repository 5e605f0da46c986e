"""The drawings that a game ships: portraits and backdrops, found by name, and faces made from parts."""

from functools import cache
from hashlib import sha256
from importlib.resources.abc import Traversable

from oddtable.core.game import AnyGame
from oddtable.core.shipped import shipped
from oddtable.core.toml_files import parse_toml
from oddtable.core.validation import read
from oddtable.core.values import Value, art_key
from oddtable.table.content import folder_of

PLAIN_FACE = '<circle cx="50" cy="40" r="20" fill="#888"/><circle cx="50" cy="105" r="40" fill="#888"/>'


class Layer(Value):
    name: str
    options: tuple[str, ...]


class FaceParts(Value):
    """A face is one of the `colours` for its skin, and one SVG fragment from each layer."""

    colours: tuple[str, ...] = ("#888",)
    layers: tuple[Layer, ...] = (Layer("plain", (PLAIN_FACE,)),)


def face(game: AnyGame, key: str) -> str:
    """The SVG of the shipped portrait with this key, or else a face that the key picks from the parts."""
    if portrait := _drawings(game, "portraits").get(key):
        return portrait.read_text("utf-8")

    def pick(layer: str, options: tuple[str, ...]) -> str:
        return options[int.from_bytes(sha256(f"{key} {layer}".encode()).digest()) % len(options)]

    parts = _face_parts(game)
    drawn = "".join(pick(layer.name, layer.options) for layer in parts.layers)
    skin = pick("skin", parts.colours)
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100" color="{skin}">{drawn}</svg>'


def backdrop_of(game: AnyGame, title: str) -> str | None:
    """The key of the shipped backdrop for a scene or an adventure with this title, if there is one."""
    return key if (key := art_key(title)) in _drawings(game, "backdrops") else None


def backdrop(game: AnyGame, key: str) -> str | None:
    drawing = _drawings(game, "backdrops").get(key)
    return drawing.read_text("utf-8") if drawing else None


@cache
def pitches(game: AnyGame) -> dict[str, str]:
    """A line about each ready-made character, by name, for whoever is picking one."""
    file = folder_of(game) / "pitches.toml"
    return shipped(read(parse_toml(file.read_bytes()), dict[str, str])) if file.is_file() else {}


@cache
def _drawings(game: AnyGame, kind: str) -> dict[str, Traversable]:
    folder = folder_of(game) / kind
    found = folder.iterdir() if folder.is_dir() else ()
    return {art_key(file.name.removesuffix(".svg")): file for file in found}


@cache
def _face_parts(game: AnyGame) -> FaceParts:
    file = folder_of(game) / "faces.toml"
    return read(parse_toml(file.read_bytes()), FaceParts) if file.is_file() else FaceParts()
