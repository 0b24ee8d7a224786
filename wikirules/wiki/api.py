"""The way in through api.php. It asks only what both MediaWiki 1.19 and current versions understand."""

from collections.abc import Iterator, Mapping, Sequence

from wikirules.errors import UnreadableError, WikiError
from wikirules.model import Revision
from wikirules.sources.api_reply import ApiPage, Reply, decode_reply
from wikirules.wiki.http import Http, PassingFault, Response, is_passing
from wikirules.wiki.listing import Listing, NoAccessError, Remote

_TEXT = {"rvprop": "ids|timestamp|content", "rvslots": "main"}
_MOST_CONTINUATIONS = 200
_MOST_EMPTY_CONTINUATIONS = 3
_ABSENT_STATUSES = {404, 405, 410, 501}
_SWITCHED_OFF = b"API is not enabled"
_REFUSALS = {"readapidenied", "moduledisabled", "apidisabled"}
_SEPARATOR = "\n@@wikirules@@\n"


class ApiAccess:
    batch_size = 50

    def __init__(self, http: Http) -> None:
        self._http = http

    def look_up(self, titles: Sequence[str], *, text: bool) -> Listing:
        wanted = {"prop": "info|revisions", **_TEXT} if text else {"prop": "info"}
        listing = self._listing({"titles": "|".join(titles), "redirects": "1", **wanted})
        for title in titles:
            page = listing.find(title)
            if not listing.answers(title) or (text and page and page.revision is None):
                raise WikiError(f"{self._http.wiki} left {title} out of its reply")
        return listing

    def look_up_ids(self, page_ids: Sequence[int]) -> Listing:
        return self._listing({"pageids": "|".join(map(str, page_ids)), "prop": "info"})

    def linked_from(self, title: str) -> Listing:
        links = {"generator": "links", "gplnamespace": "0", "gpllimit": "500"}
        return self._listing({"titles": title, "redirects": "1", "prop": "info", **links})

    def history(self, title: str, after: int | None) -> Iterator[Revision]:
        for reply in self._replies({"titles": title, "prop": "revisions", "rvlimit": "50", **_TEXT}):
            if not any(page.revisions for page in reply.pages):
                raise WikiError(f"{self._http.wiki} left the history of {title} out of its reply")
            for revision in reply.pages[0].texts(self._http.wiki):
                if revision.source.revision == after:
                    return
                yield revision

    def expand(self, calls: Sequence[tuple[str, str]]) -> list[str]:
        # All pages share one request, so a call that names its own page has the name filled in first.
        text = _SEPARATOR.join(call.replace("{{PAGENAME}}", title) for title, call in calls)
        expansion = self._call({"action": "expandtemplates", "prop": "wikitext", "text": text}).expandtemplates
        expanded = (expansion.star if expansion.wikitext is None else expansion.wikitext) if expansion else None
        parts = [] if expanded is None else expanded.split(_SEPARATOR.strip())
        if len(parts) != len(calls):
            raise WikiError(f"{self._http.wiki} did not expand the rule-number template")
        return [part.strip() for part in parts]

    def _listing(self, query: Mapping[str, str]) -> Listing:
        listing = Listing()
        for reply in self._replies(query):
            if reply.query:
                listing.respellings |= {each.source: each.target for each in reply.query.normalized}
                listing.redirects |= {each.source: each.target for each in reply.query.redirects}
            for page in reply.pages:
                self._add(page, listing)
        return listing

    def _add(self, page: ApiPage, listing: Listing) -> None:
        if page.is_absent:
            listing.missing.add(page.title)
        elif page.title and page.pageid:
            # A long reply is continued, and then repeats each page with or without its text.
            known = listing.pages.get(page.title) or Remote(page.title, page.pageid, page.lastrevid, page.touched)
            for revision in page.texts(self._http.wiki)[:1]:
                known = known._replace(revision=revision, revision_id=revision.source.revision)
            listing.pages[page.title] = known

    def _replies(self, query: Mapping[str, str]) -> Iterator[Reply]:
        seen: list[dict[str, str]] = []
        contents: set[int] = set()
        continuation: dict[str, str] = {}
        while True:
            reply = self._call({"action": "query", **query, **continuation})
            yield reply
            continuation = reply.continuation
            if not continuation:
                return
            contents.add(hash(repr(reply.query)))
            stalled = len(seen) - len(contents) >= _MOST_EMPTY_CONTINUATIONS
            if stalled or continuation in seen or len(seen) >= _MOST_CONTINUATIONS:
                raise WikiError(f"{self._http.wiki} keeps continuing its reply without getting anywhere")
            seen.append(continuation)

    def _call(self, parameters: Mapping[str, str]) -> Reply:
        replies: list[Reply] = []

        def is_final(response: Response) -> bool:
            is_json = response.text.lstrip().startswith(("{", "["))
            if response.status in _ABSENT_STATUSES or (not is_json and _SWITCHED_OFF in response.body):
                raise NoAccessError("api.php is missing or switched off")
            if is_passing(response):
                return False
            if response.status != 200:
                raise WikiError(f"{self._http.wiki}/api.php answered HTTP {response.status}")
            replies.append(_understood(response))
            return True

        # POST, since fifty Japanese titles overflow a URL.
        sent = {**parameters, "format": "json", "maxlag": "5"}
        self._http.request(f"{self._http.wiki}/api.php", sent, post=True, is_final=is_final)
        if error := replies[-1].error:
            if error.code in _REFUSALS:
                raise NoAccessError(f"api.php answered {error.code}")
            raise WikiError(f"{self._http.wiki}/api.php answered {error.code}: {error.info}")
        return replies[-1]


def _understood(response: Response) -> Reply:
    try:
        reply = decode_reply(response.text)
    except UnreadableError as error:
        is_html = response.text.lstrip().startswith("<")
        raise PassingFault("api.php sent HTML instead of JSON" if is_html else str(error)) from error
    if reply.error and reply.error.code in ("maxlag", "ratelimited"):
        raise PassingFault(f"the wiki is busy ({reply.error.code})")
    return reply
