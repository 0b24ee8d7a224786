"""The glossary in each of its formats."""

import csv
import io
import json
import os
import shutil
import subprocess
from pathlib import Path

import jsonschema
import pytest
from playwright.sync_api import sync_playwright

import wikirules
from tests.support.running import GOAD, PAGES, PROGRAM, SHARED, VOTE, edited, needs_shared, read, save
from wikirules.glossary.model import generate_schema

HOSTILE = edited(
    GOAD, "*ほかに", '*<nowiki>=1+1</nowiki>\n*+1/+1を置く。\n*&lt;img src=x onerror=alert(1)&gt;\t[sound:x]"\n*ほかに'
)


def test_the_shipped_schema_is_the_models_and_real_output_fits_it(run):
    schema = run("schema").json
    assert schema == json.loads(json.dumps(generate_schema()))
    tour = wikirules.run_demo("out")
    for glossary in (run("export", PAGES).json, json.loads(read(tour.glossaries[0]))):
        jsonschema.validate(glossary, schema)
    glossary["entries"][0]["records"][0]["verdict"] = "fine"
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(glossary, schema)


def test_json_is_the_same_bytes_every_time_with_japanese_unescaped():
    outputs = {
        subprocess.run(
            [*PROGRAM, "export", PAGES], capture_output=True, env=os.environ | {"PYTHONHASHSEED": seed}
        ).stdout
        for seed in "123"
    }
    [output] = outputs
    assert output.startswith(b"{") and '"name_ja": "投票"'.encode() in output


def test_definitions(run):
    definitions = {entry["id"]: entry["definition"] for entry in run("export", PAGES).json["entries"]}
    assert definitions["investigate"] == "「調査を行う」と書かれていたら、手掛かり・トークンを1つ用意する。"
    assert definitions["vote"].splitlines()[1].startswith("投票では、示された選択肢に")


@needs_shared
def test_the_real_pages_definition_skips_its_history(run):
    definition = run("export", SHARED / "vote" / "vote.wiki").json["entries"][0]["definition"]
    assert "選択肢の中から" in definition and "制定" not in definition


def test_csv_opens_in_excel_and_runs_no_formula(run):
    run("export", save("goad.wiki", HOSTILE), "--format", "csv", "-o", "out.csv")
    assert Path("out.csv").read_bytes().startswith(b"\xef\xbb\xbfentry_id,")
    rows = list(csv.DictReader(io.StringIO(read("out.csv"))))
    assert [row["text"] for row in rows[2:4]] == ["'=1+1", "'+1/+1を置く。"]
    assert rows[0]["cr_number"] == "CR 701.15"


def test_anki_notes_keep_their_id_and_their_text_stays_text(run):
    before, after = (
        run("export", save("goad.wiki", text), "--format", "anki").out.splitlines() for text in (GOAD, HOSTILE)
    )
    assert "#guid column:1" in after
    assert before[-1].split("\t")[0] == after[-1].split("\t")[0] == "wikirules:goad"
    assert after[-1].count("\t") == 3 and not any(part in after[-1] for part in ("<img", "[sound:", '"'))


def test_a_failed_export_leaves_the_old_file_and_an_input_is_never_overwritten(run):
    save("out.json", "old")
    assert run("export", "missing.wiki", "-o", "out.json").code == 2
    assert run("export", save("vote.wiki", VOTE), "-o", "vote.wiki").code == 2
    assert (read("out.json"), read("vote.wiki")) == ("old", VOTE)


def test_the_html_glossary_in_a_real_browser(run):
    chromium = shutil.which("chromium") or pytest.skip("install Chromium to test the HTML glossary")
    run("sync", "--from", save("vote.wiki", VOTE), "--from", save("goad.wiki", HOSTILE))
    run("sync", "--from", save("vote.wiki", edited(VOTE, "3票対2票対2票", "3票対3票対2票")))
    run("export", "--format", "html", "-o", "glossary.html")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=["--host-resolver-rules=MAP * ~NOTFOUND"])
        page = browser.new_page(viewport={"width": 360, "height": 700})
        loaded, problems = [], []
        page.on("request", lambda request: loaded.append(request.url))
        page.on("pageerror", problems.append)
        page.goto(Path("glossary.html").resolve().as_uri())
        assert (len(loaded), problems, page.locator("img").count()) == (1, [], 0)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        assert "the vote was tied" in page.locator(".proof").inner_text()
        assert (page.locator("del").inner_text(), page.locator("ins").inner_text()) == ("2", "3")
        for words, shown in (
            ("棄権", ["entry-vote"]),
            ("ＧＯＡＤ", ["entry-goad"]),
            ("どこにもない", []),
            ("", ["entry-goad", "entry-vote"]),
        ):
            page.fill("#search", words)
            assert [each.get_attribute("id") for each in page.locator("article:visible").all()] == shown
        browser.close()
