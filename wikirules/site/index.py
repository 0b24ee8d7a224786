"""The index page, which lists the keyword actions."""

from wikirules.site.templates import show_call
from wikirules.wikitext.blocks import scan_blocks
from wikirules.wikitext.titles import normal_title

INDEX_TITLE = "キーワード処理"
#: These hold rules about voting, but the index does not list them.
ABILITY_WORD_TITLES = ("議決", "動議", "秘密会議", "プレインズウォーカーの議決")

_LIST_HEADING = "キーワード処理一覧"


def listed_titles(wikitext: str) -> list[str]:
    """The links of the second-level bullets under the list's heading. First-level bullets only name groups."""
    titles: list[str] = []
    list_level = 0
    for block in scan_blocks(wikitext, show_call):
        if block.kind == "heading":
            if block.shown.text == _LIST_HEADING:
                list_level = len(block.prefix)
            elif len(block.prefix) <= list_level:
                list_level = 0
        elif list_level and block.kind == "item" and len(block.prefix) == 2 and block.prefix[1] in "*#":
            titles += map(normal_title, block.shown.links)
    return list(dict.fromkeys(titles))
