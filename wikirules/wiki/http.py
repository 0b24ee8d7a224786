"""Requests that are spaced out, bounded in time and size, and retried only so often."""

import time
from collections.abc import Callable, Mapping
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import NamedTuple
from urllib.parse import urljoin

import requests
import urllib3

from wikirules import limits
from wikirules.errors import WikiError
from wikirules.sources.urls import site_of
from wikirules.version import __version__

USER_AGENT = f"wikirules/{__version__} (keeps a copy of keyword-action rules; read-only) python-requests"

_ATTEMPTS = 4
_REDIRECTS = 5
_SILENCE_SECONDS = 20
_REPLY_SECONDS = 120
_LONGEST_WAIT_SECONDS = 600
_PASSING_STATUSES = {408, 429, 500, 502, 503, 504}


class Response(NamedTuple):
    status: int
    headers: Mapping[str, str]
    body: bytes

    @property
    def text(self) -> str:
        return self.body.decode(errors="replace").replace("\ufeff", "")


class PassingFault(Exception):
    """Something that may well work on the next try."""


class Http:
    def __init__(self, wiki: str, delay: float, sleep: Callable[[float], None] = time.sleep) -> None:
        self.wiki = wiki
        self.requests = 0
        self._delay = delay
        self._sleep = sleep
        self._wait = 0.0
        self._last_reply = 0.0
        self._session = requests.Session()
        self._session.headers["User-Agent"] = USER_AGENT
        self._moved: dict[str, str] = {}

    def close(self) -> None:
        self._session.close()

    def request(
        self,
        url: str,
        parameters: Mapping[str, str],
        *,
        post: bool = False,
        is_final: Callable[[Response], bool] = lambda response: not is_passing(response),
    ) -> Response:
        """`is_final` may also raise `PassingFault`, to name the cause of a retry."""
        cause = ""
        for attempt in range(_ATTEMPTS):
            asked_to_wait = 0.0
            try:
                response = self._following_redirects(url, parameters, post)
                asked_to_wait = _retry_after(response)
                if response.status == 403:
                    raise WikiError(
                        f"{self.wiki} refused the request (HTTP 403), as it does with scrapers it finds too eager. "
                        "Wait at least five minutes and use a longer --delay, or load saved pages with `sync --from`"
                    )
                if is_final(response):
                    return response
                cause = f"HTTP {response.status}"
            except PassingFault as fault:
                cause = str(fault)
            except (requests.RequestException, urllib3.exceptions.HTTPError, OSError) as error:
                cause = _describe(error)
            if asked_to_wait > _LONGEST_WAIT_SECONDS:
                raise WikiError(f"{self.wiki} asks for a wait of {asked_to_wait:.0f} s ({cause}); try again later")
            self._wait = max(self._delay * 2 ** (attempt + 1), asked_to_wait)
        raise WikiError(f"{self.wiki} could not be read after {_ATTEMPTS} tries: {cause}")

    def _following_redirects(self, url: str, parameters: Mapping[str, str], post: bool) -> Response:
        """By hand, because requests would turn a POST into a GET, skip the delay, and go to any host."""
        target = self._moved.get(url, url)
        for _ in range(_REDIRECTS):
            response = self._send(target, parameters, post)
            if response.status not in (301, 302, 303, 307, 308):
                return response
            try:
                target = urljoin(target, response.headers.get("Location", ""))
                leaves_site = site_of(target) != site_of(self.wiki)
            except ValueError:
                leaves_site = True
            if leaves_site:
                raise WikiError(f"{self.wiki} redirects to another site, {target}; if that is the wiki, give its URL")
            if post:
                self._moved[url] = target
            else:
                parameters = {}
        raise WikiError(f"{self.wiki} redirects in a loop")

    def _send(self, url: str, parameters: Mapping[str, str], post: bool) -> Response:
        if self.requests and (remaining := self._wait - (time.monotonic() - self._last_reply)) > 0:
            self._sleep(remaining)
        self.requests += 1
        self._wait = self._delay
        try:
            with self._session.request(
                "POST" if post else "GET",
                url,
                params=None if post else parameters,
                data=parameters if post else None,
                timeout=_SILENCE_SECONDS,
                allow_redirects=False,
                stream=True,
            ) as response:
                return Response(response.status_code, response.headers, self._body(response))
        finally:
            self._last_reply = time.monotonic()

    def _body(self, response: requests.Response) -> bytes:
        deadline = time.monotonic() + _REPLY_SECONDS
        body = bytearray()
        # read1 returns what has come so far, so a reply that only trickles still meets the deadline.
        while chunk := response.raw.read1(64 * 1024, decode_content=True):
            body += chunk
            if len(body) > limits.REPLY_BYTES:
                raise WikiError(f"{self.wiki} sent a reply over the limit of {limits.REPLY_BYTES >> 20} MB")
            if time.monotonic() > deadline:
                raise WikiError(f"{self.wiki} took more than {_REPLY_SECONDS} s over one reply")
        return bytes(body)


def is_passing(response: Response) -> bool:
    return response.status in _PASSING_STATUSES


def _retry_after(response: Response) -> float:
    value = response.headers.get("Retry-After", "").strip()
    try:
        return (
            float(int(value))
            if value.isdecimal()
            else (parsedate_to_datetime(value) - datetime.now(UTC)).total_seconds()
        )
    except (ValueError, TypeError, OverflowError):
        return 0


def _describe(error: Exception) -> str:
    if isinstance(error, requests.Timeout | urllib3.exceptions.TimeoutError):
        return f"no answer in {_SILENCE_SECONDS} s"
    if isinstance(error, requests.exceptions.SSLError):
        return "its TLS certificate or handshake failed"
    return "no connection" if isinstance(error, requests.ConnectionError) else "the reply was cut off or garbled"
