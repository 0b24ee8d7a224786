"""Probes of the order of a vote, and of what its players know."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec.structs import replace

from wikirules import claims
from wikirules.probes.playing import Play, Trial, holder_of, listed, play, players_called, table_for, tables
from wikirules.voting import Card, CardEngine, Table
from wikirules.voting.poll import turn_order_from

_REPEATS = 8


def _voters(game: Play) -> list[str] | None:
    """The players in the order that their votes came out; None if they came out together."""
    reveals = game.result.tally.reveals if game.result else ()
    if any(len({vote.voter for vote in reveal}) > 1 for reveal in reveals):
        return None
    return [voter for voter, _ in groupby(vote.voter for vote in game.votes)]


def _seen_order(voters: list[str] | None) -> str:
    return "all votes came out together" if voters is None else f"the players voted in the order {listed(voters)}"


def _with_another_active(table: Table) -> Table:
    return replace(table, active=turn_order_from(table.players, table.start)[-1])


def order(claim: claims.Order, engine: CardEngine, cards: Sequence[Card]) -> Iterator[Trial]:
    # With two players, turn order and its reverse are the same thing.
    for table in tables(claim, cards, fewest=3):
        table = _with_another_active(table) if claim.order == "apnap" else table
        game = play(engine, table)
        voters = _voters(game)
        seen = _seen_order(voters)
        if not voters or claim.order in ("simultaneous", "one_by_one"):
            happened = claim.order == ("simultaneous" if voters is None else "one_by_one")
        elif claim.order in ("chosen", "random"):
            happened = any(_voters(play(engine, table)) != voters for _ in range(_REPEATS))
            seen += f", and {'differently' if happened else 'the same way'} in {_REPEATS} more votes"
        elif claim.order == "by_life":
            # The second voter has the most life, so neither end of the scale gives the order of the seats.
            by_life = [*voters[1::-1], *voters[2:]]
            happened = voters in (by_life, by_life[::-1]) and len(voters) > 2
            seen += f", with life totals falling in the order {listed(by_life)}"
        else:
            seating = table.players[::-1] if claim.order == "reverse" else table.players
            happened = voters == turn_order_from(seating, table.active or voters[0])
        yield Trial(happened, game, seen)


def position(claim: claims.Position, engine: CardEngine, cards: Sequence[Card]) -> Iterator[Trial]:
    for usual in tables(claim, cards):
        for table in [usual, _with_another_active(usual)] if claim.who == "active" else [usual]:
            game = play(engine, table)
            if voters := _voters(game):
                turn = turn_order_from(table.players, table.start)
                you = holder_of(table)
                meant = {
                    "you": [you],
                    "holder": [you],
                    "opponent": [player for player in turn if player != you],
                    "active": [table.active or table.start],
                    "next": turn[1:2],
                    "previous": turn[-1:],
                    "anyone": turn[1:] if claim.place == "first" else turn[:-1],
                }.get(claim.who, [table.start])
                yield Trial(voters[0 if claim.place == "first" else -1] in meant, game, _seen_order(voters))


def sequence(claim: claims.Sequence, engine: CardEngine, cards: Sequence[Card]) -> Iterator[Trial]:
    if claim.start in claim.seats and len(set(claim.seats)) == len(claim.seats) and not claim.modifiers:
        for card in cards:
            game = play(engine, table_for(card, list(claim.seats.upper()), claim.start.upper()))
            yield Trial(_voters(game) == list(claim.order.upper()), game, _seen_order(_voters(game)))


def sees(claim: claims.Sees, engine: CardEngine, cards: Sequence[Card]) -> Iterator[Trial]:
    for table in tables(claim, cards):
        game = play(engine, table)
        turn = list(dict.fromkeys(vote.voter for vote in game.votes))
        for player in players_called(claim.who, table):
            question = game.first_question(player)
            if question is None or player not in turn:
                continue
            before, after = turn[: turn.index(player)], turn[turn.index(player) + 1 :]
            others = before or (after if claim.who in ("first", "caster", "you") else [])
            voters = {"earlier": before, "later": after, "others": others, "all_others": before + after}[claim.what]
            if wanted := [vote for vote in game.votes if vote.voter in voters]:
                shown = listed(f"{vote.voter}'s for {vote.choice}" for vote in question.seen)
                yield Trial(all(vote in question.seen for vote in wanted), game, f"votes shown to {player}: {shown}")


def revealed(claim: claims.Revealed, engine: CardEngine, cards: Sequence[Card]) -> Iterator[Trial]:
    for table in tables(claim, cards):
        game = play(engine, table)
        reveals = game.result.tally.reveals if game.result else ()
        seen = "votes were revealed as: " + "; then ".join(listed(vote.voter for vote in each) for each in reveals)
        for player in players_called(claim.who, table):
            own = [reveal for reveal in reveals if any(vote.voter == player for vote in reveal)]
            if claim.time == "ever":
                happened = bool(own)
            elif claim.time == "together":
                happened = len(reveals) == 1 and reveals[0] == game.votes
            else:
                last_asked = game.asked[-1][0]
                shown = last_asked.voter == player or any(vote.voter == player for vote in last_asked.seen)
                happened = shown and bool(own) and all(vote.voter == player for reveal in own for vote in reveal)
            yield Trial(happened, game, seen)
