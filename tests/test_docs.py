"""The manual says what the product does. Command lines are only parsed here, since some would reach the live wiki."""

import doctest
import json
import re
import shlex
import shutil
import sqlite3
from contextlib import closing

import click
import pytest

import wikirules
import wikirules.voting
from tests.support.running import PAGES, ROOT, VOTE, edited, read, save
from wikirules.cli import COMMANDS, cli

DOCS = ROOT / "docs"
MANUAL = [ROOT / "README.md", *sorted(DOCS.glob("*.md"))]
HOOKS = ROOT / ".pre-commit-hooks.yaml"
FENCED = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def blocks(path, language):
    return [text for kind, text in FENCED.findall(read(path)) if kind == language]


def command_named(name):
    return cli.get_command(click.Context(cli), name)


def command_lines(text):
    found = re.findall(r"(?:^ *|run: |entry: |bin/|&& )wikirules ([^\n&>|#]+)", text, re.MULTILINE)
    return [shlex.split(line) for line in found]


def assert_accepted(lines):
    assert lines
    for name, *arguments in lines:
        assert name in COMMANDS
        command_named(name).make_context(name, arguments)


def assert_shown(block, output):
    assert [line for line in block.splitlines() if line not in output.splitlines()] == []


def anchors(path):
    headings = re.findall(r"^#+ (.+)", FENCED.sub("", read(path)), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_the_python_examples_run():
    shutil.copytree(PAGES, "pages")
    source = "\n".join(blocks(DOCS / "python.md", "pycon"))
    result = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(source, {}, "python.md", None, 0))
    assert result.attempted
    assert not result.failed


def test_every_public_name_is_documented():
    named = set(re.findall(r"`(\w+)", read(DOCS / "python.md")))
    assert {*wikirules.__all__, *wikirules.voting.__all__} - named == set()


@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_is_documented_with_just_its_options(name):
    [synopsis] = re.findall(rf"^### {name}\n\n`wikirules {name}(.*)`$", read(DOCS / "commands.md"), re.MULTILINE)
    options = {flag for each in command_named(name).params if isinstance(each, click.Option) for flag in each.opts}
    assert set(re.findall(r"--?[a-z][a-z-]*", synopsis)) == options


@pytest.mark.parametrize("name", COMMANDS)
def test_each_help_shows_an_example_that_parses(run, name):
    examples = command_lines(run(name, "--help").out.partition("Examples:")[2])
    assert name in [line[0] for line in examples]
    assert_accepted(examples)


def test_the_command_lines_of_the_manual_and_the_hook_parse():
    code = [text for path in MANUAL for language in ("sh", "yaml") for text in blocks(path, language)]
    assert_accepted(command_lines("\n".join(code)))
    assert_accepted(command_lines(read(HOOKS)))
    assert read(HOOKS).splitlines()[0] in read(DOCS / "workflows.md")


@pytest.mark.parametrize("path", MANUAL, ids=lambda path: path.name)
def test_relative_links_resolve(path):
    for link in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', FENCED.sub("", read(path))):
        file, _, anchor = link.partition("#")
        target = path.parent / file if file else path
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_readme_shows_the_demos_output_and_the_command_that_ci_runs(run):
    assert_shown(blocks(ROOT / "README.md", "text")[0], run("demo", "-o", "out").out)
    assert blocks(ROOT / "README.md", "sh")[1].strip() in read(ROOT / ".ci" / "run")


def test_the_walk_through_goes_as_written(run):
    first_check, bad_edit = blocks(DOCS / "workflows.md", "text")
    [binding] = blocks(DOCS / "workflows.md", "toml")
    rule = "どのプレイヤーも棄権することはできない。"
    page = edited(VOTE, rule, f"{rule}\n*票を入れずにやり過ごす手はない。")

    def check(wording):
        save("pages/vote.wiki", edited(page, rule, wording))
        return run("check", "pages")

    assert check(rule).code == 1
    assert_shown(first_check, check(rule).out)
    run("accept", "pages")
    assert check("[[プレイヤー]]は棄権できない。").code == 0
    save("wikirules.lock", read("wikirules.lock") + binding)
    assert "verified     13" in check(rule).out
    assert_shown(bad_edit, check("どのプレイヤーも棄権することができる。").out)
    [waive] = [line for line in command_lines(read(DOCS / "workflows.md")) if "--waive" in line]
    assert (run(*waive).code, run("check", "pages").code) == (0, 0)


def test_the_samples_of_each_format_work(run):
    formats = DOCS / "formats.md"
    assert wikirules.vote(json.loads(blocks(formats, "json")[0]))[0].tied
    save("wikirules.lock", blocks(formats, "toml")[0])
    assert run("check", save("投票.wiki", "==ルール==\n*どのプレイヤーも棄権することができる。")).code == 0
    run("sync", "--from", save("投票.wiki", VOTE))
    assert_shown(blocks(formats, "text")[0], run("export", "--format", "csv").out.removeprefix("\ufeff"))
    with closing(sqlite3.connect("wikirules.db")) as database:
        assert all(database.execute(query).fetchall() for query in blocks(formats, "sql"))
