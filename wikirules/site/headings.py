"""What a heading makes of the text under it."""

from collections.abc import Sequence

from wikirules.model import Kind

RULES = "ルール"
DEFINITION = "定義"
OBSOLETE = "旧ルール"

_SEE_ALSO = {"参考", "参照"}
_EXAMPLE_MARKS = ("例:", "例：")


def is_see_also(path: Sequence[str]) -> bool:
    return not _SEE_ALSO.isdisjoint(path)


def is_quotation(path: Sequence[str]) -> bool:
    return any(heading.startswith("引用") for heading in path)


def holds_records(path: Sequence[str]) -> bool:
    return not (is_see_also(path) or is_quotation(path) or "脚注" in path)


def kind_of(text: str, list_item: bool, path: Sequence[str], path_is_whole: bool) -> Kind:
    """`path_is_whole` is false in a diff's hunk that does not show its level-2 heading."""
    if OBSOLETE in path:
        return "obsolete"
    if text.startswith(_EXAMPLE_MARKS):
        return "example"
    if RULES in path or (list_item and (DEFINITION in path or not path or not path_is_whole)):
        return "rule"
    if DEFINITION in path:
        return "definition"
    return "lead" if path_is_whole and not path else "commentary"
