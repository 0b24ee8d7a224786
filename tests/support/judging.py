"""Verdicts on single bullets, and the labelled bullets to measure them with."""

from tests.support.running import ROOT, SHARED, page_of, read
from wikirules.gate.verdicts import Validator, worst

STANDARD = Validator()


def sentences_of(bullet, validator=STANDARD, title="投票"):
    page = page_of(f"==ルール==\n*{bullet}", title)
    return validator.judge_page(page)[page.records[-1].id]


def verdict_of(bullet, validator=STANDARD, title="投票"):
    return worst(sentences_of(bullet, validator, title))


def labelled(path):
    return [tuple(line.split("\t")[1:]) for line in read(path).splitlines()[1:]]


def score(rows):
    """The bullets with a wrong verdict, and how many of the true and false ones were decided, of how many."""
    verdicts = [(label, bullet, verdict_of(bullet)) for label, bullet in rows]
    wrong = [
        bullet for label, bullet, verdict in verdicts if verdict == ("contradicted" if label == "true" else "verified")
    ]
    decidable = [verdict for label, _, verdict in verdicts if label != "unsafe"]
    return wrong, len(decidable) - decidable.count("unread"), len(decidable)


def real_rules():
    return read(SHARED / "vote" / "vote.wiki").partition("==ルール==\n")[2].partition("\n\n")[0].splitlines()


def edited_real_rules(name="edits.tsv"):
    """Each edit of a file in fixtures, made in the first real rule that it fits."""
    rules = real_rules()
    for line in read(ROOT / "fixtures" / name).splitlines()[1:]:
        kind, old, new = line.split("\t")
        yield kind, next(rule for rule in rules if old in rule).replace(old, new, 1).removeprefix("*")
