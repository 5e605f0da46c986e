"""The data folder: readable by its owner alone, and used by one server at a time."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from oddtable.core.messages import _
from oddtable.core.refusal import NotSaved, Refusal
from oddtable.store.atomic_files import cause

DATABASE = "oddtable.sqlite"
LOCK = "server.lock"
SPARE_ROOM = "oddtable.spare"
OLD_FORMAT_BACKUP = "oddtable-format-"
SERVER_URL = "server.url"
OUR_FILES = (DATABASE, LOCK, SERVER_URL, SPARE_ROOM, OLD_FORMAT_BACKUP)


class AlreadyRunning(Refusal):
    """Another server has the folder."""


def prepare(folder: Path) -> None:
    """Makes the folder and an empty database file, whose permissions SQLite copies to its other files.

    A folder that also holds other things, such as a home folder, keeps the permissions that it has.
    """
    with using(folder):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not (folder / DATABASE).exists():
            (folder / DATABASE).touch(0o600)
        inside = list(folder.iterdir())
    ours = [path for path in inside if path.name.startswith(OUR_FILES)]
    for path in [*ours, folder] if ours == inside else ours:
        with suppress(OSError):  # It is someone else's, or on a disk that has no permissions.
            path.chmod(0o700 if path is folder else 0o600)


@contextmanager
def only_server_on(folder: Path) -> Iterator[None]:
    """The system lets go of the lock when the process ends, however it ends."""
    prepare(folder)
    lock = FileLock(folder / LOCK, blocking=False, mode=0o600)
    with using(folder):
        try:
            lock.acquire()
        except Timeout:
            raise AlreadyRunning(
                _(
                    "Oddtable is already running on {folder}. Use that one, stop it, or choose other --data.",
                    folder=str(folder),
                )
            ) from None
        (folder / SERVER_URL).unlink(missing_ok=True)  # A server that was killed has left its own.
    try:
        yield
    finally:
        lock.release()


@contextmanager
def using(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        why = _("it is a file") if folder.is_file() else cause(error)
        raise NotSaved(
            _(
                "Tables cannot be kept in {folder} ({why}). Choose another folder with --data.",
                folder=str(folder),
                why=why,
            )
        ) from error
