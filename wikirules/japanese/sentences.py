"""Splitting a paragraph into sentences."""

import re

_TOKEN = re.compile(
    r"(?P<open>[（(「『｢]|\{\{|<(?:del|s|strike)\b)"
    r"|(?P<close>[）)」』｣]|\}\}|</(?:del|s|strike)\s*>)"
    r"|(?P<stop>[。｡]|(?<![0-9０-９A-Za-z])[．.])",
    re.IGNORECASE,
)
_TRAILING_BRACKET = re.compile(r"\s*[（(][^（()）。]*[）)]\s*[。｡]?\s*$")


def split_sentences(text: str) -> list[str]:
    """Sentences that together hold all of `text`. A stop inside brackets or markup ends nothing."""
    sentences = []
    start = depth = 0
    for token in _TOKEN.finditer(text):
        if token.lastgroup == "open":
            depth += 1
        elif token.lastgroup == "close":
            depth = max(0, depth - 1)
        elif depth == 0:
            # A bracket after the last stop is an aside on that sentence, not a new one.
            if _TRAILING_BRACKET.match(text, token.end()):
                break
            sentences.append(text[start : token.end()])
            start = token.end()
    sentences.append(text[start:])
    return [stripped for sentence in sentences if (stripped := sentence.strip())]
