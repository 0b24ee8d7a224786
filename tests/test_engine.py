"""The vote engine: the cards, their rulings, and other engines' scenarios."""

import json
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

import wikirules
from tests.support.running import SHARED, needs_shared, read, save
from wikirules.voting import IllegalBallotError, Modifier, Poll, VoteEngine, all_cards, find_card

BRAGO, BROKER, ILLUSION, KEEPER = "Brago's Representative", "Ballot Broker", "Illusion of Choice", "Grudge Keeper"


def scenario(card, ballots, *held, **more):
    """`ballots` is each player's words, players separated by `|`; `held` is pairs of player and card."""
    cast = dict(zip("ABCDE", (each.split() for each in ballots.split("|")), strict=False))
    modifiers = [{"player": player, "card": name} for player, name in held]
    return {"players": list(cast), "start": "A", "card": card, "ballots": cast, "modifiers": modifiers} | more


def play(*arguments, **more):
    return wikirules.vote([scenario(*arguments, **more)])[0]


def outcome(result):
    return [(each.option, each.times) for each in result.outcome]


def facts():
    return json.loads(read(SHARED / "vote" / "cards.json"))


@needs_shared
def test_all_41_cards_play_as_printed_by_either_name():
    assert len(facts()["cards"]) == sum(card.asks != "choice" for card in all_cards()) == 41
    for printed in facts()["cards"]:
        card = find_card(printed["name_ja"] or printed["name"])
        assert (card.name, card.released) == (printed["name"], printed["first_released"])
        if printed["calls_vote"]:
            first, second = printed.get("options", ["C", "D"])[:2]
            ballots = {"A": [second], "B": [first], "C": [second], "D": [first]}
            [result] = wikirules.vote([scenario(card.name, "|||", options=[first, second]) | {"ballots": ballots}])
            expected = {
                "majority-with-tie-default": [(printed.get("tie_default"), 1)],
                "all-most-voted": [(first, 1), (second, 1)],
                "per-vote": [(first, 2), (second, 2)],
            }
            assert outcome(result) == expected[printed["resolution"]]
            assert (card.secret, card.may_abstain) == (printed["visibility"] == "secret", printed["may_abstain"])


@needs_shared
def test_xmage_scenarios(run):
    cases = json.loads(read(SHARED / "vote" / "xmage-scenarios.json"))["cases"]
    results = run.json("vote", save("s.json", json.dumps([case["scenario"] for case in cases]))).json["results"]
    assert len(results) == 13
    for case, result in zip(cases, results, strict=True):
        follows, times = case["follows"], Counter({each["option"]: each["times"] for each in result["outcome"]})
        assert (result["tally"], sorted(result["most_voted"]), result["tied"]) == (
            follows["tally"],
            follows["most_voted"],
            follows["tied"],
        )
        assert all(vote["decider"] == follows.get("decider", vote["voter"]) for vote in result["votes"])
        lost = Counter({each["player"]: each["amount"] for each in result["consequences"]})
        life = {player: lost[player] + 4 * times["torture"] * (player != "A") for player in "ABCD"}
        seen = {
            "counters": times["strength"],
            "soldiers": times["numbers"],
            "life_lost": life,
            "guilty_effect": "guilty" in times,
        }
        assert case["peer_asserts"].items() <= seen.items()


def watch(poll):
    questions = []

    def player(question):
        questions.append(question)
        return question.options[0]

    return VoteEngine().run(poll, dict.fromkeys(poll.players, player)), questions


def test_order_and_what_later_voters_see():
    tally, questions = watch(Poll("ABC", "B", [1.5, frozenset(), ("any", "value")], [Modifier("C", extra_votes=1)]))
    assert [vote.voter for vote in tally.votes] == list("BCCA")
    assert [question.seen for question in questions] == [tally.votes[:count] for count in range(4)]


def test_secret_votes_are_hidden_then_revealed_at_once_and_may_be_several():
    tally, questions = watch(Poll("ABC", "A", "xy", [Modifier("A", extra_votes=1)], secret=True))
    assert [len(question.seen) for question in questions] == [0, 1, 0, 0]
    assert tally.reveals == (tally.votes,)


def test_a_choice_that_is_no_vote_ignores_modifiers():
    result = play("敵対の大天使", "war|peace", ("A", BRAGO), ("A", ILLUSION), ("A", KEEPER))
    assert [(vote.voter, vote.decider) for vote in result.votes] == [("A", "A"), ("B", "B")]
    assert result.reactions == ()


def test_under_illusion_the_voter_still_decides_whether_to_cast_an_optional_vote():
    _, questions = watch(Poll("AB", "B", "xy", [Modifier("B", optional_votes=1), Modifier("A", controls_votes=True)]))
    assert [(each.kind, each.decider) for each in questions if each.voter == "B"] == [
        ("vote", "A"),
        ("extra", "B"),
        ("vote", "A"),
    ]


def test_the_latest_illusion_decides_secret_votes_too_and_only_this_turn():
    assert {
        vote.decider for vote in play("Truth or Consequences", "truth|truth", ("B", ILLUSION), ("A", ILLUSION)).votes
    } == {"A"}
    past = {"modifiers": [{"player": "A", "card": ILLUSION, "this_turn": False}]}
    assert wikirules.vote([scenario("Plea for Power", "time|time") | past])[0].votes[1].decider == "B"


@pytest.mark.parametrize(
    ("card", "ballots", "held", "more", "expected"),
    [
        ("Council's Judgment", "x|x|x|y|z", [], {"options": list("xyz")}, [("x", 1)]),
        ("Council's Judgment", "|", [], {"options": []}, []),
        ("真価の宗匠", "恩寵|糾弾", [], {}, [("condemnation", 1)]),
        ("Trial of a Time Lord", "guilty|innocent", [], {}, [("innocent", 1)]),
        ("Orchard Elemental", "harvest|harvest|sprout", [], {}, [("sprout", 1), ("harvest", 2)]),
        ("Expropriate", "time money time|money", [("A", BRAGO), ("A", BROKER)], {}, [("time", 2), ("money", 2)]),
        ("Expropriate", "time|money", [("A", BROKER)], {}, [("time", 1), ("money", 1)]),
        ("Tivit, Seller of Secrets", "evidence bribery|bribery", [], {}, [("evidence", 1), ("bribery", 2)]),
        ("Vault 11: Voter's Dilemma", "x|", [], {"options": ["x", "y"]}, [("x", 1)]),
        ("Mob Verdict", "B|A|A", [("A", ILLUSION)], {}, [("A", 2), ("B", 1)]),
        (
            "Council's Judgment",
            "x|x",
            [],
            {"options": [{"name": "x", "controller": "B", "abilities": ["protection from white"]}]},
            [("x", 1)],
        ),
    ],
    ids=[
        "3-1-1",
        "no options",
        "tie default",
        "no tie clause",
        "printed order",
        "votes add up",
        "declined",
        "Tivit",
        "abstention",
        "decider named",
        "untargeted",
    ],
)
def test_outcomes(card, ballots, held, more, expected):
    assert outcome(play(card, ballots, *held, **more)) == expected


def test_effects_know_whose_vote_they_answer_to_from_the_active_player_when_secret():
    assert [each.voters for each in play("Expropriate", "money|time|money").effects] == [("B",), ("A", "C")]
    assert play("Elrond of the White Council", "fellowship|fellowship|fellowship", active="C").effects[0].voters == (
        "C",
        "A",
        "B",
    )


def test_effects_of_getting_no_votes():
    assert [each.option for each in play("Círdan the Shipwright", "A|A|A", active="C").no_vote_effects] == ["C", "B"]
    nobody = play("Vault 11: Voter's Dilemma", "|", options=["x"])
    assert (nobody.outcome, nobody.tied, len(nobody.no_vote_effects)) == ((), False, 1)


@pytest.mark.parametrize(
    ("ballots", "held", "agreed", "differed"),
    [
        ("red|blue green|red", [("B", BRAGO)], "C", "B"),
        ("red green|green|blue", [("A", BRAGO)], "B", "C"),
        ("red|red blue|red", [("B", BRAGO)], "BC", "B"),
        ("red green|red blue|red", [("A", BRAGO), ("B", BRAGO)], "BC", "B"),
    ],
    ids=["hit once", "own split", "both", "both split"],
)
def test_reactions(ballots, held, agreed, differed):
    result = play("Council Guardian", ballots, ("A", KEEPER), *held)
    assert [(each.agreed, each.differed) for each in result.reactions] == [(tuple(agreed), tuple(differed))]
    assert [(each.player, each.what, each.amount) for each in result.consequences] == [(differed, "lose_life", 2)]


def test_erestor_after_a_secret_vote():
    result = play("Truth or Consequences", "truth|truth|consequences", ("A", "Erestor of the Council"))
    assert [(each.player, each.what, each.amount) for each in result.consequences] == [
        ("B", "treasure", 1),
        ("A", "scry", 1),
        ("A", "draw", 1),
    ]


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        (scenario("Plea for Power", "time|"), "B must vote"),
        (scenario("Plea for Power", "time|", ("B", BROKER)), "B must vote"),
        (scenario("Plea for Power", "time|grace"), "B cannot vote for grace"),
        (scenario("Plea for Power", "time|time time"), "B has 1 vote to cast but 2"),
        (scenario("Plea for Power", "time|time", ("B", BRAGO)), "B must also cast"),
        (scenario("Mob Verdict", "B|B", ("A", ILLUSION)), "B cannot vote for B"),
        (scenario("Council's Judgment", "x|y", options=["x", {"name": "y", "controller": "A"}]), "B cannot vote for y"),
    ],
)
def test_an_illegal_ballot_names_the_player_and_the_rule(run, bad, message):
    done = run("vote", save("s.json", json.dumps([bad])))
    assert (done.code, done.out) == (2, "")
    assert message in done.err and "701.38" in done.err


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[{", "not JSON"),
        (json.dumps([scenario("Plea for Powr", "time|time")]), "did you mean Plea for Power"),
        (json.dumps([scenario(BRAGO, "time|time")]), "does not call a vote"),
        (json.dumps([scenario("Plea for Power", "time|time", start="Z")]), "Z is not one of the players"),
        (json.dumps([scenario("Plea for Power", "time|time", modifers=[])]), "modifers"),
        (json.dumps([scenario("Council's Judgment", "x|x")]), "options"),
    ],
)
def test_a_bad_scenario_is_refused(run, text, message):
    done = run("vote", save("s.json", text.encode("utf-16")))
    assert done.code == 2 and "s.json" in done.err and message in done.err


def test_a_callback_that_abstains_is_refused():
    with pytest.raises(IllegalBallotError) as refused:
        VoteEngine().run(Poll("AB", "A", "xy"), {"A": lambda question: "x", "B": lambda question: None})
    assert refused.value.player == "B"


@given(st.lists(st.lists(st.sampled_from("xyz"), min_size=1, max_size=3), min_size=2, max_size=6), st.data())
def test_any_vote_keeps_its_turn_order_and_its_count(ballots, data):
    players = [f"P{seat}" for seat in range(len(ballots))]
    start = data.draw(st.sampled_from(range(len(players))))
    extras = [Modifier(player, len(cast) - 1) for player, cast in zip(players, ballots, strict=True)]
    callbacks = {player: lambda _, left=iter(cast): next(left) for player, cast in zip(players, ballots, strict=True)}  # noqa: B008
    tally = VoteEngine().run(Poll(players, players[start], "xyz", extras), callbacks)
    assert [vote.choice for vote in tally.votes] == [
        choice for cast in ballots[start:] + ballots[:start] for choice in cast
    ]
    assert tally.counts == Counter(choice for cast in ballots for choice in cast)
    ranked = [*sorted(tally.counts.values(), reverse=True), 0]
    assert tally.tied == (ranked[0] == ranked[1])
