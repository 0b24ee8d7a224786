"""Parts of a sentence that it asserts whatever the rest of it says. If one of them is false, so is the sentence."""

import re
from collections.abc import Iterator
from functools import lru_cache

from wikirules.reader.discourse import Context, may_narrow, read_sentence
from wikirules.reader.lexicon import normal_form
from wikirules.reader.meaning import Claims

# After a plain verb, ため can be a purpose, which asserts nothing.
_BECAUSE = r"(?:(?<=[いるたな])ので(?![はもあなす])|(?:(?<=ない|ある|いる|れる|きる)|(?<=た))ため(?![にの]))"
# A topic at the head of the sentence stays, since it is the main clause's too.
_REASON = re.compile(rf"(?:^[^、は]+(?<!で|に)は、?|^|(?<=、))(?P<reason>[^、]+?{_BECAUSE}、?)")
_FIRST_STATEMENT = re.compile(rf".+?(?:{_BECAUSE}|(?:であり|だけで|のみで|(?:でき|られ|され|なら)ず)(?=、))")
_TOPIC = re.compile(r"(?<![でに])は")
_SETS_THE_SCENE = re.compile(r"(?<!で)[はも]|ば|なら|たら|とき|時|際|場合|[るう]と")
# These reach back over the whole sentence: 「…ので棄権できる、というわけではない」.
_REACHES_BACK = re.compile(
    r"わけ|訳|限ら|かぎら|という|とは(?![言い呼み見扱な])|(?:こと|場合|カード)[はがも]あ|例外|ただし|除|"
    r"もの|形式|多い|存在|と思|と考|誤|勘違|間違|実際|[たる]?なら|れば|たら"
)


@lru_cache(maxsize=256)
def read_excerpts(sentence: str, context: Context) -> tuple[tuple[Claims, ...], ...]:
    """The readings of the sentence without a reason that it gives, and of its first statement alone."""
    return tuple(filter(None, _readings(normal_form(sentence), context)))


def _readings(text: str, context: Context) -> Iterator[tuple[Claims, ...]]:
    for reason in _REASON.finditer(text):
        rest = text[reason.end() :]
        if not (_SETS_THE_SCENE.search(reason["reason"]) or may_narrow(reason["reason"]) or _REACHES_BACK.search(rest)):
            yield read_sentence(text[: reason.start("reason")] + rest, context).readings
            break
    # Without a topic of its own, the first statement may be about one that comes later.
    if (first := _FIRST_STATEMENT.match(text)) and _TOPIC.search(first[0]):
        rest = text[first.end() :]
        if not (_REACHES_BACK.search(rest) or may_narrow(rest)):
            yield read_sentence(first[0], context, last_forms=("and", "but")).readings
