"""What the readers of all forms share."""

import re
from typing import Literal, NamedTuple

from wikirules.errors import UnreadableError
from wikirules.model import Revision

Direction = Literal["forward", "undo"]

WHAT_TO_SAVE = "save the page's edit view (action=edit), its wikitext (action=raw) or a Special:Export file instead"
# Not `{{` or `{|`, which open wikitext.
JSON_START = re.compile(r'^[ \t]*(?:\{\s*["}]|\[\s*(?:\]\s*$|\{\s*"))', re.MULTILINE)


class NotAPageError(UnreadableError):
    """A sound file that is no page at all, which a folder may well hold beside its pages."""


class Capture(NamedTuple):
    """One revision, or the two columns of a diff, which alone has a `direction`."""

    new: Revision
    old: Revision | None = None
    direction: Direction | None = None
