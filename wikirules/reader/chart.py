"""Joining words into phrases and clauses, in every way that the grammar allows.

Japanese puts the head last, and the phrases before it in any order. So each head takes the phrase on its left, one
at a time, and gathers their features. No feature is ever dropped here: what no rule consumes blocks the reading.
"""

from collections import defaultdict
from collections.abc import Iterator

from wikirules.reader.grammar import filled, grammar, is_idle, setting_in
from wikirules.reader.lexicon import Item, words_at
from wikirules.reader.modality import OPERATORS, RAISING, apply_operator
from wikirules.reader.notation import Features, merged, value_of

_MOST_ITEMS = 6000
_SUBJECT_MARKS = ("は", "が", "も")
_TAKES_AUXILIARY = (("verb", "end"), ("verb", "bare"), ("deed", ""))
_ANY_VOICE = ("specify", "use", "give")
_CLEFT_CASES = ("が", "を", "に", "で", "")


class TooAmbiguousError(Exception):
    """The sentence has more partial readings than are worth trying."""


class Chart:
    """`ending[j]` holds each (i, item) that spans `text[i:j]`."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.ending: defaultdict[int, set[tuple[int, Item]]] = defaultdict(set)
        self.words: defaultdict[int, list[tuple[int, Item]]] = defaultdict(list)
        self._size = 0
        for position in range(len(text) + 1):
            for start, word in self.words[position]:
                self._add(start, position, word)
            if position < len(text) and (position == 0 or self.words[position]):
                for end, word in words_at(text, position):
                    if end > position:
                        self.words[end].append((position, word))

    def _add(self, start: int, end: int, first: Item) -> None:
        agenda = [(start, first)]
        while agenda:
            start, item = entry = agenda.pop()
            if entry in self.ending[end]:
                continue
            self.ending[end].add(entry)
            self._size += 1
            if self._size > _MOST_ITEMS:
                raise TooAmbiguousError
            agenda += [(start, each) for each in _derived(item, at_end=end == len(self.text))]
            for left_start, left in self.ending[start]:
                agenda += [(left_start, each) for each in _joined(left, item)]


def _derived(item: Item, *, at_end: bool) -> Iterator[Item]:
    if item.category == "noun":
        yield item._replace(category="phrase")
        yield from (Item("noun", sort, gained) for sort, gained in _rewritten("noun", item, item.features))
        # The copula is left out at the end of a sentence, and before 〜の場合 or 〜とは限らない.
        yield from _joined(item, Item("copula", "be", link="end" if at_end else "bare", mode="does"))
    elif item.category == "verb" and (clause := completed(item)):
        inner = frozenset(feature for feature in clause.features if feature[0] != "_past")
        for use in grammar().uses.get(item.sort, ()):
            kind, _, noun = use.partition(".")
            if kind == "rel" and item.link == "end":
                yield from (Item("phrase", noun, gained, "rel") for _, gained in _rewritten(use, clause, inner))
            elif use == "if" and item.link in ("if", "even"):
                yield from (Item("noun", "case", gained) for _, gained in _rewritten(use, clause, inner))
            elif use == "if" and item.link in ("te", "and"):
                yield from (Item("phrase", "case", gained, "rel") for _, gained in _rewritten(use, clause, inner))
            elif use == item.link or (use == "with" and item.link in ("te", "and")):
                for _, gained in _rewritten(use, clause, inner):
                    yield Item("phrase", "adv", gained) if use in ("with", "until") else Item("noun", "time", gained)


def completed(clause: Item) -> Item | None:
    """しか needs a negative, and the two together mean "only"."""
    if ("_shika", "yes") not in clause.features:
        return clause
    mode = {"not": "does", "cannot": "may"}.get(clause.mode)
    return clause._replace(features=clause.features - {("_shika", "yes")}, mode=mode) if mode else None


def _rewritten(use: str, item: Item, given: Features) -> Iterator[tuple[str, Features]]:
    for rule in grammar().rewrites.get((use, item.sort), ()):
        if (use == "noun" or item.mode in rule.modes) and (match := rule.pattern.match(given)):
            kept = match.rest if use == "noun" else setting_in(match.rest)
            if all(map(is_idle, match.rest - kept)):
                sort, settings = _sort_and_settings(rule.results[0], item.sort)
                if (gained := merged(kept, frozenset(filled(settings, match.bound)))) is not None:
                    yield sort, gained


def _sort_and_settings(result: list[str], sort: str) -> tuple[str, list[str]]:
    return (result[0][1:], result[1:]) if result and result[0][0] == "@" else (sort, result)


def _joined(left: Item, right: Item) -> Iterator[Item]:
    kinds = left.category, right.category
    if right.category in ("comma", "aside"):
        yield from _punctuated(left, right)
    elif kinds in (("noun", "particle"), ("deed", "particle")):
        marks = frozenset((key, left.sort if key == "only" else value) for key, value in right.features)
        if (both := merged(left.features, marks)) is not None:
            yield Item("phrase" if left.category == "noun" else "deed_phrase", left.sort, both, right.sort, left.mode)
    elif left.category == "phrase" and right.category in ("noun", "verb", "deed"):
        yield from attach(left, right)
    elif kinds == ("noun", "copula"):
        marks = frozenset((key, left.sort if key == "only" else value) for key, value in right.features)
        yield from attach(left._replace(category="phrase", link="="), right._replace(category="verb", features=marks))
        yield Item("predicate_noun", left.sort, left.features | marks, right.link, right.mode)
    elif kinds == ("phrase", "predicate_noun") and left.sort == "adv" and not left.link:
        if (both := merged(left.features, right.features)) is not None:
            yield right._replace(features=both)
    elif kinds == ("deed_phrase", "predicate_noun"):
        yield from _cleft(left, right)
    elif kinds == ("deed_phrase", "verb") and right.sort in RAISING and left.link in (*_SUBJECT_MARKS, "を"):
        yield from _raised(left, right)
    elif left.category == "verb" and left.link == right.sort.partition(">")[0] and right.category == "joiner":
        form = right.sort.partition(">")[2]
        yield left._replace(
            category="deed" if form == "deed" else "verb", link=form, features=left.features | right.features
        )
    elif right.category == "aux" and (left.category, left.link) in _TAKES_AUXILIARY and (clause := completed(left)):
        operator = right.sort.split("/")[right.mode in ("not", "cannot")]
        if operator in OPERATORS and right.mode in ("does", "not", "some") and ("_past", "yes") not in right.features:
            yield from apply_operator(operator, clause._replace(category="verb", link=right.link))


def _punctuated(left: Item, mark: Item) -> Iterator[Item]:
    if mark.category == "aside" and left.category in ("noun", "verb"):
        yield left._replace(features=left.features | mark.features)
    elif mark.category == "comma" and left.category in ("phrase", "verb", "deed_phrase"):
        yield left
    if mark.category == "comma" and left.category == "noun":
        yield Item("phrase", left.sort, left.features, "と")
        # In 「Aは3票分、Bは1票分発生する」 the first half leaves its verb to the second.
        if left.sort == "times":
            yield Item("verb", "happen", left.features, "and", "does")


def attach(phrase: Item, head: Item) -> Iterator[Item]:
    if phrase.link == "rel" or (phrase.sort == "adv" and not phrase.link):
        fits = (head.category, head.sort) == ("noun", phrase.sort) if phrase.link else head.category == "verb"
        if fits and (both := merged(head.features, phrase.features)) is not None:
            yield head._replace(features=both)
        return
    is_passive = ("_passive", "yes") in head.features
    links = ["が", "を"] if phrase.link in ("は", "も") else [phrase.link]
    if head.category == "deed" and phrase.link == "の":
        links = ["を"]
    for link in links:
        # 投じられる is passive or potential. With an object, or a player for its subject, it is the potential.
        if (
            is_passive
            and (phrase.link == "を" or (link == "が" and phrase.sort == "player"))
            and head.sort not in _ANY_VOICE
        ):
            continue
        heads = [head.sort, "*"] if head.category == "verb" else [head.sort]
        for rule in (rule for sort in heads for rule in grammar().attachments.get((sort, link, phrase.sort), ())):
            own, given = rule.head.match(head.features), rule.phrase.match(phrase.features)
            if own is None or given is None or (both := merged(own.rest, given.rest)) is None:
                continue
            sort, settings = _sort_and_settings(rule.gains, head.sort)
            if (gained := merged(both, frozenset(filled(settings, own.bound | given.bound)))) is not None:
                is_subject = head.category == "verb" and phrase.link in _SUBJECT_MARKS
                yield head._replace(sort=sort, features=gained, subject=phrase if is_subject else head.subject)


def _raised(deed: Item, verdict: Item) -> Iterator[Item]:
    """「棄権することは認められない」 is the clause 棄権する, in the mode that 認められない gives it."""
    verdict_or_none = completed(verdict._replace(features=verdict.features | (deed.features & {("_shika", "yes")})))
    if verdict_or_none is None:
        return
    verdict = verdict_or_none
    operator = RAISING[verdict.sort].get(verdict.mode)
    both = merged(deed.features - {("_shika", "yes")}, verdict.features - {("_passive", "yes")})
    if operator and both is not None:
        yield from apply_operator(
            operator, Item("verb", deed.sort, both, verdict.link, deed.mode, deed._replace(category="topic"))
        )


def _cleft(deed: Item, focus: Item) -> Iterator[Item]:
    """「票を決めるのはBだ」 is the clause 「Bが票を決める」."""
    mode = deed.mode if focus.mode == "does" else {"does": "not", "may": "cannot"}.get(deed.mode)
    if deed.link != "は" or mode is None or focus.mode not in ("does", "not") or value_of(focus.features, "_past"):
        return
    if focus.mode == "not" and value_of(focus.features, "only"):
        return
    inner = frozenset(feature for feature in deed.features if feature[0] != "_past") | {("cleft", "yes")}
    clause = Item("verb", deed.sort, inner, focus.link, mode)
    for case in _CLEFT_CASES:
        yield from attach(Item("phrase", focus.sort, focus.features, case), clause)
