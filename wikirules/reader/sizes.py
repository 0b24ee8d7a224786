"""Games of no one size. A claim is about a fixed number of players, so these are spelt out."""

import re

SIZES = range(2, 7)

_MULTIPLAYER = "多人数戦|統率者戦"
_SEVERAL_SIZES = re.compile(rf"{_MULTIPLAYER}|([3-5])人以上の(?:ゲーム|対戦|卓|場合)")


def at_each_size(text: str) -> list[str]:
    """The text about a game of each size that it may mean; just the text, if it names no such game."""
    found = _SEVERAL_SIZES.search(text)
    if not found:
        return [text]
    return [text.replace(found[0], f"{size}人戦") for size in SIZES if size >= int(found[1] or 3)]


def without_sizes(text: str) -> str:
    return re.sub(rf"(?:{_MULTIPLAYER})では、?", "", text)
