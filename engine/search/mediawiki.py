"""Any MediaWiki, through the parts of its API that need no extension."""

import html
import re
from collections.abc import Sequence
from typing import Any
from urllib.parse import quote

from yunhan.engine.search import snippets
from yunhan.engine.search.client import Busy, Client
from yunhan.engine.search.source import RESULTS, Page, SearchError, Unaskable

MAX_CONCURRENCY = 3
MAX_QUERY = 300

_REPAIR = "give --web the wiki's api.php address, and check that it can be read without a login"
_QUERY = {"action": "query", "format": "json", "formatversion": "2", "maxlag": "5"}
_PASSING = re.compile("maxlag|ratelimited|too-busy|backend-error")
# In a title these separate titles, start a section, or name another namespace or wiki.
_TITLE_SYNTAX = re.compile(r"[|#:<>\[\]{}_]")
_OPENING = 20_000  # characters of wikitext
_NESTING = 6
# Each is replaced by its group, and repeated so that nested ones go from the inside out.
_MARKUP = re.compile(
    r"<!--[^>]*-->|<ref[^<>]*/>|<ref[^<>]*>[^<]*</ref>|</?(?!ref)[a-zA-Z][^<>]*>|'{2,}"
    r"|\{\{[^{}]*\}\}|\{\|[^{}]*\|\}|\[\[(?:File|Image|Category|文件|图像|分类):[^\[\]]*\]\]"
    r"|\[\[(?!File:|Image:|文件:|图像:)(?:[^\[\]|]*\|)?([^\[\]|]*)\]\]"
    r"|-\{(?:[\w-]+:)?([^{};]*)(?:;[^{}]*)?\}-"
)


class MediaWiki:
    def __init__(self, name: str, client: Client) -> None:
        self.name = name  # the address of its api.php
        self._client = client

    def search(self, words: Sequence[str]) -> list[Page]:
        if not (query := snippets.query(words)):
            return []
        if len(query) > MAX_QUERY:
            raise Unaskable(f"the words are too long for a query of {MAX_QUERY} characters")
        # Without `srwhat`, a wiki that has no search extension looks only at titles.
        asked = {"list": "search", "srsearch": query, "srwhat": "text", "srprop": "snippet"}
        return self._client.get(_QUERY | asked | {"srlimit": str(RESULTS)}, self._results, _REPAIR)

    def article(self, title: str) -> Page | None:
        if _TITLE_SYNTAX.search(title):
            return None
        asked = {"titles": title, "redirects": "1", "converttitles": "1", "prop": "revisions"}
        opening = {"rvprop": "content", "rvslots": "main", "rvsection": "0"}
        return self._client.get(_QUERY | asked | opening, self._article, _REPAIR)

    def _results(self, reply: Any) -> list[Page]:
        found = _answer(reply)["search"]
        if not isinstance(found, list):
            raise TypeError
        if not found and (warning := reply.get("warnings", {}).get("search")):
            raise SearchError(f"did not finish the search ({str(warning)[:200]})")
        # A snippet is HTML, which without a search extension holds escaped wikitext.
        return [self._page(r["title"], html.unescape(plain(r["snippet"]))) for r in found]

    def _article(self, reply: Any) -> Page | None:
        answer = _answer(reply)
        redirects = answer.get("redirects", [])
        # A redirect to a section names a topic within the article, and one may leave the wiki.
        if any("tofragment" in each or "tointerwiki" in each for each in redirects):
            return None
        for page in answer["pages"]:
            if "revisions" in page and page["ns"] == 0:
                wikitext = page["revisions"][0]["slots"]["main"]["content"]
                return self._page(page["title"], wikitext, bool(redirects))
        return None

    def _page(self, title: str, wikitext: str, redirected: bool = False) -> Page:
        address = f"{self.name.removesuffix('api.php')}index.php?title={quote(title)}"
        return Page(title, html.unescape(plain(wikitext)).strip(), address, redirected)


def plain(wikitext: str) -> str:
    text = wikitext[:_OPENING]
    for _ in range(_NESTING):
        text = _MARKUP.sub(r"\1\2", text)
    return text


def _answer(reply: Any) -> Any:
    """MediaWiki reports errors with HTTP 200."""
    if error := reply.get("error"):
        message = f"reported {error['code']:.60} ({error.get('info', ''):.200})"
        raise Busy(message) if _PASSING.search(error["code"]) else SearchError(message)
    return reply["query"]
