"""One JSON request, with its time limit, size limit and retries."""

import json
import time
from collections.abc import Callable, Mapping
from importlib.metadata import version
from typing import Any, TypeVar

import requests
from urllib3.exceptions import HTTPError, InvalidHeader
from urllib3.util import Retry

from yunhan.engine.search.cache import DAY
from yunhan.engine.search.limits import Limits
from yunhan.engine.search.settings import Web
from yunhan.engine.search.source import SearchError, Unavailable

T = TypeVar("T")

MAX_REPLY = 2 << 20  # bytes, after decompression
_BACKOFF = 0.5  # seconds before the first retry; it doubles
_PASSING = {408, 429, 500, 502, 503, 504}


class Busy(SearchError):
    """A failure that may pass."""


class Client:
    def __init__(self, url: str, host: str, contact: str, web: Web, limits: Limits) -> None:
        self._url, self._host, self._web, self._limits = url, host, web, limits
        self._session = requests.Session()
        operator = f" ({contact})" if contact else ""
        agent = f"Yunhan/{version('yunhan')}{operator} python-requests/{requests.__version__}"
        self._session.headers["User-Agent"] = agent
        # To follow a redirect would send the user's words to an address that they did not choose.
        self._session.get_redirect_target = lambda resp: None  # type: ignore[method-assign]

    def get(self, parameters: Mapping[str, str], read: Callable[[Any], T], repair: str) -> T:
        """What `read` makes of the reply. `repair` is the advice for a refusal or a strange one."""
        if self._web.offline:
            raise Unavailable("search is offline, and the cache holds no answer")
        for attempt in range(self._web.retries + 1):
            with self._limits.request():
                try:
                    return self._attempt(parameters, read, repair)
                except Busy as error:
                    cause = error
                    if attempt < self._web.retries:
                        self._limits.pause(_BACKOFF * 2**attempt)
                except SearchError as error:
                    raise SearchError(f"{self._host} {error}") from None
        raise Unavailable(f"{self._host} {cause}; try later")

    def _attempt(self, parameters: Mapping[str, str], read: Callable[[Any], T], repair: str) -> T:
        timeout = self._web.timeout
        deadline = time.monotonic() + timeout
        body = bytearray()
        try:
            with self._session.get(
                self._url, params=parameters, timeout=timeout, stream=True
            ) as reply:
                if wait := _retry_after(reply.headers.get("Retry-After", "")):
                    self._limits.pause(wait)
                _check(reply.status_code, repair)
                # `timeout` bounds each read, which a reply that drips would outlast.
                while chunk := reply.raw.read1(1 << 16, decode_content=True):
                    body += chunk
                    if len(body) > MAX_REPLY:
                        raise SearchError(f"sent a reply of over {MAX_REPLY >> 20} MB")
                    if time.monotonic() > deadline:
                        raise requests.Timeout
        except (requests.RequestException, HTTPError) as error:
            if time.monotonic() >= deadline:
                raise Busy(f"did not answer within {timeout:g} s") from None
            raise Busy(f"could not be reached or broke off ({type(error).__name__})") from None
        try:
            return read(json.loads(body))
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise SearchError(f"sent something other than search results; {repair}") from None


def _check(status: int, repair: str) -> None:
    if status in _PASSING:
        raise Busy(f"answered HTTP {status}")
    if 300 <= status < 400:
        raise SearchError(f"redirects (HTTP {status}); give --web the address that it leads to")
    if status != 200:
        raise SearchError(f"answered HTTP {status}; {repair}")


def _retry_after(header: str) -> float:
    try:
        return min(Retry().parse_retry_after(header), DAY)
    except (InvalidHeader, ValueError, OverflowError):
        return 0.0
