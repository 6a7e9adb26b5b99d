import os
import signal
import socket
import subprocess
import sys
from pathlib import Path

import click

from boardmath.cli.options import configs_option, out_option, scheduler_option
from boardmath.cli.output import notice
from boardmath.dataset.output_folder import OutputFolder
from boardmath.errors import InputError

LOOPBACK = "127.0.0.1"
_DAGSTER_SETTINGS = "telemetry:\n  enabled: false\nnux:\n  enabled: false\n"


@click.command()
@configs_option
@out_option
@click.option("--port", type=click.IntRange(1, 65535), default=3000, show_default=True)
@scheduler_option
def command(configs: Path | None, out: Path, port: int, scheduler: str | None) -> None:
    """Start the Dagster UI, on this machine only."""
    home = OutputFolder(out).work.resolve() / "dagster"
    try:
        socket.create_server((LOOPBACK, port)).close()
    except OSError as error:
        raise InputError(f"Port {port} is not free. Choose another with --port.") from error
    try:
        home.mkdir(parents=True, exist_ok=True)
        (home / "dagster.yaml").write_text(_DAGSTER_SETTINGS, encoding="utf-8")
    except OSError as error:
        raise InputError(f"Can't write to {out}: {error.strerror}.") from error
    environment = os.environ | {
        "DAGSTER_HOME": str(home),
        "BOARDMATH_CONFIGS": str(configs.resolve()) if configs else "",
        "BOARDMATH_OUT": str(out.resolve()),
        "BOARDMATH_SCHEDULER": scheduler or "",
    }
    dagster = [
        sys.executable,
        "-W",
        "ignore:Function `dev_command`",
        "-m",
        "dagster",
        "dev",
        "-m",
        "boardmath.orchestration.definitions",
    ]
    dagster += ["--host", LOOPBACK, "--port", str(port), "--log-level", "warning"]
    notice(
        f'Starting the Dagster UI at http://{LOOPBACK}:{port}/asset-groups. Click "Materialize all" there.'
    )
    if sys.platform == "win32":
        sys.exit(subprocess.call(dagster, env=environment))
    # Dagster turns SIGTERM into SIGINT, which a process started in the background ignores.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    os.execve(sys.executable, dagster, environment)
