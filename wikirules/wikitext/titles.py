"""Page titles and redirects."""

import re

_REDIRECT = re.compile(r"\s*[#＃](?:REDIRECT|転送|リダイレクト)\s*:?\s*\[\[:?([^\[\]|#]+)", re.IGNORECASE)
_OTHER_NAMESPACE = re.compile(
    r"(?:template|category|file|user|talk|help|mediawiki|テンプレート|カテゴリ|ファイル|利用者|トーク|ノート|ヘルプ)"
    r"(?:[ ・‐](?:talk|トーク|会話|ノート))?:",
    re.IGNORECASE,
)


def is_article(title: str) -> bool:
    return not _OTHER_NAMESPACE.match(title)


def redirect_target(wikitext: str) -> str | None:
    redirect = _REDIRECT.match(wikitext)
    return normal_title(redirect[1]) if redirect else None


def normal_title(title: str) -> str:
    """A title as MediaWiki stores it. Character widths are part of a title, and stay."""
    title = " ".join(title.replace("_", " ").split())
    return title[:1].upper() + title[1:]
