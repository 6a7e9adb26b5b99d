import os
import re
import socket
import subprocess
import sysconfig
import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from subprocess import PIPE, STDOUT
from threading import Thread
from urllib.parse import urlencode

import click

from boardmath.cli.options import configs_option, out_option, scheduler_option
from boardmath.cli.output import notice
from boardmath.core.processes import end_process
from boardmath.dataset.output_folder import OutputFolder
from boardmath.errors import BuildError, InputError

LOOPBACK = "127.0.0.1"
# The list beside the graph shows the state of what is published, however small the graph is drawn.
_OPENING_PAGE = "asset-groups?" + urlencode({"open-nodes[0]": "global@global:published"})
_LOG_ENTRY = re.compile(rb"(\x1b\[\d+m)?\d{4}-\d\d-\d\d \S+ \S+ - (\x1b\[\d+m)?(?P<logger>[\w.]+)|Traceback")
_MENDED = "The configs have no mistakes now."


@click.command()
@configs_option
@out_option
@click.option("--port", type=click.IntRange(1, 65535), default=3000, show_default=True)
@scheduler_option
def command(configs: Path | None, out: Path, port: int, scheduler: str | None) -> None:
    """Start the Dagster UI, on this machine only."""
    try:
        socket.create_server((LOOPBACK, port)).close()
    except OSError as error:
        raise InputError(f"Port {port} is not free. Choose another with --port.") from error
    from boardmath.orchestration.history import start_history

    try:
        home = start_history(OutputFolder(out))
    except OSError as error:
        raise InputError(f"Can't write to {out}: {error.strerror}.") from error
    environment = os.environ | {
        "DAGSTER_HOME": str(home),
        "BOARDMATH_CONFIGS": str(configs.resolve()) if configs else "",
        "BOARDMATH_OUT": str(out.resolve()),
        "BOARDMATH_SCHEDULER": scheduler or "",
    }
    shared = ["--module-name", "boardmath.orchestration.definitions"]
    shared += ["--log-level", "warning", "--code-server-log-level", "warning"]
    scripts = Path(sysconfig.get_path("scripts"))
    serving = [f"--host={LOOPBACK}", f"--port={port}", "--dagster-log-level=warning"]
    services = [[str(scripts / "dagster-webserver"), *serving], [str(scripts / "dagster-daemon"), "run"]]
    address = f"http://{LOOPBACK}:{port}/{_OPENING_PAGE}"
    notice(f'Starting the Dagster UI. Open this page, and click "Materialize all" there:\n{address}')
    running = [
        subprocess.Popen([*each, *shared], env=environment, stdout=PIPE, stderr=STDOUT) for each in services
    ]
    relays = [Thread(target=_relay, args=[service.stdout], daemon=True) for service in running]
    try:
        for relay in relays:
            relay.start()
        for news in _news_of(configs):
            if news:
                notice(news)
            if any(service.poll() is not None for service in running):
                break
            time.sleep(1)
    finally:
        for service in running:
            if service.poll() is None:
                end_process(service.pid)
    for relay in relays:
        relay.join(1)
    raise BuildError("Dagster stopped. Its messages are above.")


def _news_of(configs: Path | None) -> Iterator[str | None]:
    """The configs' mistakes whenever they change, and otherwise None."""
    from boardmath.games import CATALOG

    state, told = "", ""
    while True:
        mistakes = told
        if CATALOG.state(configs) != state:
            survey = CATALOG.survey(configs)
            state, mistakes = survey.state, survey.mistakes()
        if mistakes == told:
            yield None
        else:
            yield f"{mistakes}\nNothing can be published until that is mended." if mistakes else _MENDED
        told = mistakes


def _relay(messages: Iterable[bytes]) -> None:
    """Ctrl-C reaches the services too. Through us, their tracebacks are silenced with ours."""
    is_of_a_run = False
    for line in messages:
        if entry := _LOG_ENTRY.match(line):
            is_of_a_run = entry["logger"] == b"dagster"
        # A run's log is in the UI. Here, a traceback for each of its steps would bury the mistake.
        if is_of_a_run and b" - RUN_FAILURE - " in line and b" - check_configs - " not in line:
            notice("A run failed. Its log is on the UI's page Runs.")
        elif not is_of_a_run and b"No heartbeat received" not in line:  # Dagster has only replaced a helper
            click.echo(line, err=True, nl=False)
