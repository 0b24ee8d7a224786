"""Spellings that mean the same, brought to one form. Folded text is only compared, never stored or shown."""

import re
import unicodedata
from functools import lru_cache

# Shift_JIS and its Windows variant disagree on these, so a saved file can hold either.
_VARIANTS = {"〜": "~", "−": "-", "―": "—", "‖": "∥", "’": "'", "‘": "'", "“": '"', "”": '"'}
_VARIANT = re.compile(f"[{''.join(_VARIANTS)}\u200b\u200e\u200f\u00ad]")
_SPACE = re.compile(r"\s+")
_SPACE_OUTSIDE_ENGLISH = re.compile(r"(?<![A-Za-z0-9]) | (?![A-Za-z0-9])")


@lru_cache(maxsize=32)  # several steps in a row ask about the same text
def fold(text: str) -> str:
    """One character width, and spaces only between English words or numbers."""
    text = unicodedata.normalize("NFKC", text)
    text = _VARIANT.sub(lambda match: _VARIANTS.get(match[0], ""), text)
    text, spaces = _SPACE.subn(" ", text)
    return _SPACE_OUTSIDE_ENGLISH.sub("", text) if spaces else text


def fold_name(text: str) -> str:
    """As `fold`, and blind to letter case: for looking a name up."""
    return fold(text.replace("_", " ")).casefold()
