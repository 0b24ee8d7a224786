"""Every form that a page can be saved in, and what must be refused."""

import json
import subprocess

import pytest

from tests.support.running import PROGRAM, SHARED, VOTE, edited, needs_shared, read, save
from tests.support.wikis import export_xml

FORMS = SHARED / "pages" / "forms"
UNDO = SHARED / "vote" / "undo-page.txt"
EDITS = ("scry", "mill", "fight")


def essentials(done):
    [page] = done.json["pages"]
    return (
        page["name_ja"],
        page["name_en"],
        page["cards"],
        [(r["id"], r["kind"], r["section"], r["text"]) for r in page["records"]],
    )


def summary(changes):
    return {
        (each["type"], each["old"] and each["old"]["text"], each["new"] and each["new"]["text"]) for each in changes
    }


def true_changes(name):
    return {
        (each["type"], each["old_text"], each["new_text"]) for each in json.loads(read(FORMS / "expected.json"))[name]
    }


@needs_shared
def test_the_real_undo_page(run):
    [page] = run.json("parse", UNDO).json["pages"]
    assert (page["title"], page["name_ja"], page["name_en"], len(page["cards"]), page["partial"]) == (
        "投票",
        "投票する",
        "Vote",
        2,
        True,
    )
    assert [record["line"] for record in page["records"] if record["kind"] == "rule"] == list(range(27, 33))
    assert not [record["text"] for record in page["records"] if "|" in record["text"]]
    [old] = run.json("parse", UNDO, "--side", "old").json["pages"]
    assert sum(record["kind"] == "rule" for record in old["records"]) == 3
    diff = run.json("diff", UNDO).json
    assert diff["direction"] == "undo"
    assert [each["type"] for each in diff["changes"] if (each["new"] or each["old"])["kind"] == "rule"] == [
        "unknown"
    ] * 3


@needs_shared
@pytest.mark.parametrize("name", EDITS)
@pytest.mark.parametrize("form", ["view-119.html", "edit-119.html", "export-119.xml"])
def test_a_whole_page_reads_the_same_in_every_form(run, name, form):
    assert essentials(run.json("parse", FORMS / f"{name}.{form}")) == essentials(
        run.json("parse", FORMS / f"{name}.new.wiki")
    )


@needs_shared
@pytest.mark.parametrize("name", EDITS)
@pytest.mark.parametrize(
    "forms", ["diff-119.html", "diff-139.html", "diff-pasted.txt", "export-119.xml", "old.wiki new.wiki"]
)
def test_a_diff_gives_the_true_changes(run, name, forms):
    diff = run.json("diff", *(FORMS / f"{name}.{form}" for form in forms.split())).json
    assert (diff["direction"], summary(diff["changes"])) == ("forward", true_changes(name))


@needs_shared
@pytest.mark.parametrize("name", EDITS)
def test_an_undo_has_its_columns_swapped(run, name):
    diff = run.json("diff", FORMS / f"{name}.undo-119.html").json
    swapped = {
        ({"added": "removed", "removed": "added"}.get(kind, kind), new, old) for kind, old, new in true_changes(name)
    }
    assert (diff["direction"], summary(diff["changes"])) == ("undo", swapped)


@needs_shared
@pytest.mark.parametrize("name", EDITS)
def test_a_flattened_diff_shows_every_new_text_and_guesses_nothing(run, name):
    changes = summary(run.json("diff", FORMS / f"{name}.diff-flat.txt").json["changes"])
    assert {kind for kind, _, _ in changes} == {"unknown"}
    assert {new.replace(":", "：") for _, _, new in changes if new} == {new for _, _, new in true_changes(name) if new}


@needs_shared
@pytest.mark.parametrize("version", ["1.19", "1.39"])
def test_real_replies_are_read_or_refused(run, version):
    folder = SHARED / "mediawiki" / version
    for name in ("api-revisions.json", "api-revisions-v2-slots.json", "edit.html", "export-history.xml"):
        assert essentials(run.json("parse", folder / name)) == essentials(run.json("parse", folder / "raw.txt"))
    assert len(run.json("diff", folder / "api-compare.json").json["changes"]) == len(
        run.json("diff", folder / "diff.html").json["changes"]
    )
    for name in (
        "undo-conflict.html",
        "view-missing.html",
        "edit-missing.html",
        "history.html",
        "api-error.json",
        "export-missing.xml",
    ):
        done = run("parse", folder / name)
        assert (done.code, done.out, name in done.err) == (2, "", True)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp932", "euc_jp"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("wrap", [str, lambda text: export_xml({"vote": text})], ids=["wikitext", "export"])
def test_encodings_and_line_ends_change_nothing(run, encoding, line_end, wrap):
    saved = save("saved/vote.txt", wrap(VOTE).replace("\n", line_end).encode(encoding))
    assert essentials(run.json("parse", saved)) == essentials(run.json("parse", save("vote.wiki", VOTE)))


def test_stray_lines_change_nothing_but_line_numbers(run):
    strayed = save("a/vote.wiki", f"\nhttps://example.org/wiki\nSaved 2026-01-01\n```\n{VOTE}\n```\n\n")
    assert essentials(run.json("parse", strayed)) == essentials(run.json("parse", save("vote.wiki", VOTE)))
    assert run.json("parse", strayed).json["pages"][0]["records"][0]["line"] == 5


FLAT = (
    "「使嗾」の版間の差分\n3行： | 3行： | ||\n==ルール== | ==ルール== | ||\n"
    "*[[甲|乙]]を見る。 | *[[甲|乙]]を見る。 | ||\n+ | *丙を足す。 | ||\n"
)


def test_a_flattened_diff_survives_pipes_in_wikitext_and_stray_lines(run):
    for text in (FLAT, f"メモ\n\n{FLAT}\nおわり\n", FLAT.replace("：", ":")):
        assert summary(run.json("diff", save("d.txt", text)).json["changes"]) == {("added", None, "丙を足す。")}


def test_a_hunk_without_its_heading_has_no_section_and_its_items_are_rules(run):
    text = edited(FLAT, "==ルール== | ==ルール== | ||\n", "")
    records = run.json("parse", save("d.txt", text)).json["pages"][0]["records"]
    assert [(each["section"], each["kind"]) for each in records] == [(None, "rule")] * 2


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        ("<html><head><title>403 Forbidden</title></head><body>no</body></html>", "shows no wiki article"),
        ("<!DOCTYPE html>\n<html><body><textarea id='wpTextbox1'>*甲", "cut off"),
        (export_xml({"投票": VOTE})[:-200], "cut off"),
        ('{"query": {"pages": {"1": {"title": "投票", "revisions": [{"*": "*甲', "cut off"),
        (VOTE.encode()[:47], "cut off inside a character"),
        ("投票\n提供:MTG Wiki\n[編集] ルール\n* 棄権はできない。\n", "no wiki markup"),
        ("Service Unavailable", "no wiki markup"),
        ("1行: 1行:\n \n*甲\n \n*甲\n*乙\n*丙\n", "marker"),
        (FLAT + "− | *丁 | + | *丁を", "cut off"),
        (FLAT + "− | *丁" + " | +" * 100_000 + " | 丁", "cut off"),
        ("--- a\n+++ b\n@@ -1,2 +1,2 @@\n-*甲\n+*乙\n", "unified diff"),
        ("#転送[[投票]]", "redirects to 投票"),
        (VOTE.encode().decode("latin-1"), "garbled"),
        (b"%PDF-1.7\n*", "not a text file"),
        (
            '<!DOCTYPE x [<!ENTITY e SYSTEM "secret.txt">]>\n' + export_xml({"甲": "*乙"}).replace("*乙", "*&e;"),
            "entities",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_what_cannot_be_read_safely_is_refused_by_name(run, content, cause):
    done = run("check", save("投票.wiki", content))
    assert (done.code, done.out, done.err.count("\n")) == (2, "", 1)
    assert "投票.wiki" in done.err and cause in done.err


def test_standard_input():
    done = subprocess.run([*PROGRAM, "parse", "-", "--format", "json"], input=VOTE.encode("cp932"), capture_output=True)
    assert json.loads(done.stdout)["pages"][0]["name_en"] == "Vote"
