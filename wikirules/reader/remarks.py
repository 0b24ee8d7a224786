"""A statement with a remark tacked on: 「棄権できない（動議は例外）」, 「棄権できないが、動議は例外だ」."""

import re

_LEAD = r"(?:(?:ただし|但し|しかし|なお|例外として|例外的に|これは)、?)"
ASIDE = re.compile(rf"\({_LEAD}?(?P<remark>[^()]+?)。?\)")
_FORMS = [
    re.compile(rf"(?P<main>.+){ASIDE.pattern}"),
    re.compile(rf"(?P<main>.+?[るいうだす])(?:が|けれども?|ものの)、{_LEAD}?(?P<remark>.+)"),
]
TOPIC = re.compile(r"(?<![でに])は")
# These reach back over the whole sentence: 「…ので棄権できる、というわけではない」.
REACHES_BACK = re.compile(
    r"わけ|訳|限ら|かぎら|という|とは(?![言い呼み見扱な])|(?:こと|場合|カード)[はがも]あ|例外|ただし|除|"
    r"もの|形式|多い|存在|と思|と考|誤|勘違|間違|実際|なら(?![なず])|れば(?!な[らり]|いけ)|たら"
)
_QUALIFIES = re.compile(_LEAD)


def split_remark(text: str) -> tuple[str, str] | None:
    found = next(filter(None, (form.fullmatch(text) for form in _FORMS)), None)
    return (found["main"], found["remark"]) if found else None


def as_remark_on(previous: str, sentence: str) -> str | None:
    """The two as one sentence, if the second starts like 「ただし、…」."""
    return f"{previous.rstrip('。')}({sentence})" if _QUALIFIES.match(sentence) else None
