"""The Comprehensive Rules."""

import json
from collections import Counter

import pytest

from tests.support.running import GOAD, SHARED, VOTE, edited, needs_shared, read, save
from wikirules.official.actions import Actions
from wikirules.official.edition import parse_edition, read_edition

EDITIONS = SHARED / "comprehensive-rules"
VOTE_NUMBERS = {
    "2014-02-01": None,
    "2016-08-26": "701.29",
    "2016-09-30": "701.30",
    "2019-01-25": "701.31",
    "2022-11-18": "701.32",
    "2025-04-04": "701.32",
    "2025-06-06": "701.38",
    "2026-06-19": "701.38",
}
ACTIONS = {
    "Attach": ["Move it there.", "To “unattach” is to take it off."],
    "Tap and Untap": ["Turn it sideways, or back."],
    "Goad": ["It won’t stay home. See rule 701.{vote}."],
    "Vote": ["Everyone picks in turn.\nExample: Two pick red.", "The list may hold anything."],
    "Face a Villainous Choice": ["Pick the lesser evil."],
    "Manifest Dread": ["Look at two cards."],
}


def edition(actions=ACTIONS):
    """Rules in the official layout, in our own words."""
    lines = [
        "Magic: The Gathering Comprehensive Rules",
        "These rules are effective as of May 1, 2030.",
        "701. Keyword Actions",
        "Glossary",
        "701. Keyword Actions",
        "701.1. Some verbs are special.",
    ]
    for number, (name, rules) in enumerate(actions.items(), 2):
        lines += [
            f"701.{number}. {name}",
            *(f"701.{number}{letter} {text}" for letter, text in zip("abc", rules, strict=False)),
        ]
    return "\n\n".join([*lines, "Glossary", "Goad\nA shove.", "Vote\nA poll."]).replace(
        "{vote}", str(list(actions).index("Vote") + 2)
    )


@needs_shared
@pytest.mark.parametrize("date", VOTE_NUMBERS)
def test_every_edition_gives_votes_number(run, date):
    glossary = run("export", save("vote.wiki", VOTE), "--cr", EDITIONS / f"{date}.txt").json
    [entry] = glossary["entries"]
    assert (glossary["rules_effective"], entry["cr_number"], len(entry["official"])) == (
        date,
        VOTE_NUMBERS[date],
        4 * bool(VOTE_NUMBERS[date]),
    )
    rules = read_edition(EDITIONS / f"{date}.txt")
    assert "Dandân" in "".join(rule.text for rule in rules.rules.values())
    assert list(rules.glossary)[-1] == "Zone-Change Triggers" and any(rule.examples for rule in rules.rules.values())


@needs_shared
def test_a_page_citing_701_32_is_right_in_april_and_stale_in_june(run):
    page = save("vote.wiki", edited(VOTE, "棄権することはできない。", "棄権することはできない（{{CR|701.32a}}）。"))
    assert run("check", page, "--cr", EDITIONS / "2025-04-04.txt").code == 0
    done = run.json("check", page, "--cr", EDITIONS / "2025-06-06.txt")
    assert done.codes == ["stale-citation"] and "Vote is 701.38a" in done.json["findings"][0]["message"]


@needs_shared
def test_the_published_diff_is_found_and_nothing_unchanged_is_reported(run):
    changes = run.json("diff", EDITIONS / "2016-08-26.txt", EDITIONS / "2016-09-30.txt").json["changes"]
    published = [each["new"]["ruleNum"] for each in json.loads(read(next(EDITIONS.glob("vensers*"))))[1:]]
    reported = {each["new"]["id"] for each in changes if each["new"]}
    assert sum(number in reported for number in published) >= 0.95 * len(published)
    assert not [
        each
        for each in changes
        if each["old"] and each["new"] and all(each["old"][key] == each["new"][key] for key in ("id", "text"))
    ]


@needs_shared
def test_a_renumbering_does_not_bury_the_real_changes(run):
    changes = run.json("diff", EDITIONS / "2025-04-04.txt", EDITIONS / "2025-06-06.txt").json["changes"]
    actions = Counter(each["type"] for each in changes if (each["new"] or each["old"])["id"].startswith("701."))
    assert actions["moved"] > 200 and actions["modified"] + actions["added"] + actions["removed"] < 20
    assert [
        (each["type"], each["old"]["id"]) for each in changes if each["new"] and each["new"]["id"] == "701.38a"
    ] == [("moved", "701.32a")]


def test_bare_line_ends_and_cp1252_give_the_same_rules_and_the_last_glossary_entry_is_kept():
    rules = parse_edition(edition().encode())
    assert parse_edition(edition().replace("\n\n", "\r \r").replace("\n", "\r").encode("cp1252")) == rules
    assert (rules.effective, rules.glossary["Vote"], rules.rules["701.5a"].examples) == (
        "2030-05-01",
        "A poll.",
        ("Example: Two pick red.",),
    )


@pytest.mark.parametrize(
    ("name", "number"),
    [
        ("Tap", "701.3"),
        ("untap", "701.3"),
        ("Unattach", "701.2"),
        ("Villainous Choice", "701.6"),
        ("Manifest", None),
        ("Scry", None),
    ],
)
def test_an_action_is_found_by_its_english_name(name, number):
    action = Actions(parse_edition(edition().encode())).named(name)
    assert (action and action.number) == number


def test_an_inserted_rule_is_one_addition_and_the_rest_have_moved(run):
    run("sync", "--from", save("pages/goad.wiki", GOAD), "--from", save("pages/vote.wiki", VOTE))
    new = {
        "Attach": ACTIONS["Attach"],
        "Behold": [],
        **ACTIONS,
        "Vote": ["Everyone picks at once.\nExample: Two pick red.", ACTIONS["Vote"][1]],
    }
    diff = run.json("diff", save("old.txt", edition()), save("new.txt", edition(new)), "--db", "wikirules.db").json
    assert [(each["type"], each["new"]["id"]) for each in diff["changes"] if each["type"] != "moved"] == [
        ("added", "701.3"),
        ("modified", "701.6a"),
    ]
    assert (len(diff["changes"]), diff["pages_to_review"]) == (12, ["vote"])


@pytest.mark.parametrize(
    ("citation", "stale"),
    [
        ("{{#cr:701.4}}", False),
        ("{{#cr:701.5}}", True),
        ("{{CR|701.4z}}", True),
        ("{{CR|999.1}}", True),
        ("ルール701.3を見る", True),
        ("タップは{{CR|701.3}}", False),
    ],
)
def test_stale_citations(run, citation, stale):
    page = save("goad.wiki", edited(GOAD, "{{#cr:701.15}}", f"*参考までに。{citation}"))
    assert run.json("check", page, "--cr", save("cr.txt", edition())).codes == ["stale-citation"] * stale


def test_checking_a_database_warns_of_gaps_on_both_sides(run):
    run("sync", "--from", save("pages/vote.wiki", VOTE), "--from", save("pages/x.wiki", "'''架空'''/''Fancy''。"))
    done = run.json("check", "--cr", save("cr.txt", edition()))
    assert (done.code, Counter(each["code"] for each in done.json["findings"])) == (
        0,
        {"action-not-in-wiki": 5, "action-not-in-rules": 1},
    )


@pytest.mark.parametrize("text", ["", VOTE, edition()[:300]])
def test_a_file_that_is_not_the_whole_rules_is_refused(run, text):
    done = run("check", save("vote.wiki", VOTE), "--cr", save("cr.txt", text))
    assert done.code == 2 and "cr.txt" in done.err


def test_a_diff_with_one_edition_names_the_file_that_is_none(run):
    rules, other = save("cr.txt", edition()), save("empty.txt", "")
    for done in (run("diff", rules, other), run("diff", other, rules)):
        assert (done.code, done.err.split(": ")[1]) == (2, "empty.txt")
