"""Finds commands, questions and events in the modules that define them, so that nothing has to list them."""

from collections.abc import Iterator
from importlib import import_module
from pkgutil import walk_packages
from types import ModuleType

from oddtable.core.commands import Command, Question
from oddtable.core.events import Event


def commands_in(*packages: str) -> list[type[Command]]:
    """Those that a seat can send. One that decides nothing is only a base for others."""
    found = (
        kind for kind in _classes(packages) if issubclass(kind, Command) and not issubclass(kind, Question)
    )
    return [kind for kind in found if kind.decide is not Command.decide and kind.by != "host"]


def questions_in(*packages: str) -> list[type[Question]]:
    found = (kind for kind in _classes(packages) if issubclass(kind, Question))
    return [kind for kind in found if kind.answer is not Question.answer]


def events_in(*packages: str) -> list[type[Event]]:
    """One that declares no tag is only a base for others."""
    found = (kind for kind in _classes(packages) if issubclass(kind, Event))
    return [kind for kind in found if kind.__struct_config__.tag != kind.__name__]


def modules_in(*packages: str) -> Iterator[ModuleType]:
    for package in map(import_module, packages):
        yield package
        inside = walk_packages(getattr(package, "__path__", ()), f"{package.__name__}.")
        yield from (import_module(module.name) for module in inside)


def _classes(packages: tuple[str, ...]) -> Iterator[type]:
    for module in modules_in(*packages):
        classes = (one for one in vars(module).values() if isinstance(one, type))
        yield from (one for one in classes if one.__module__ == module.__name__)
