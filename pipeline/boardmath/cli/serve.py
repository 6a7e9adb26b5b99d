from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

import click

from boardmath.cli.options import out_option
from boardmath.cli.output import notice
from boardmath.dataset.output_folder import OutputFolder
from boardmath.errors import InputError


class _Handler(SimpleHTTPRequestHandler):
    """Serves the site, and the database and Parquet files that its downloads page links beside it."""

    def __init__(self, *arguments: Any, out: OutputFolder) -> None:
        self.out = out
        super().__init__(*arguments, directory=str(out.site))

    def translate_path(self, path: str) -> str:
        in_site = super().translate_path(path)
        beside = self.out.root / Path(in_site).relative_to(self.out.site)
        return str(beside) if beside == self.out.database or beside.parent == self.out.parquet else in_site

    def log_message(self, format: str, *args: Any) -> None:
        pass


@click.command()
@out_option
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    show_default=True,
    help="The port to serve on. 0 picks a free one.",
)
def command(out: Path, port: int) -> None:
    """Serve the reports and their downloads, on this machine only."""
    site = OutputFolder(out).site
    if not (site / "index.html").is_file():
        raise InputError(f"There is no site at {site}. Run `boardmath build`, or give its --out.")
    try:
        server = ThreadingHTTPServer(("127.0.0.1", port), partial(_Handler, out=OutputFolder(out.absolute())))
    except OSError as error:
        raise InputError(f"Port {port} is not free. Choose another with --port.") from error
    with server, suppress(KeyboardInterrupt):
        click.echo(f"http://127.0.0.1:{server.server_port}/")
        notice("Serving the reports. Press Ctrl+C to stop.")
        server.serve_forever()
