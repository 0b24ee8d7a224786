"""From one clause to the claims that it makes."""

from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import replace

from wikirules import claims
from wikirules.claims import ANY_EXTRA_VOTE, CLAIM_TYPES, LIST_FIELDS, Claim, make_claim
from wikirules.errors import UnreadableError
from wikirules.reader.grammar import SETTING, Match, Rewrite, filled, grammar, is_idle
from wikirules.reader.lexicon import Item, role_of
from wikirules.reader.notation import Features, value_of, values_of
from wikirules.voting.cards import find_card

Claims = frozenset[Claim]

_YES, _NO, _SOMETIMES, _NOT_ALWAYS = (True, False), (False, False), (True, True), (False, True)
#: For each class of rule, what each mode says of its claim: whether it holds, and whether only sometimes.
_CLASSES = {
    "is": {"does": _YES, "must": _YES, "not": _NO, "cannot": _NO, "some": _SOMETIMES, "notall": _NOT_ALWAYS},
    "able": {"may": _YES, "cannot": _NO, "maysome": _SOMETIMES, "cannotsome": _NOT_ALWAYS},
    "allowed": {
        "may": _YES,
        "cannot": _NO,
        "not": _NO,
        "maysome": _SOMETIMES,
        "some": _SOMETIMES,
        "cannotsome": _NOT_ALWAYS,
    },
    "required": {"does": _YES, "must": _YES, "neednot": _NO, "notall": _NOT_ALWAYS},
    "obliged": {"must": _YES, "neednot": _NO},
    "could": {"may": _SOMETIMES, "some": _SOMETIMES, "maysome": _SOMETIMES, "cannot": _NO, "not": _NO},
}
#: These narrow everything that a clause says, so each of its rules has to account for them.
_NARROWING = {"who", "only", "ballots", "whose", "n", "when"}
_OTHERS = {
    **dict.fromkeys(("caster", "holder", "you"), "opponent"),
    "opponent": "you",
    "first": "later",
    "later": "first",
    "last": "not_last",
    "differed": "agreed",
    "agreed": "differed",
}
_OTHER_OPTIONS = {"top": "not_top", "all_top": "not_top", "former": "latter", "latter": "former", "voted": "unvoted"}


def meanings(clause: Item, context: Features) -> Iterator[Claims]:
    """Each reading of a clause. `context` is the setting of the clauses before it, which applies where it can."""
    given = clause.features
    fits = [
        (rule, match, force)
        for rule in grammar().rewrites.get(("claim", clause.sort), ())
        if (force := _force(rule, clause.mode)) and (match := rule.pattern.match(given | context))
        if not any(key in _NARROWING and key != "when" and not is_idle((key, v)) for key, v in match.rest)
    ]
    meant = [(rule, match, force, _content(match.taken) | (match.taken & context)) for rule, match, force in fits]
    fullest = [each for each in meant if not any(each[3] < other[3] for other in meant)]
    whole = [[each] for each in fullest if _content(given) <= each[3]]
    # Only a plain statement is the sum of its parts: "cannot A and B" is not "cannot A, and cannot B".
    parts = (
        [fullest]
        if clause.mode in ("does", "must") and _content(given) <= frozenset().union(*(each[3] for each in fullest))
        else []
    )
    for group in whole or parts:
        with suppress(UnreadableError):
            if made := frozenset(
                claim for rule, match, force, _ in group for claim in _claims(rule, match, force, given, context)
            ):
                yield made


def _content(given: Features) -> Features:
    return frozenset(each for each in given if each[0] not in SETTING and not is_idle(each))


def _force(rule: Rewrite, mode: str) -> tuple[bool, bool] | None:
    if mode in rule.modes:
        return _YES
    return next((_CLASSES[name][mode] for name in sorted(rule.modes) if mode in _CLASSES.get(name, ())), None)


def _claims(
    rule: Rewrite, match: Match, force: tuple[bool, bool], given: Features, context: Features
) -> Iterator[Claim]:
    holds, sometimes = force
    if not holds and len(rule.results) > 1:
        raise UnreadableError("the denial of two things at once says nothing of either")
    for name, *settings in rule.results:
        is_conditional = issubclass(CLAIM_TYPES[name], claims.Conditional)
        if not is_conditional and values_of(match.rest & given, "when"):
            raise UnreadableError("the clause has a condition that its claim cannot hold")
        fields = _fields(match, settings, is_conditional)
        if sometimes:
            fields["extent"] = "some_card" if fields.get("extent") == "some_card" else "sometimes"
        claim = make_claim(name, fields)
        claim = replace(claim, holds=claim.holds == holds)
        for each in _one_kind_at_a_time(
            claim, _exclusions(claim, match.bound.get("only") if "~only" in settings else None)
        ):
            yield each
            yield from (_for_example(each, card) for card in values_of(given, "eg"))


def _fields(match: Match, settings: list[str], is_conditional: bool) -> dict[str, object]:
    rest = match.rest
    names = {
        "card": "card",
        "family": "family",
        "on": "voting_on",
        "players": "players",
        "as_of": "as_of",
        "extent": "extent",
    }
    fields: dict[str, object] = {field: value for key, field in names.items() if (value := value_of(rest, key))}
    lists = {
        "modifiers": values_of(rest, "mod"),
        "when": values_of(rest, "when") if is_conditional else [],
        "kinds": [],
        "besides": [],
    }
    for key, value in filled([each for each in settings if each != "~only"], match.bound):
        name = key.removesuffix("?")
        if name in LIST_FIELDS and not (key.endswith("?") and lists[name]):
            lists[name] += value.split("+")
        elif name not in LIST_FIELDS and "+" in value:
            raise UnreadableError("the claim has room for only one of these")
        elif name not in LIST_FIELDS and not (
            key.endswith("?") and (name in fields or (name == "family" and "card" in fields))
        ):
            fields[name] = value
    lists["modifiers"] = _hand(lists["modifiers"], value_of(rest, "copies"), value_of(rest, "held"))
    lists["when"] = sorted(set(lists["when"]))
    return fields | {name: values for name, values in lists.items() if values}


def _hand(named: list[str], copies: str | None, held: str | None) -> list[str]:
    """The modifiers, given how many copies there are, or how many votes their holder has."""
    cards = [name for name in named if name != ANY_EXTRA_VOTE]
    granting = [name for name in cards if find_card(name).extra_votes or find_card(name).optional_votes]
    if held and not granting:
        return [*cards, *[ANY_EXTRA_VOTE] * (int(held) - 1)]
    hand = cards if granting or ANY_EXTRA_VOTE not in named else [*cards, ANY_EXTRA_VOTE]
    if copies and (len(hand) != 1 or copies == "0"):
        raise UnreadableError("it is unclear what there are several of")
    hand *= int(copies or 1)
    if held and int(held) != len(granting) * int(copies or 1) + 1:
        raise UnreadableError("the cards do not give the number of votes that the sentence supposes")
    return hand


def _exclusions(claim: Claim, only: str | None) -> list[Claim]:
    """「Xだけ」 also claims the opposite of everything that is not X."""
    if only is None:
        return []
    field, opposites = ("option", _OTHER_OPTIONS) if isinstance(claim, claims.Happens) else ("who", _OTHERS)
    other = opposites.get(getattr(claim, field, ""))
    if other is None or claim.extent in ("sometimes", "some_card"):
        raise UnreadableError("it is unclear what else there is")
    return [replace(claim, holds=not claim.holds, **{field: other}, **({"times": None} if field == "option" else {}))]


def _one_kind_at_a_time(claim: Claim, others: list[Claim]) -> list[Claim]:
    """「単語や色がある」 says that there is each, not that there is one or the other."""
    if isinstance(claim, claims.Options) and claim.holds and claim.extent in ("sometimes", "some_card"):
        return [
            replace(claim, kinds=(kind,), effects=claim.effects if kind == "word" else None) for kind in claim.kinds
        ]
    return [claim, *others]


def _for_example(claim: Claim, name: str) -> Claim:
    """A card in brackets is a claim too: that it is a case of what the clause says."""
    if isinstance(claim, claims.GivesVotes) or (
        ANY_EXTRA_VOTE in claim.modifiers and not isinstance(claim, claims.CountsAsVote)
    ):
        return claims.GivesVotes(card=name)
    if name in claim.modifiers or name == claim.card:
        return claim
    if claim.card or role_of(find_card(name)) not in ("vote", "choice"):
        raise UnreadableError("the card is no example of this")
    return replace(claim, card=name, extent="sometimes" if claim.extent in ("sometimes", "some_card") else "ordinary")
