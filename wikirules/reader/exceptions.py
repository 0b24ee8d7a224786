"""Exceptions that a sentence makes: 「2人対戦を除いて、棄権できない」 says that the rule fails with two players."""

import re
from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import asdict

from wikirules.claims import Can, Claim, ExtraTiming, Sees, VoteCount
from wikirules.reader.discourse import Context, is_circumstance, read_sentence
from wikirules.reader.lexicon import normal_form
from wikirules.reader.sizes import SIZES, at_each_size

_CASE = r"(?P<case>[^、は()]+?)"
_EXCEPTED = r"(?:[をは]除く|は例外(?:だ|である|です|とする|となる)?)"
_UNLESS = r"(?:を除(?:いて|き|けば)は?|(?<=場合|とき)以外は|以外では|でない限り|(?<=ない)限り|でなければ|は例外として)"
_EXCEPTIONS = [
    re.compile(rf"(?:^|(?<=[、は])){_CASE}{_UNLESS}、?"),
    re.compile(rf"(?:^|(?<=、)){_CASE}(?:以外の|を除く)各?プレイヤーは、?"),
    re.compile(rf"\((?:ただし、?)?{_CASE}で?{_EXCEPTED}\)$"),
    re.compile(rf"が、{_CASE}で?{_EXCEPTED}$"),
]
_ONE_SIZE_ONLY = re.compile(
    r"([2-5])人(?:対?戦|のゲーム)(?:でのみ|でだけ|に限り|の(?:場合|とき)(?:のみ|だけ|に限り))、?"
)
_EVERYONE = re.compile(r"^各?プレイヤーは、?")
# 「許可がある場合を除き」 may be about what a card allows.
_MAY_BE_A_CARD = re.compile(r"許可|文[言面]|状況|効果|手順|理由")
_ON_THEIR_TURN = re.compile(r"(?:アクティブ|ターン)・?プレイヤー|自分のターン中?")
_FIRST_VOTER = re.compile(r"最初の(?:投票者|プレイヤー)|(?:呪文の)?コントローラー")
_SCOPE = ("card", "family", "voting_on", "players", "who")


@lru_cache(maxsize=256)
def read_excepted(sentence: str, context: Context) -> tuple[Claim, ...]:
    """The sentence's rule, as claims about the case that it excepts. If they all hold, there is no such exception."""
    for rule, cases in _rules_and_cases(normal_form(sentence)):
        plain = _claims(rule, context)
        # An exception to the number of votes is nearly always about a card that gives more, named or not.
        if not plain or any(isinstance(each, VoteCount) for each in plain):
            continue
        if all(map(_is_definite, plain)) and _changes_nothing(cases[0], plain):
            return tuple(sorted(plain, key=str))
        for rest in ("では、" + rule, "は、" + _EVERYONE.sub("", rule)):
            if in_cases := _in_every_case([case + rest for case in cases], plain, context):
                return tuple(sorted(in_cases, key=str))
    return ()


def _in_every_case(texts: list[str], plain: set[Claim], context: Context) -> set[Claim]:
    found: set[Claim] = set()
    for text in texts:
        if not _is_narrower(in_case := _claims(text, context), plain):
            return set()
        found |= in_case
    return found


def _rules_and_cases(text: str) -> Iterator[tuple[str, list[str]]]:
    for found in filter(None, (pattern.search(text) for pattern in _EXCEPTIONS)):
        yield text.replace(found[0], "", 1), at_each_size(found["case"])
    if only := _ONE_SIZE_ONLY.search(text):
        yield text.replace(only[0], "", 1), [f"{size}人戦" for size in SIZES if size != int(only[1])]


def _claims(text: str, context: Context) -> set[Claim]:
    return set().union(*read_sentence(text, context).readings)


def _is_narrower(in_case: set[Claim], plain: set[Claim]) -> bool:
    """Whether the case picks out cards or players, and changes nothing else.

    A case that the reader passed over would refute a sound exception. So might a count: 「同数の場合を除き」 often
    only leaves ties for later.
    """
    is_same_rule = set(map(_unscoped, in_case)) == set(map(_unscoped, plain))
    return is_same_rule and in_case.isdisjoint(plain) and all(map(_is_definite, in_case))


def _changes_nothing(case: str, rule: set[Claim]) -> bool:
    """Whether the votes that test the rule are already votes of this case."""
    if _ON_THEIR_TURN.fullmatch(case):
        return all(isinstance(each, Can | Sees | ExtraTiming) for each in rule)
    if _FIRST_VOTER.fullmatch(case):
        return all(isinstance(each, ExtraTiming) for each in rule)
    if _MAY_BE_A_CARD.search(case) or not all(each.is_about_procedure for each in rule):
        return False
    return is_circumstance(case + "場合" if case.endswith("ない") else case)


def _is_definite(claim: Claim) -> bool:
    return claim.extent == "ordinary" and not claim.vague


def _unscoped(claim: Claim) -> tuple[object, ...]:
    return type(claim), *(value for field, value in asdict(claim).items() if field not in _SCOPE)
