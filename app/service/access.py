"""Who may call the service, and how much one call may send."""

import hmac
import ipaddress
import re
from dataclasses import dataclass, field

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from yunhan.kb.errors import InputError
from yunhan.service.replies import Refusal

MAX_BODY = 10_000_000
MAX_REQUESTS = 256
_SHORTEST_TOKEN = 16
_HOST = re.compile(r"\[(.+)\](?::\d+)?|([^:]+)(?::\d+)?")
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
    " base-uri 'none'; form-action 'none'; frame-ancestors 'none';"
    " require-trusted-types-for 'script'; trusted-types figure"
)
_HEADERS = [
    (b"content-security-policy", _POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
    (b"cross-origin-resource-policy", b"same-origin"),
    (b"cross-origin-opener-policy", b"same-origin"),
    (b"cache-control", b"no-cache"),
]


@dataclass(frozen=True, slots=True)
class Access:
    host: str = "127.0.0.1"
    token: str | None = field(default=None, repr=False)
    read_only: bool = False

    def __post_init__(self) -> None:
        if self.token is None:
            if not is_loopback(self.host):
                raise InputError(
                    f"other machines can reach --host {self.host!r}, so it needs a token; set"
                    f" YUNHAN_TOKEN to a secret of {_SHORTEST_TOKEN} characters or more"
                )
        elif not re.fullmatch(f"[!-~]{{{_SHORTEST_TOKEN},}}", self.token):
            raise InputError(
                f"a token has {_SHORTEST_TOKEN} or more ASCII characters and no spaces;"
                " `openssl rand -hex 16` makes one"
            )


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


class Gate:
    """Refuses a request before any handler sees it, and puts the browser's rules on each reply."""

    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app, self._access = app, access
        self._open_requests = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)

        async def send_with_rules(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_HEADERS]
            await send(message)

        try:
            self._admit(scope["path"], Headers(scope=scope))
        except Refusal as refusal:
            return await refusal.reply()(scope, receive, send_with_rules)
        self._open_requests += 1
        try:
            await self._app(scope, _bounded(receive), send_with_rules)
        finally:
            self._open_requests -= 1

    def _admit(self, path: str, headers: Headers) -> None:
        host, token = headers.get("host", ""), self._access.token
        named = _HOST.fullmatch(host)
        # A site can point its own name at 127.0.0.1. It cannot know a token.
        if not token and not (named and is_loopback(named[1] or named[2])):
            raise Refusal(403, "without a token, call this server localhost or 127.0.0.1", "Host")
        if headers.get("origin") not in (None, f"http://{host}", f"https://{host}"):
            raise Refusal(403, "pages of other sites may not call this server", "Origin")
        if path.startswith("/api/"):
            # Browsers send no Origin for an image or a script.
            if headers.get("sec-fetch-site") not in (None, "same-origin", "none"):
                raise Refusal(403, "pages of other sites may not call this server", "Origin")
            if token and path != "/api/health" and not _bears(headers, token):
                raise Refusal(401, "send the server's token: Bearer TOKEN", "Authorization")
        if int(headers.get("content-length", 0)) > MAX_BODY:
            raise _too_large()
        if self._open_requests >= MAX_REQUESTS:
            raise Refusal.busy()


def _bears(headers: Headers, token: str) -> bool:
    scheme, _, given = headers.get("authorization", "").partition(" ")
    return scheme.lower() == "bearer" and hmac.compare_digest(given.encode(), token.encode())


def _bounded(receive: Receive) -> Receive:
    """A body that comes in chunks states no length."""
    size = 0

    async def counting() -> Message:
        nonlocal size
        message = await receive()
        size += len(message.get("body", b""))
        if size > MAX_BODY:
            raise _too_large()
        return message

    return counting


def _too_large() -> Refusal:
    return Refusal(413, f"the body is over {MAX_BODY // 10**6} MB; send it in parts", "body")
