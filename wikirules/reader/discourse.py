"""Whole sentences: a run of clauses, each read in the setting that the ones before it have made."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from wikirules import limits
from wikirules.claims import ANY_EXTRA_VOTE, CountsAsVote, Falls, GivesVotes, Options
from wikirules.reader.chart import Chart, TooAmbiguousError, as_scene, attach, completed, conditions_in
from wikirules.reader.claiming import gives_votes
from wikirules.reader.lexicon import Item, normal_form, words_at
from wikirules.reader.meaning import Claims, Readings, meanings
from wikirules.reader.notation import NO_FEATURES, SETTING_GROUPS, Features, features, setting_in, value_of, values_of
from wikirules.voting.cards import find_card

_MOST_READINGS = 24
_EVERYONE, _CASED = ("who", "all"), ("_cased", "yes")
_AFTER_SOME, _JUST_NAMED = ("after_some", "yes"), ("just_named", "yes")
_EXTRA_VOTE = ("ballots", "extra")
_LISTS = {("alternatively", "yes"), ("listing", "yes")}
_CONTRASTS = {("flatly", "yes"), ("by_contrast", "yes")}
_DEEDS = ("vote", "defer", "hide", "reveal", "abstain")
_SOME_VOTERS = {("who", "first"), ("who", "last"), ("place", "first"), ("place", "last")}
_VOTES = re.compile(r"の投票(?!の仲買人)|投票(?:する|しなければ|を行う)")
_DENIES = re.compile(r"(?<!ればなら)ない|なく|ません|(?<!必)ず")
_SCRIPT_RUN = re.compile(r"[一-鿿々]+|[ァ-ヿ]+|[a-z]+|\d+|.")
# What may narrow the text around it: a kind of vote, a card, an exception, or a lead-in to a list.
_NARROWS = re.compile(
    r"秘密|非公開|議決|動議|例外|場合|以下|次の|下記|誤|かつて|以前|旧|人対戦|人戦|vault|[a-z]{3}|では|限[りる]|(?:こと|カード|もの)もあ|:$|^(?:ただし|但し|しかし|これは)"
)


class Context(NamedTuple):
    setting: Features = NO_FEATURES
    subject: Item | None = None


class Reading(NamedTuple):
    """`readings` is empty if the sentence was not understood; `unknown` then has the words that are not known."""

    readings: Readings
    context: Context
    unknown: tuple[str, ...] = ()


class _Partial(NamedTuple):
    claims: Claims
    context: Context
    last: Item | None = None
    clauses: int = 0


def page_context(family: str | None) -> Context:
    return Context(features([f"family={family}"]) if family else NO_FEATURES)


def heading_context(heading: str, outer: Context) -> Context | None:
    """The setting under a heading; None if the heading seems to narrow its text in a way that is not understood."""
    text = normal_form(heading) + "では"
    try:
        spans = Chart(text[:80]).ending[len(text)]
    except TooAmbiguousError:
        return None
    settings = {each for start, item in spans if not start and item.category == "phrase" for each in as_scene(item)}
    if len(settings) == 1 and setting_in(setting := settings.pop()) == setting:
        return Context(_within(outer.setting, setting))
    return None if may_narrow(heading) else outer


@lru_cache(maxsize=256)
def may_narrow(sentence: str) -> bool:
    """Whether text that was not understood might change what its neighbours are about."""
    text = normal_form(sentence[: limits.SENTENCE_CHARACTERS])
    words = (item for start in range(len(text)) for _, item in words_at(text, start))
    return bool(_NARROWS.search(text)) or any(each.sort == "card" or each.features & _SOME_VOTERS for each in words)


# Excerpts, remarks and exceptions each start by reading the same main clause.
@lru_cache(maxsize=256)
def read_sentence(sentence: str, context: Context, last_forms: tuple[str, ...] = ("end",)) -> Reading:
    text = normal_form(sentence)
    try:
        chart = Chart(text)
        finished = _read_clauses(chart, context, last_forms)
        # In 「票は伏せるが、秘密会議で棄権はできない」 the first clause may be about 秘密会議 too.
        for scope in {_kind_of_vote(each.context.setting) for each in finished} - {_kind_of_vote(context.setting)}:
            finished += _read_clauses(chart, context._replace(setting=_within(context.setting, scope)), last_forms)
    except TooAmbiguousError:
        finished = []
    if not text or not finished or len(finished) > _MOST_READINGS:
        return Reading((), context, _unknown_words(text))
    calls_it_a_vote = _VOTES.search(text) and not _DENIES.search(text) and not value_of(context.setting, "card")
    meant = {_as_miscalled(each.claims) if calls_it_a_vote else each.claims for each in finished}
    readings = sorted(meant, key=lambda claims: sorted(map(str, claims)))
    setting = frozenset.intersection(*(each.context.setting for each in finished))
    subjects = {each.context.subject for each in finished}
    return Reading(tuple(readings), Context(setting, subjects.pop() if len(subjects) == 1 else None))


def _as_miscalled(claims: Claims) -> Claims:
    """To describe the 投票 of a card that only has players choose is to say that it is one."""
    cards = {each.card if each.is_about_procedure or isinstance(each, Options) else None for each in claims}
    card = cards.pop() if len(cards) == 1 else None
    return frozenset({CountsAsVote(card=card)}) if card and find_card(card).asks == "choice" else claims


def _kind_of_vote(setting: Features) -> Features:
    return frozenset(each for each in setting if each[0] in ("card", "family"))


def _read_clauses(chart: Chart, context: Context, last_forms: tuple[str, ...]) -> list[_Partial]:
    partials: defaultdict[int, set[_Partial]] = defaultdict(set)
    partials[0].add(_Partial(frozenset(), context))
    for end in range(1, len(chart.text) + 1):
        forms = last_forms if end == len(chart.text) else ("and", "te", "but", "even")
        for start, item in chart.ending[end]:
            if item.category == "verb" and item.link in forms and (clause := completed(item)):
                for before in partials[start]:
                    partials[end].update(_continued(before, clause))
        if len(partials[end]) > 20 * _MOST_READINGS:
            raise TooAmbiguousError
    # A clause that can be a condition or a manner of the next is taken as that, not as a statement of its own.
    fewest = min((each.clauses for each in partials[len(chart.text)]), default=0)
    return [each for each in partials[len(chart.text)] if each.clauses == fewest]


def _continued(before: _Partial, clause: Item) -> Iterator[_Partial]:
    last = before.last
    # 「AしてもBしてもよい」 permits both.
    if clause.link == "even" and (clause.mode, clause.sort) != ("does", "vote"):
        return
    clause = clause._replace(mode="may") if clause.link == "even" else clause
    if last and last.link == "even" and clause.mode != "may":
        return
    subject = before.context.subject
    if subject and _EXTRA_VOTE in subject.features and clause.features & {("rest", "yes"), ("who", "rest")}:
        return  # the rest is then the usual vote
    if last and _may_govern(clause, last):
        return
    for candidates in _with_subject(clause, subject):
        read = [each for whole in candidates for each in _read(whole, before)]
        if read:
            yield from read
            return


def _may_govern(clause: Item, last: Item) -> bool:
    """Whether a clause and the one before it may be one thought, which neither says alone."""
    # 「同時に公開され、確認できる」 is about afterwards, not about the moment of voting.
    if clause.sort == "see" and last.sort == "reveal" and ("together", "yes") in last.features:
        return True
    if last.link not in ("te", "and"):
        return False
    # In 「Aして、Bしてもよい」 the もよい may well cover A too.
    is_open = last.mode in ("does", "not") and last.sort in _DEEDS
    if is_open and (clause.subject is None or last.link == "te") and clause.mode not in ("does", "must"):
        return True
    # 「AではなくBのこともある」 and 「AではなくBにはできない」 do not deny A.
    is_hedged = clause.mode not in ("does", "must", "not") or clause.features & _LISTS == {("alternatively", "yes")}
    is_not_a = last.mode == "not" and (last.sort == "be" or value_of(last.features, "cleft"))
    if is_not_a and is_hedged and not (clause.subject and clause.subject.link):
        return True
    # 「Aであり、Bであるカードもある」
    is_plain = last.mode in ("does", "not", "may", "cannot") and last.features.isdisjoint(_CONTRASTS)
    if is_plain and ("extent", "some_card") in clause.features - last.features:
        return True
    # 「参考にして投票しなければならない」 is a duty to look.
    return last.sort == "see" and last.link == "te" and (clause.mode in ("must", "cannot") or clause.sort == "change")


def _read(clause: Item, before: _Partial) -> Iterator[_Partial]:
    own = setting_in(clause.features)
    setting = _within(before.context.setting, own)
    kept = frozenset(each for each in setting if each[0] != "eg" and each != ("extent", "some_card"))
    kept = kept - {_AFTER_SOME} | ({_JUST_NAMED} if _kind_of_vote(own) else set())
    for claims in _meanings_in(clause, setting - own):
        # A list of every kind of option, or a card that gives votes, leaves no votes to be singled out.
        is_of_some = any(each.is_existential and not isinstance(each, GivesVotes) for each in claims)
        after = kept | {_AFTER_SOME} if is_of_some and not clause.features >= _LISTS else kept
        yield _Partial(before.claims | claims, Context(after, clause.subject), clause, before.clauses + 1)
    # After a sentence about one card, 追加の票 may be that card's or any card's.
    if values_of(own, "mod") == [ANY_EXTRA_VOTE] and (named := _named_modifiers(before.context.setting)):
        yield from _read(clause._replace(features=clause.features | named), before)
    # 「1票の選択肢が2つあるものの、…」 remarks on the count that is under discussion.
    stated = values_of(setting, "when")
    if clause.link != "end" and any(each.startswith(("tally=", "got=")) for each in stated):
        for conditions in conditions_in(clause._replace(features=clause.features - own)):
            remarks = {Falls(when=tuple(stated), then=each) for each in conditions}
            yield _Partial(before.claims | remarks, Context(kept), clause, before.clauses + 1)


def _meanings_in(clause: Item, inherited: Features) -> Iterator[Claims]:
    for claims in meanings(clause, inherited):
        is_of_some = all(each.is_existential for each in claims)
        # After 「秘密に行うこともある」, a plain statement may be about just those votes.
        if is_of_some or _AFTER_SOME not in inherited or _kind_of_vote(clause.features):
            yield claims
        # After one card, 「投票は…こともある」 may be about all votes again, and so may what follows a mere choice.
        card = value_of(inherited, "card")
        if _JUST_NAMED in inherited and clause.subject and (is_of_some or (card and find_card(card).asks == "choice")):
            yield from meanings(clause, inherited - _kind_of_vote(inherited))


def _named_modifiers(setting: Features) -> Features:
    return frozenset((key, name) for key, name in setting if key == "mod" and name != ANY_EXTRA_VOTE)


def _with_subject(clause: Item, subject: Item | None) -> Iterator[list[Item]]:
    """The clause with the last subject and then, if it can do without, alone. The first that can be read stands."""
    is_setting = subject and subject.features and subject.features <= setting_in(subject.features) | clause.features
    if (
        subject
        and subject.category == "phrase"
        and not is_setting
        and not (_EVERYONE in subject.features and _is_about_a_holder(clause))
        and not (clause.subject and clause.subject.sort == subject.sort)
    ):
        plain = subject._replace(
            features=frozenset(each for each in subject.features if each[0] not in ("only", "_shika"))
        )
        shared = [each._replace(subject=clause.subject or subject) for each in attach(plain, clause)]
        # After 「追加の票は任意だが」, 棄権できない may be about the usual vote.
        yield [*shared, clause] if _EXTRA_VOTE in subject.features and clause.sort in ("abstain", "vote") else shared
        if _narrows(subject) and (not clause.subject or (shared and subject.sort == "player")):
            return
    yield [clause]


def _is_about_a_holder(clause: Item) -> bool:
    """「名代がいれば2票を投じる」 is not about each player, whatever came before it."""
    cards = values_of(clause.features, "mod")
    return bool(cards) and (_CASED in clause.features or any(map(gives_votes, set(cards) - {ANY_EXTRA_VOTE})))


def _narrows(subject: Item) -> bool:
    return any(key in ("who", "ballots", "whose", "pick", "word") and value != "all" for key, value in subject.features)


def _within(outer: Features, own: Features) -> Features:
    keys = {key for key, _ in own}
    replaced = {key for group in SETTING_GROUPS if group & keys for key in group}
    return own | frozenset(each for each in outer if each[0] not in replaced)


def _unknown_words(text: str) -> tuple[str, ...]:
    """The runs of text that are left over when as much of it as possible is covered with known words."""
    best: dict[int, tuple[int, frozenset[int]]] = {0: (0, frozenset())}
    for start in range(len(text)):
        cost, missed = best[start]
        steps = [(end, cost + 1, missed) for end, _ in words_at(text, start) if end > start]
        for end, total, gaps in [(start + 1, cost + 10, missed | {start}), *steps]:
            if end not in best or total < best[end][0]:
                best[end] = (total, gaps)
    missed = best[len(text)][1]
    runs = _SCRIPT_RUN.finditer(text)
    marked = "".join(run[0] if not missed.isdisjoint(range(*run.span())) else "\n" for run in runs)
    return tuple(marked.split())
