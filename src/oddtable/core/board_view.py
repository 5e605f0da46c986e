"""The base of what a game's `show` gives."""

from collections.abc import Hashable, Mapping

from oddtable.core.values import Value


class BoardView(Value):
    """The stage reads only these two parts, so a change to the rest does not redraw the faces."""

    def turns_on_faces(self) -> Mapping[str, Hashable]:
        """For `turn` in the game's stage.html, by the id of each character who has something to show."""
        return {}

    def under_faces(self) -> Hashable:
        """For `under_faces` in the game's stage.html, or None to show nothing there."""
        return None
