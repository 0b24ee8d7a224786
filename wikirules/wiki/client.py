"""A wiki, by the best way in that it offers."""

from collections.abc import Iterator, Sequence
from types import TracebackType
from typing import Self

from msgspec.structs import replace

from wikirules.errors import InputError, UnreadableError, WikiError
from wikirules.files import tidy
from wikirules.model import Revision, Source
from wikirules.sources.capture import Capture
from wikirules.sources.forms import read_text
from wikirules.sources.urls import checked_url, page_url, read_url, wiki_address
from wikirules.wiki.api import ApiAccess
from wikirules.wiki.fallback import ExportAccess, RawAccess
from wikirules.wiki.http import Http
from wikirules.wiki.listing import Access, Listing, NoAccessError


class Wiki:
    def __init__(self, url: str, delay: float) -> None:
        self.address = wiki_address(checked_url(url))
        self.http = Http(self.address, delay)
        self._ways_in: list[Access] = [ApiAccess(self.http), ExportAccess(self.http), RawAccess(self.http)]
        self._has_answered = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: TracebackType | None) -> None:
        self.http.close()
        if isinstance(error, NoAccessError):
            raise WikiError(f"{self.address} stopped answering part-way: {error}") from error

    @property
    def access(self) -> Access:
        return self._ways_in[0]

    @property
    def has_api(self) -> bool:
        return isinstance(self.access, ApiAccess)

    def batches(self, titles: Sequence[str], *, text: bool) -> Iterator[tuple[int, Listing]]:
        """Each request's answer, with how many titles it covers."""
        start = 0
        while start < len(titles):
            batch = titles[start : start + self.access.batch_size]
            try:
                listing = self.access.look_up(batch, text=text)
            except NoAccessError:
                if self._has_answered:
                    raise
                del self._ways_in[0]
                continue
            self._has_answered = True
            start += len(batch)
            yield len(batch), listing

    def look_up(self, titles: Sequence[str], *, text: bool) -> Listing:
        whole = Listing()
        for _, listing in self.batches(titles, text=text):
            whole.update(listing)
        return whole


def fetch_url(url: str, delay: float) -> list[Capture]:
    """The page, old revision, diff or undo that a URL shows."""
    request = read_url(url)
    with Wiki(request.wiki, delay) as wiki:
        if request.is_diff or (request.revision and "direction=" in url):
            response = wiki.http.request(url, {})
            if response.status != 200:
                raise WikiError(f"{url}: HTTP {response.status}")
            try:
                return read_text(tidy(response.text), request.title or url)
            except UnreadableError as error:
                # A sound page that only refuses the undo is the caller's mistake; anything else is the wiki's.
                raise (error.at(url) if "mw-undo-failure" in response.text else WikiError(f"{url}: {error}")) from error
        if request.revision:
            text = RawAccess(wiki.http).raw({"oldid": request.revision, "title": request.title or ""})
            number = int(request.revision) if request.revision.isdecimal() else None
            source = Source(request.title and page_url(wiki.address, request.title), number)
            if text is not None:
                return [Capture(Revision(request.title or url, text, source))]
        elif request.title:
            listing = wiki.look_up([request.title], text=True)
            if (page := listing.find(request.title)) and page.revision:
                aliases = listing.trail(request.title)[:-1]
                redirects = [Revision(alias, f"#REDIRECT[[{page.title}]]") for alias in aliases]
                return [Capture(each) for each in (replace(page.revision, first_line=1), *redirects)]
    raise InputError(f"{url}: the wiki has no such page or revision")
