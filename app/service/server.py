"""Listening on a port, with uvicorn."""

import gc
import socket

import uvicorn
from starlette.types import ASGIApp

from yunhan.kb.errors import InputError


def listen(host: str, port: int) -> socket.socket:
    try:
        family, kind, protocol, _, address = min(
            socket.getaddrinfo(host, port, type=socket.SOCK_STREAM), key=lambda each: each[0]
        )
        bound = socket.create_server(address, family=family)
    except (OSError, UnicodeError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (")[0]
        raise InputError(
            f"cannot listen on {host}:{port}: {cause}; choose another --port or --host"
        ) from error
    # asyncio turns Nagle's delay off only on a socket that names its protocol.
    return socket.socket(family, kind, protocol, bound.detach())


def address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def collect_often() -> None:
    """Each edit strands a cached graph, which a command can leave lying and a server cannot.

    What is loaded by now stays for good, so collections need not walk it.
    """
    gc.collect()
    gc.freeze()
    gc.set_threshold(50_000, 2, 2)


def http_server(app: ASGIApp) -> uvicorn.Server:
    """It keeps no access log, which would hold the words that users look up."""
    config = uvicorn.Config(
        app,
        http="h11",  # httptools, which uvicorn takes if it is installed, holds headers of any size
        ws="none",
        log_level="warning",
        access_log=False,
        server_header=False,
        timeout_keep_alive=75,  # past a proxy's usual 60 s, so that the caller closes first
        timeout_graceful_shutdown=10,
    )
    return uvicorn.Server(config)
