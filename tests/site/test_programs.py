import socket
import sys

import pytest

from boardmath.site.programs import started
from tests.support import run

CONNECT_AND_WAIT = "import socket, sys; socket.create_connection(('127.0.0.1', sys.argv[1])).recv(1)"
START_ANOTHER = "import subprocess, sys; subprocess.run(sys.argv[1:])"


def test_when_vl_convert_crashes_the_build_says_that_the_dataset_is_published(
    project, plain_quarto, tmp_path, monkeypatch
):
    (tmp_path / "vl_convert.py").write_text("import os, signal; os.kill(os.getpid(), signal.SIGKILL)")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setattr("boardmath.site.vega.user_cache", lambda: tmp_path)
    project.edit("pocket", "20", "30")
    result = run("build", *project.arguments)
    assert result.exit_code == 1
    assert all(words in result.stderr for words in ("vl_convert", "crashed", "The dataset is published"))
    assert "Traceback" not in result.stderr
    assert project.sql("SELECT max(amount) FROM puzzles.change_counts") == [(30,)]


def test_an_interrupt_stops_a_program_and_those_that_it_started():
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(60)
        inner = [sys.executable, "-c", CONNECT_AND_WAIT, str(server.getsockname()[1])]
        with pytest.raises(KeyboardInterrupt), started("It", [sys.executable, "-c", START_ANOTHER, *inner]):
            connection, _ = server.accept()
            raise KeyboardInterrupt
    with connection:
        connection.settimeout(60)
        assert connection.recv(1) == b""
