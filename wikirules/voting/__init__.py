"""A vote engine for Magic: The Gathering. It knows nothing of wikis or of Japanese."""

from wikirules.voting.cards import Candidate, Card, UnknownCardError, all_cards, find_card
from wikirules.voting.engine import CardEngine, Effect, InPlay, Reaction, Resolution, Table
from wikirules.voting.poll import IllegalBallotError, Modifier, Player, Poll, Question, Tally, Vote, VoteEngine

__all__ = [
    "Candidate",
    "Card",
    "CardEngine",
    "Effect",
    "IllegalBallotError",
    "InPlay",
    "Modifier",
    "Player",
    "Poll",
    "Question",
    "Reaction",
    "Resolution",
    "Table",
    "Tally",
    "UnknownCardError",
    "Vote",
    "VoteEngine",
    "all_cards",
    "find_card",
]
