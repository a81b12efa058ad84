import os
from contextlib import suppress
from typing import Annotated

import typer

from styleseam.cli.console import complain
from styleseam.extras import needs_extra
from styleseam.models.folder import load_model


def command(
    host: Annotated[
        str, typer.Option(help="The address to listen on. Any but loopback needs STYLESEAM_TOKEN.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    model: Annotated[str, typer.Option(help="A bundled model's name, or a model folder.")] = "prose",
) -> None:
    """Serve a web page to drop files on, and an HTTP API."""
    with needs_extra("web", "serve"):
        from styleseam.web.capacity import Limits
        from styleseam.web.server import choose_address, create_server, listen, url_of

    address = choose_address(host, port, os.environ.get("STYLESEAM_TOKEN", ""))
    loaded = load_model(model)
    loaded.scorer()
    with listen(address) as listener, suppress(KeyboardInterrupt):
        server = create_server(loaded, address, Limits())
        complain(f"open {url_of(listener)} in your browser; press Ctrl+C here to stop")
        server.run([listener])
