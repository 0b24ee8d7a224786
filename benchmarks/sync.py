"""Sync beside mwclient and pywikibot, all pointed at a MediaWiki on loopback, with no pauses."""

import os
import sys

from benchmarks.measuring import seconds
from tests.support.running import PROGRAM
from tests.support.wikis import TEMPLATE, RealWiki, index_of, numbered_pages

# Each follows the index's links, and downloads a page if its revision is not the one seen last time.
_MWCLIENT = """
import json, pathlib, sys, mwclient
seen = pathlib.Path("mwclient.json")
known = json.loads(seen.read_text()) if seen.exists() else {}
site = mwclient.Site(sys.argv[1].removeprefix("http://"), path="/", scheme="http")
for page in site.pages["キーワード処理"].links():
    if page.exists and known.get(page.name) != page.revision:
        page.text()
        known[page.name] = page.revision
seen.write_text(json.dumps(known))
"""
_PYWIKIBOT = """
import sys, pywikibot
from pywikibot import config, family
config.minthrottle = config.maxthrottle = 0
site = pywikibot.Site("local", family.AutoFamily("local", sys.argv[1] + "/api.php"))
for page in site.preloadpages(pywikibot.Page(site, "キーワード処理").linkedPages(), groupsize=50):
    page.text
"""


def compare(folder):
    for count in (100, 1000):
        home = folder / str(count)
        home.mkdir()
        wiki = RealWiki(home / "wiki")
        try:
            pages = numbered_pages(count)
            numbers = "".join(f"|{title}=701.{number}" for number, title in enumerate(pages))
            wiki.load({**pages, "キーワード処理": index_of(pages), TEMPLATE: "{{#switch:{{{1}}}" + numbers + "}}"})
            commands = {
                "wikirules": [*PROGRAM, "sync", "--delay", "0", "--wiki", wiki.url],
                "mwclient": [sys.executable, "-c", _MWCLIENT, wiki.url],
                "pywikibot": [sys.executable, "-c", _PYWIKIBOT, wiki.url],
            }
            environment = os.environ | {"PYWIKIBOT_NO_USER_CONFIG": "2", "PYWIKIBOT_DIR": str(home)}
            for name, command in commands.items():
                figures = []
                for run in ("first", "idle"):
                    before = wiki.requests()
                    taken = seconds(command, home, env=environment)
                    figures.append(f"{run} {wiki.requests() - before} requests, {taken:.1f} s")
                yield f"{count} pages, {name}: {'; '.join(figures)}"
        finally:
            wiki.do("stop")
