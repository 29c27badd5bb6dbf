"""A SearXNG server, which passes a query on to engines such as Baidu and Bing."""

from collections.abc import Sequence
from typing import Any

from yunhan.engine.search import snippets
from yunhan.engine.search.client import Busy, Client
from yunhan.engine.search.source import RESULTS, Page

_REPAIR = (
    "SearXNG needs json under search.formats in its settings.yml,"
    " and a wiki's address must end in api.php"
)
_SNIPPET = 2_000  # characters


class SearXNG:
    def __init__(self, name: str, client: Client) -> None:
        self.name = name
        self._client = client

    def search(self, words: Sequence[str]) -> list[Page]:
        if not (query := snippets.query(words)):
            return []
        asked = {"q": query, "format": "json", "language": "zh-CN"}
        return self._client.get(asked, _results, _REPAIR)

    def article(self, title: str) -> Page | None:
        return None


def _results(reply: Any) -> list[Page]:
    found = reply["results"]
    if not isinstance(found, list):
        raise TypeError
    if not found and (silent := reply.get("unresponsive_engines")):
        raise Busy(f"got no answer from its engines ({str(silent)[:200]})")
    return [
        Page(_prose(result.get("title")), _prose(result.get("content")), result["url"])
        for result in found[:RESULTS]
        # An address may become a link, so it must not be a script.
        if (result.get("url") or "").startswith(("http://", "https://"))
    ]


def _prose(value: Any) -> str:
    return str((value or "").strip()[:_SNIPPET])
