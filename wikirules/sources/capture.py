"""What every reader of a form gives back."""

from typing import Literal, NamedTuple

from wikirules.model import Revision

Direction = Literal["forward", "undo"]

WHAT_TO_SAVE = "save the page's edit view (action=edit), its wikitext (action=raw) or a Special:Export file instead"


class Capture(NamedTuple):
    """One revision, or the two columns of a diff, which alone has a `direction`."""

    new: Revision
    old: Revision | None = None
    direction: Direction | None = None
