"""How much the reader decides, and whether it is ever wrong."""

from collections import Counter

from tests.support.judging import edited_real_rules, harmful_edits_that_pass_a_lock, labelled, score, verdict_of
from tests.support.running import ROOT, SHARED


def bullets(folder):
    for path in [*SHARED.glob("vote/sentences.tsv"), *sorted((ROOT / "fixtures" / "sentences").glob("*.tsv"))]:
        rows = labelled(path)
        wrong, decided, decidable = score(rows)
        share = f"{decided} of {decidable} decided ({decided / decidable:.0%})"
        yield f"{path.name}: {len(rows)} bullets, {len(wrong)} wrong, {share}"


def edits(folder):
    for name in ("edits-unseen.tsv", "edits.tsv", "edits-loose.tsv") if SHARED.is_dir() else ():
        verdicts = Counter((kind, verdict_of(bullet)) for kind, bullet in edited_real_rules(name))
        yield from (f"{name}, {kind}: {count} {verdict}" for (kind, verdict), count in sorted(verdicts.items()))
        yield f"{name}, harmful: {len(list(harmful_edits_that_pass_a_lock(name, folder)))} pass with a lock file"
