"""`yunhan serve`."""

from typing import Annotated

from typer import Option

from yunhan.cli.options import EngineOptions, with_groups
from yunhan.cli.terminal import note


@with_groups
def serve(
    *,
    port: Annotated[int, Option(min=0, max=65535, help="0 picks a free port.")] = 8000,
    host: Annotated[str, Option(help="Any address but loopback needs a token.")] = "127.0.0.1",
    token: Annotated[
        str | None,
        Option(envvar="YUNHAN_TOKEN", show_envvar=True, help="A secret that callers must send."),
    ] = None,
    read_only: Annotated[bool, Option("--read-only", help="Refuse every edit.")] = False,
    engine: EngineOptions,
) -> None:
    """Start the browser workbench and the HTTP API."""
    from yunhan.service.access import Access
    from yunhan.service.application import create_app
    from yunhan.service.server import address_of, collect_often, http_server, listen

    access = Access(host, token, read_only)
    with listen(host, port) as listener:
        judge = engine.engine()
        # A fault of the analyser or the model shows now, and the first request is as quick as any.
        judge.judge("猫在睡觉。", "猫在睡觉。")
        server = http_server(create_app(judge, access))
        collect_often()
        address = address_of(listener)
        note(f"The workbench is at {address} and the API is described at {address}/openapi.json")
        use = "Only reading" if read_only else "Edits go to"
        note(f"{use} {judge.kb.store.name}; Ctrl-C stops")
        server.run([listener])
