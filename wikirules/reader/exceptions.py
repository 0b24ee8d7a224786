"""Exceptions that a sentence makes: 「2人対戦を除いて、棄権できない」 says that the rule fails with two players."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache

from wikirules.claims import Claim, VoteCount
from wikirules.reader.cases import cases_ending, inside, outside
from wikirules.reader.discourse import Context, read_sentence
from wikirules.reader.lexicon import normal_form
from wikirules.reader.notation import Features, value_of
from wikirules.reader.remarks import ASIDE, split_remark

#: The rule as said of the votes where the sentence has it fail.
_Where = Callable[[str, set[Features], Claim], set[Claim]]

_EXCEPT = re.compile(
    r"(?:以外の|を除く)各?(?P<kept>プレイヤーは|投票(?:は|では|に限り))、?|"
    r"(?:を除(?:いて|き|けば)は?|(?<=場合|とき)以外は|以外(?:では?|には)|でない限り|(?<=ない)限り|の?でなければ|[はを]例外として)、?"
)
_ONLY = re.compile(r"(?:でのみ|でだけ|に限(?:り|って)|(?<=場合|とき)に?(?:のみ|だけ))(?![でなをがの])、?")
_EXCEPTING_REMARK = re.compile(
    r"(?P<case>.+?)(?:で|に|について)?(?:[をは]除(?:く|かれる|外する|外される)|"
    r"(?:だけ|のみ)?は(?:例外|別|対象外)(?:だ|である|です|とする|となる|で、.+)?|はこの限りで(?:は?ない|はありません))"
)
_LEFT_OUT = re.compile(r"(?P<case>.+?)で?は(?:含ま|含め|含まれ|指さ|見|これに[当あ]たら)ない")
_LIMITING_REMARK = re.compile(r"(?P<case>.+?)(?:で?(?:のみ|だけ)|に限る|に限られる)")
_SINCE_THE_LAST_BREAK = re.compile(r"[^、は()]*$")


@lru_cache(maxsize=256)
def read_excepted(sentence: str, context: Context) -> tuple[Claim, ...]:
    """The sentence's rule, as claims about the case that it excepts. If they all hold, there is no such exception."""
    for rule, case, meanings, where in _rules_and_cases(
        normal_form(sentence).replace("かぎり", "限り").replace("をのぞ", "を除")
    ):
        if plain := set().union(*read_sentence(rule, context).readings):
            # Only the longest case counts, since a shorter one has lost a word that narrowed it.
            found = [where(case, meanings, each) if _can_be_excepted_from(each) else set() for each in plain]
            return tuple(sorted(set().union(*found), key=str)) if all(found) else ()
    return ()


def _rules_and_cases(text: str) -> Iterator[tuple[str, str, set[Features], _Where]]:
    main, remark = split_remark(text) or ("", "")
    # After a denial, 「Xは含まない」 may only repeat it.
    left_out = [] if "ない" in main else [(_LEFT_OUT, inside)]
    for pattern, where in ((_EXCEPTING_REMARK, inside), (_LIMITING_REMARK, outside), *left_out):
        if found := pattern.fullmatch(remark):
            cases = cases_ending(found["case"])
            yield from ((main, found["case"], meanings, where) for start, meanings in cases if not start)
    if (aside := ASIDE.search(text)) and (found := _EXCEPTING_REMARK.fullmatch(aside["remark"])):
        # Inside a sentence, a player in brackets need not be the one that the rule is about.
        cases = [
            (start, each) for start, each in cases_ending(found["case"]) if not any(value_of(m, "who") for m in each)
        ]
        rule = text[: aside.start()] + text[aside.end() :]
        yield from ((rule, found["case"], meanings, inside) for start, meanings in cases if not start)
    for pattern, where in ((_EXCEPT, inside), (_ONLY, outside)):
        if (found := pattern.search(text)) and (before := _SINCE_THE_LAST_BREAK.search(text, 0, found.start())):
            rest = (found.groupdict().get("kept") or "").replace("に限り", "は") + text[found.end() :]
            for start, meanings in cases_ending(before[0]):
                yield text[: before.start() + start].removesuffix("、") + rest, before[0][start:], meanings, where


def _can_be_excepted_from(rule: Claim) -> bool:
    # An exception to the number of votes is nearly always about a card that gives more, named or not.
    return rule.extent == "ordinary" and not rule.vague and not isinstance(rule, VoteCount)
