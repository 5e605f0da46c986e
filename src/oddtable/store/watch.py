"""Notices when the database is deleted, moved or replaced under a running server."""

from pathlib import Path

from oddtable.store.folder import DATABASE


class FileWatch:
    """SQLite goes on writing to a deleted file without complaint, and that is all gone at the next start."""

    def __init__(self, folder: Path) -> None:
        self._opened = {path: path.stat().st_ino for path in (folder / DATABASE, folder / f"{DATABASE}-wal")}

    def lost(self) -> bool:
        try:
            return any(path.stat().st_ino != inode for path, inode in self._opened.items())
        except OSError:
            return True
