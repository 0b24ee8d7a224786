"""The ways in when there is no API: Special:Export, and last `action=raw`. Both always download the text."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from wikirules.errors import UnreadableError, WikiError
from wikirules.files import tidy
from wikirules.model import Revision, Source
from wikirules.sources.export import revisions_in
from wikirules.sources.urls import page_url
from wikirules.wiki.http import Http, Response
from wikirules.wiki.listing import Listing, NoAccessError, Remote
from wikirules.wikitext.titles import normal_title, redirect_target

_MOST_REDIRECTS = 5
_ACTION_RULE = re.compile(r"(?<![\d.])70[12]\.\d+")


class RawAccess:
    batch_size = 1

    def __init__(self, http: Http) -> None:
        self._http = http

    def look_up(self, titles: Sequence[str], *, text: bool) -> Listing:
        listing = Listing(respellings={title: normal_title(title) for title in titles})
        wanted = list(listing.respellings.values())
        for _ in range(_MOST_REDIRECTS):
            if not wanted:
                break
            revisions = self._latest(wanted)
            for title in wanted:
                revision = revisions.get(title)
                if revision is None:
                    listing.missing.add(title)
                elif target := redirect_target(revision.wikitext):
                    listing.redirects[title] = target
                else:
                    listing.pages[title] = Remote(title, revision.wiki_page_id, revision.source.revision, "", revision)
            wanted = [target for target in dict.fromkeys(listing.redirects.values()) if not listing.answers(target)]
        listing.missing.update(wanted)
        return listing

    def look_up_ids(self, page_ids: Sequence[int]) -> Listing:
        return Listing()

    def linked_from(self, title: str) -> Listing:
        return Listing()

    def history(self, title: str, after: int | None) -> Iterator[Revision]:
        raise WikiError(f"{self._http.wiki} offers neither its API nor Special:Export, so it gives no history")

    def expand(self, calls: Sequence[tuple[str, str]]) -> list[str]:
        """Only whole pages can be expanded here: the number is the first that expanding adds to the page."""
        numbers = {}
        for title in dict.fromkeys(title for title, _ in calls):
            plain, expanded = (self.raw({"title": title, **extra}) or "" for extra in ({}, {"templates": "expand"}))
            added = Counter(_ACTION_RULE.findall(expanded)) - Counter(_ACTION_RULE.findall(plain))
            numbers[title] = next(iter(added), "")
        return [numbers[title] for title, _ in calls]

    def raw(self, page: Mapping[str, str]) -> str | None:
        """None for a page that the wiki itself says is missing; a web server's 404 does not count."""
        response = self._http.request(f"{self._http.wiki}/index.php", {**page, "action": "raw"})
        is_wikitext = response.headers.get("Content-Type", "").startswith("text/x-wiki")
        if is_wikitext and response.status == 404:
            return None
        if not is_wikitext or response.status != 200 or not response.body.strip():
            raise WikiError(
                f"{self._http.wiki} gave no wikitext for {' '.join(page.values())} (HTTP {response.status})"
            )
        return tidy(response.text)

    def _latest(self, titles: Sequence[str]) -> dict[str, Revision]:
        return {
            title: Revision(title, text, Source(page_url(self._http.wiki, title)))
            for title in titles
            if (text := self.raw({"title": title})) is not None
        }


class ExportAccess(RawAccess):
    batch_size = 50

    def history(self, title: str, after: int | None) -> Iterator[Revision]:
        return reversed(self._export({"pages": title, "history": "1"}))

    def _latest(self, titles: Sequence[str]) -> dict[str, Revision]:
        found = {each.title: each for each in self._export({"pages": "\n".join(titles), "curonly": "1"})}
        # The export names a template's namespace in the wiki's own language.
        return found | {title.replace("テンプレート:", "Template:"): each for title, each in found.items()}

    def _export(self, form: Mapping[str, str]) -> list[Revision]:
        response = self._http.request(f"{self._http.wiki}/index.php", {"title": "Special:Export", **form}, post=True)
        if _is_a_web_page(response):
            raise NoAccessError("Special:Export is missing or switched off")
        try:
            revisions = list(revisions_in([response.text]))
        except UnreadableError as error:
            raise WikiError(f"{self._http.wiki} answered HTTP {response.status}, and {error}") from error
        return [
            Revision(
                each.title,
                each.wikitext,
                Source(page_url(self._http.wiki, each.title), each.source.revision, each.source.timestamp),
                wiki_page_id=each.wiki_page_id,
            )
            for each in revisions
        ]


def _is_a_web_page(response: Response) -> bool:
    return response.status != 200 or b"<html" in response.body[:1000].lower()
