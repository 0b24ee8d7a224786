"""One line of markup, as a reader sees it."""

import re
from collections.abc import Callable

from msgspec import Struct

from wikirules.wikitext.calls import Call, read_call
from wikirules.wikitext.islands import FILE_PREFIX, MARKER, Islands
from wikirules.wikitext.quotes import strip_emphasis

#: What a call shows in running text. An unknown template shows its own source.
ShowCall = Callable[[Call], str]

_PROTOCOL = r"(?:https?:|ftp:)?//|mailto:"
_FILE_LINK = re.compile(rf"\[\[\s*{FILE_PREFIX}(?:[^\[\]]++|\[\[[^\[\]]*+\]\]|\[[^\[\]]*+\])*+\]\]", re.IGNORECASE)
_LINK = re.compile(rf"\[\[(?!{_PROTOCOL})([^\[\]{{}}<>|\x00]++)(?:\|((?:[^\[\]]++|\[(?!\[)|\](?!\]))++))?\]\]")
_CATEGORY = re.compile(r"\s*(?:category|カテゴリ)\s*:", re.IGNORECASE)
_EXTERNAL_LINK = re.compile(rf"\[(?:{_PROTOCOL})[^\[\]<>\"\s\x00]++\s*+([^\[\]]*+)\]", re.IGNORECASE)
_ADDRESS = re.compile(r"https?://|\[//", re.IGNORECASE)
_MAGIC_WORD = re.compile(
    r"__(?:NOTOC|TOC|FORCETOC|NOEDITSECTION|NEWSECTIONLINK|NOGALLERY|NOINDEX|INDEX|目次|目次非表示|目次強制)__",
    re.IGNORECASE,
)
_BREAKING_TAGS = {"br", "p", "div", "li", "dd", "dt", "tr", "td", "th", "hr", "blockquote", "center"}
_STRIKING_TAGS = {"del", "s", "strike"}
_OTHER_TAGS = (
    "abbr b bdi big caption cite code dfn dl em font h1 h2 h3 h4 h5 h6 i ins kbd mark noinclude ol onlyinclude q "
    "rb rp rt ruby samp small span strong sub sup table tt u ul var wbr"
)
_TAG_NAMES = "|".join([*_BREAKING_TAGS, *_STRIKING_TAGS, *_OTHER_TAGS.split()])
_TAG = re.compile(rf"<(/?)({_TAG_NAMES})((?:[\s/][^<>]*+)?)>", re.IGNORECASE)
_HIDING_STYLE = re.compile(r"line-through|display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_ENTITY = re.compile(r"&(?:#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,31});")


class Shown(Struct):
    """The text of some markup, and what it refers to."""

    text: str = ""
    links: list[str] = []
    calls: list[Call] = []
    footnotes: list[str] = []

    def extend(self, other: "Shown") -> None:
        self.links += other.links
        self.calls += other.calls
        self.footnotes += other.footnotes


class Renderer:
    """Renders the lines of one page in order, since a strike-out can run on from one to the next."""

    def __init__(self, islands: Islands, show_call: ShowCall) -> None:
        self._islands = islands
        self._show_call = show_call
        self._striking_tag = ""
        self._strike_depth = 0
        self._shown = Shown()
        self._footnotes: dict[str, Shown] = {}

    def render(self, line: str) -> Shown:
        shown = self._shown = Shown()
        struck_at_start = self._strike_depth > 0
        if "[" in line:
            line = _LINK.sub(self._link, _FILE_LINK.sub("", line))
            if "[" in line:
                line = _EXTERNAL_LINK.sub(r"\1", line)
        if "''" in line:
            line = strip_emphasis(line)
        if "__" in line:
            line = _MAGIC_WORD.sub("", line)
        if "<" in line:
            holds_only_tags = not _TAG.sub("", line).strip()
            line = _TAG.sub(self._tag, line)
            if holds_only_tags:
                return shown
        if "&" in line:
            line = _ENTITY.sub(_entity, line)
        if "\x00" in line:
            line = MARKER.sub(self._island, line)
        shown.text = line.strip()
        if struck_at_start and shown.text:
            shown.text = f"<del>{shown.text}{'</del>' if self._strike_depth else ''}"
        return shown

    def _link(self, link: re.Match[str]) -> str:
        target = link[1]
        if ":" in target:
            if _CATEGORY.match(target):
                return ""
            target = target.lstrip().removeprefix(":")
        if title := _ENTITY.sub(_entity, target).partition("#")[0].replace("_", " ").strip():
            self._shown.links.append(title)
        return link[2] or target

    def _tag(self, tag: re.Match[str]) -> str:
        """Markup that strikes text out or hides it stays as written, so that it is never taken for live text."""
        closing, name = tag[1], tag[2].lower()
        if self._strike_depth and name == self._striking_tag:
            self._strike_depth += -1 if closing else 1
            return tag[0]
        if name in _STRIKING_TAGS or _HIDING_STYLE.search(tag[3]):
            if not closing and not self._strike_depth:
                self._striking_tag, self._strike_depth = name, 1
            return tag[0]
        return "\n" if name in _BREAKING_TAGS else ""

    def _island(self, marker: re.Match[str]) -> str:
        island = self._islands[marker[1]]
        if island.kind == "literal":
            return _ENTITY.sub(_entity, island.body)
        if island.kind == "template":
            call = read_call(island.body)
            self._shown.calls.append(call)
            return self._show_call(call)
        if island.kind == "footnote":
            self._footnote(self._islands.footnote_body(island))
        return ""

    def _footnote(self, body: str) -> None:
        if body not in self._footnotes:
            note = render_alone(body, self._show_call)
            self._footnotes[body] = Shown("" if _ADDRESS.search(body) else note.text, calls=note.calls[:20])
        note = self._footnotes[body]
        self._shown.calls += note.calls
        if note.text and note.text not in self._shown.footnotes[-8:]:
            self._shown.footnotes.append(note.text)


def render_alone(wikitext: str, show_call: ShowCall) -> Shown:
    islands = Islands(wikitext)
    return Renderer(islands, show_call).render(islands.text)


def _entity(entity: re.Match[str]) -> str:
    import html.entities  # a large table, which most pages never need

    source = entity[0]
    return html.unescape(source) if source[1] == "#" else html.entities.html5.get(source[1:], source)
