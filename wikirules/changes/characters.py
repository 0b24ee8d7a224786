"""The characters in which two texts differ."""

from typing import Literal, NamedTuple

_LONGEST_COINCIDENCE = 1
MARKS = {"same": "{}", "removed": "[-{}-]", "added": "{{+{}+}}"}


class Span(NamedTuple):
    state: Literal["same", "removed", "added"]
    text: str


def changed_spans(old: str, new: str) -> list[Span]:
    """Character by character, or word by word in English."""
    from rapidfuzz.distance import Indel

    before, after = (_words(old), _words(new)) if has_spaced_words(old) else (list(old), list(new))
    spans: list[Span] = []
    removed = added = ""
    steps = list(Indel.opcodes(before, after))
    for index, step in enumerate(steps):
        left = "".join(before[step.src_start : step.src_end])
        # A lone shared character between two changes is chance, and marking around it only confuses.
        is_chance = 0 < index < len(steps) - 1 and len(left) <= _LONGEST_COINCIDENCE and not left.isdigit()
        if step.tag == "equal" and not is_chance:
            spans += [Span("removed", removed), Span("added", added), Span("same", left)]
            removed = added = ""
        else:
            removed += left
            added += "".join(after[step.dest_start : step.dest_end])
    return [span for span in [*spans, Span("removed", removed), Span("added", added)] if span.text]


def marked_text(old: str, new: str) -> str:
    """Both texts in one, as `git diff --word-diff` writes them."""
    return "".join(MARKS[span.state].format(span.text) for span in changed_spans(old, new))


def has_spaced_words(text: str) -> bool:
    """English has, and Japanese has not."""
    return text.count(" ") * 10 > len(text)


def _words(text: str) -> list[str]:
    return [word + " " for word in text.split(" ")[:-1]] + text.split(" ")[-1:]
