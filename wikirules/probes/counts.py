"""Probes of ties and of effects, over every small way that the votes can fall."""

import operator
import re
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from itertools import product

from wikirules import claims
from wikirules.probes.playing import Play, Trial, holder_of, lineups, listed, play, seats, table_for
from wikirules.voting import Card, CardEngine, InPlay, Question, Table, find_card

_MOST_VOTES = 7
_MOST_OPTIONS = 4
_ANY_NUMBER_OF_OPTIONS = "Council's Judgment"
_COMPARISON = re.compile(r"(top|options|margin)(=|>=|<=)(\d+)")
_COMPARE = {"=": operator.eq, ">=": operator.ge, "<=": operator.le}
_SELECTORS = {
    "former",
    "latter",
    "both",
    "top",
    "all_top",
    "one_top",
    "not_top",
    "minority",
    "voted",
    "unvoted",
    "each",
    "any",
}


def _counts(game: Play) -> dict[Hashable, int]:
    """Counted from the ballots that the players gave, not by the engine under test."""
    answers = Counter(answer for question, answer in game.asked if question.kind == "vote")
    return {
        option: answers[option] for question, _ in game.asked if question.kind == "vote" for option in question.options
    }


def _written(game: Play) -> str:
    return "-".join(map(str, _counts(game).values()))


def meets(conditions: Sequence[str], game: Play) -> bool:
    counts = _counts(game)
    return all(_meets(condition, counts, game) for condition in conditions)


def _meets(condition: str, counts: dict[Hashable, int], game: Play) -> bool:
    ranked = sorted(counts.values(), reverse=True)
    voted = [count for count in ranked if count]
    leaders = voted.count(ranked[0])
    if compared := _COMPARISON.fullmatch(condition):
        amount = {"top": leaders, "options": len(ranked), "margin": ranked[0] - ranked[1]}[compared[1]]
        return bool(_COMPARE[compared[2]](amount, int(compared[3])))
    name, _, value = condition.partition("=")
    if name == "tally":
        return voted == sorted(filter(None, map(int, value.split("-"))), reverse=True)
    word, _, number = value.partition(":")
    option = game.table.card.option_named(word)
    you = holder_of(game.table)
    return {
        "tied": lambda: leaders > 1,
        "untied": lambda: leaders == 1,
        "lower_tie": lambda: leaders == 1 and len(set(voted)) < len(voted),
        "any_equal": lambda: len(set(voted)) < len(voted),
        "all_equal": lambda: len(set(ranked)) == 1,
        "majority": lambda: 2 * ranked[0] > sum(ranked),
        "no_majority": lambda: 2 * ranked[0] <= sum(ranked),
        "odd": lambda: sum(ranked) % 2 == 1,
        "even": lambda: sum(ranked) % 2 == 0,
        "nobody_voted": lambda: not voted,
        "got": lambda: counts.get(option) == int(number),
        "leader": lambda: leaders == 1 and counts.get(option) == ranked[0],
        "you": lambda: game.choices_of(you) == [option],
        "them": lambda: all(vote.choice == option for vote in game.votes if vote.voter != you),
    }[name]()


def _stated_tally(claim: claims.Conditional) -> list[int] | None:
    stated = [each.removeprefix("tally=") for each in claim.when if each.startswith("tally=")]
    return list(map(int, stated[0].split("-"))) if stated else None


def _spreads(claim: claims.Conditional, card: Card) -> Iterator[tuple[int, ...]]:
    """Votes per option."""
    if stated := _stated_tally(claim):
        padded = (*stated, *[0] * (len(card.options) - len(stated)))
        yield from dict.fromkeys([padded, padded[::-1]]) if len(padded) == len(card.options or padded) else ()
        return
    numbers = [int(number) for each in claim.when for number in re.findall(r"[=:](\d+)$", each)]
    got = [int(each.rpartition(":")[2]) for each in claim.when if each.startswith("got=")]
    widest = min(max([_MOST_OPTIONS, *(number + 1 for number in numbers if not got)]), 7)
    for width in [len(card.options)] if card.options else range(2, widest + 1):
        if width == 2 or got:
            spreads: Iterator[tuple[int, ...]] = product(range(max([4, *got]) + 1 if width == 2 else 4), repeat=width)
        else:
            # Which option has which count hardly matters, so each shape is tried rising and falling.
            shapes = _falling(width, claim.players or max(_MOST_VOTES, width))
            spreads = iter(dict.fromkeys(each for shape in shapes for each in (shape, shape[::-1])))
        yield from (spread for spread in spreads if 2 <= sum(spread) <= 20 and claim.players in (None, sum(spread)))


def _falling(width: int, votes: int, most: int = 20) -> Iterator[tuple[int, ...]]:
    if not width:
        yield ()
        return
    for first in range(min(votes, most) + 1):
        yield from ((first, *rest) for rest in _falling(width - 1, votes - first, first))


def _games(claim: claims.Conditional, engine: CardEngine, cards: Sequence[Card]) -> Iterator[Play]:
    """A vote for each spread, whether or not it meets the claim's conditions."""
    for card, hand in product(cards, lineups(claim.modifiers)):
        extra = sum(each.extra_votes + each.optional_votes for each in hand)
        for spread in _spreads(claim, card) if card.kind != "player" else ():
            if 2 <= (count := claim.players or sum(spread) - extra) <= 20:
                table = table_for(card, seats(count), "A", [InPlay("A", each) for each in hand], len(spread))
                picks = [index for index, votes in enumerate(spread) for _ in range(votes)]
                for order in [picks, picks[::-1]][: 2 if any(each.startswith("you=") for each in claim.when) else 1]:
                    yield _play_in_turn(engine, table, order, take_extra=bool(extra))


def _play_in_turn(engine: CardEngine, table: Table, picks: list[int], *, take_extra: bool) -> Play:
    remaining = iter(picks)

    def strategy(question: Question, earlier: int) -> object:
        return question.options[next(remaining, 0) % len(question.options)]

    return play(engine, table, strategy, take_extra=take_extra)


def _with_the_words(claim: claims.Conditional, cards: Sequence[Card], *more: str) -> list[Card]:
    words = [*more, *(named[1] for each in claim.when if (named := re.match(r"(?:got|leader|you|them)=([^:]+)", each)))]
    return [card for card in cards if all(card.option_named(word) for word in words)]


def tied(claim: claims.Tied, engine: CardEngine, cards: Sequence[Card]) -> Iterator[Trial]:
    worded = _with_the_words(claim, cards)
    stated = _stated_tally(claim)
    if len(worded) == len(cards) and not claim.card and (stated or not (claim.family or claim.voting_on)):
        worded = [find_card(_ANY_NUMBER_OF_OPTIONS)]
    if stated and (impossible := _impossible_example(claim, engine, worded, stated)):
        yield impossible
        return
    for game in _games(claim, engine, worded):
        is_tied = bool(game.result and game.result.tally.tied)
        seen = f"the count was {_written(game)}, and the vote was {'tied' if is_tied else 'not tied'}"
        if claim.only and is_tied:
            yield Trial(meets(claim.when, game), game, seen)
        elif not claim.only and meets(claim.when, game):
            yield Trial(is_tied, game, seen)


def _impossible_example(
    claim: claims.Tied, engine: CardEngine, cards: Sequence[Card], stated: list[int]
) -> Trial | None:
    """An example whose players or options cannot give its own count is wrong, whatever it concludes."""
    options = next((int(each[8:]) for each in claim.when if re.fullmatch(r"options=\d+", each)), len(stated))
    players = claim.players or sum(stated)
    if claim.modifiers or not cards or not 2 <= players <= 20 or (players == sum(stated) and options >= len(stated)):
        return None
    picks = [index for index, votes in enumerate(stated) for _ in range(votes)]
    game = _play_in_turn(
        engine, table_for(cards[0], seats(players), "A", options=max(options, 1)), picks, take_extra=False
    )
    seen = f"{players} players cast {len(game.votes)} votes among {options} options, for a count of {_written(game)}"
    return Trial(not claim.holds, game, seen)


def happens(claim: claims.Happens, engine: CardEngine, cards: Sequence[Card]) -> Iterator[Trial]:
    cards = _with_the_words(claim, cards, *{claim.option} - _SELECTORS)
    if claim.option in ("former", "latter"):
        cards = [card for card in cards if card.kind == "word"]
    if claim.action and not claim.card:
        cards = [card for card in cards if card.action == claim.action]
    for game in _games(claim, engine, cards):
        if not game.result or not meets(claim.when, game):
            continue
        counts = _counts(game)
        is_that_action = claim.action in (None, game.table.card.action)
        times = {effect.option: effect.times for effect in game.result.effects if is_that_action}
        done = listed(f"{each.option} ×{each.times} ({each.text})" for each in game.result.effects)
        seen = f"the count was {_written(game)}, and the effects were: {done}"
        meant = _options_meant(claim, game.table.card, counts)
        results = [_as_often(claim.times, times.get(option, 0), counts[option]) for option in meant]
        if claim.option == "one_top":
            results = [sum(results) == 1] * (len(results) > 1)
        elif claim.option in ("both", "any"):
            results = [(all if claim.option == "both" else any)(results)] * (len(results) > 1)
        yield from (Trial(result, game, seen) for result in results)


def _as_often(claimed: str | None, times: int, votes: int) -> bool:
    return times > 0 if claimed is None else times == (votes if claimed == "per_vote" else int(claimed))


def _options_meant(claim: claims.Happens, card: Card, counts: dict[Hashable, int]) -> list[Hashable]:
    options = list(counts)
    voted = [option for option in options if counts[option]]
    top = [option for option in voted if counts[option] == max(counts.values())]
    if claim.option == "top" and len(top) > 1 and card.resolution == "majority" and not claim.when:
        return []  # of two words, "the one with more votes" says nothing about a tie
    if claim.option == "not_top" and len(top) > 1 and card.resolution == "majority":
        return []
    selected: dict[str, list[Hashable]] = {
        "former": options[:1],
        "latter": options[-1:],
        "both": top if claim.when and card.kind != "word" else voted,
        "top": top,
        "all_top": top,
        "one_top": top,
        "not_top": [option for option in options if option not in top],
        "minority": [option for option in voted if option not in top],
        # One vote's worth of effect cannot show whether it happens per vote or once.
        "voted": [option for option in voted if claim.times is None or counts[option] > 1],
        "unvoted": [option for option in options if option not in voted],
        "each": options,
        "any": options,
    }
    return selected.get(claim.option, [card.option_named(claim.option)])


def effect_order(claim: claims.EffectOrder, engine: CardEngine, cards: Sequence[Card]) -> Iterator[Trial]:
    for card in cards:
        if card.kind != "word":
            continue
        # The second option is voted for first and most, so every wrong order differs from the printed one.
        table = table_for(card, seats(3), "A")
        game = _play_in_turn(engine, table, [1, 1, 0], take_extra=False)
        order = [effect.option for effect in game.result.effects] if game.result else []
        seen = f"the effects came in the order {listed(order)}"
        if claim.order == "after_voting":
            # If an effect came before the last vote, that vote could not change what happens.
            one, other = (_play_in_turn(engine, table, [0, 1, last], take_extra=False) for last in (0, 1))
            waited = bool(one.result and other.result and one.result.effects != other.result.effects)
            yield Trial(waited, other, f"the last vote {'changed' if waited else 'did not change'} the effects")
        elif len(order) > 1:
            yield Trial((order == list(card.options)) == (claim.order == "printed"), game, seen)
