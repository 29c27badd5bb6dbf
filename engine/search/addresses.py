"""From what a user writes after `--web` to a source."""

import os
import re
from pathlib import Path
from urllib.parse import quote, urlsplit

from yunhan.engine.search.index import DocumentIndex
from yunhan.engine.search.limits import Limits, Run
from yunhan.engine.search.settings import Web
from yunhan.engine.search.source import Source
from yunhan.kb.errors import InputError

WIKIPEDIA = "https://zh.wikipedia.org/w/api.php"

_WIKIMEDIA = re.compile(r"(^|\.)(wik(ipedia|tionary|imedia|isource|ibooks|inews|ivoyage))\.org$")


def open_source(web: Web, folder: Path, run: Run) -> tuple[Source, Limits | None]:
    """The source, with the limits on it if it is someone's server. This sends nothing."""
    address = WIKIPEDIA if web.source == "wikipedia" else str(web.source)
    if "://" in address:
        return _server(address, web, folder, run)
    if not (path := Path(address).expanduser()).is_file():
        raise InputError(
            f"cannot search {address!r}; use wikipedia, an http:// or https:// address,"
            " or a file made by `yunhan web index`"
        )
    return DocumentIndex(path), None


def _server(address: str, web: Web, folder: Path, run: Run) -> tuple[Source, Limits]:
    from yunhan.engine.search import mediawiki
    from yunhan.engine.search.client import Client
    from yunhan.engine.search.searxng import SearXNG

    try:
        url = urlsplit(address)
        if url.scheme not in ("http", "https") or not url.hostname or url.port == 0:
            raise ValueError
    except ValueError:
        raise InputError("a search address must look like https://host/path") from None
    host = url.netloc.rpartition("@")[2]  # a password must reach neither messages nor the cache
    contact = quote((web.contact or os.environ.get("YUNHAN_CONTACT", "")).strip(), "@:/+ ;?=&%")
    path = re.sub(r"/index\.php.*", "/api.php", url.path).rstrip("/")
    if _WIKIMEDIA.search(url.hostname):
        url, path = url._replace(scheme="https"), "/w/api.php"
        if not contact and not web.offline:
            raise InputError(
                "Wikimedia requires a contact with every request;"
                " put your email or web address in YUNHAN_CONTACT"
            )
    if wiki := path.endswith("api.php"):
        if web.concurrency > mediawiki.MAX_CONCURRENCY:
            raise InputError(f"a wiki takes at most {mediawiki.MAX_CONCURRENCY} requests at once")
        url = url._replace(query="")
    else:
        path = f"{path.removesuffix('/search')}/search"
    url = url._replace(path=path, fragment="")
    limits = Limits(web, folder, host, run)
    client = Client(url.geturl(), host, contact, web, limits)
    name = url._replace(netloc=host).geturl()
    return mediawiki.MediaWiki(name, client) if wiki else SearXNG(name, client), limits
