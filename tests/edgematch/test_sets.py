"""Finding and downloading named sets. The server is the test's own, on the loopback interface."""

import hashlib
import socket
import tempfile
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import pytest

from edgematch.edges import sets
from edgematch.edges.formats import write_pieces
from edgematch.edges.generator import generate
from tests.edgematch.naive import needs_sets


@pytest.fixture
def server(tmp_path, monkeypatch):
    """Serves a generated puzzle under each name, and pins their checksums in place of the real."""
    state = SimpleNamespace(files={}, requests=[], cut_short=None, cache=tmp_path / "cache")
    for seed, name in enumerate(list(sets.SETS)):
        file = sets.file_of(name)
        data = state.files[file] = write_pieces(generate("3x3", None, None, seed)).encode()
        monkeypatch.setitem(sets.SETS, name, hashlib.sha256(data).hexdigest())

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            file = self.path.lstrip("/")
            state.requests.append(file)
            if file not in state.files:
                self.send_error(404)
                return
            self.send_response(200)
            self.send_header("Content-Length", str(len(state.files[file])))
            self.end_headers()
            self.wfile.write(state.files[file][: 10 if file == state.cut_short else None])

        def log_message(self, *_):
            pass

    (tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "scratch"))
    monkeypatch.setattr(sets, "cache_folder", lambda: state.cache)
    monkeypatch.delenv("PENTOMATA_SETS", raising=False)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Handler) as http:
        state.url = f"http://127.0.0.1:{http.server_port}"
        monkeypatch.setattr(sets, "ORIGIN", state.url)
        threading.Thread(target=http.serve_forever, args=(0.01,)).start()
        yield state
        http.shutdown()


def test_a_download_fills_the_cache_once_and_mends_it(cli, server):
    assert "edges download" in cli("edges", "show", "clue1").refusal()
    assert server.requests == []
    assert cli("edges", "download").status == 0
    assert {path.name: path.read_bytes() for path in server.cache.iterdir()} == server.files
    assert cli("edges", "show", "clue1", "--json").json()["pieces"] == 9
    (server.cache / "clue2.txt").write_text("damaged")
    server.requests.clear()
    assert cli("edges", "download", "--mirror", server.url + "/").status == 0
    assert server.requests == ["clue2.txt"]
    assert (server.cache / "clue2.txt").read_bytes() == server.files["clue2.txt"]


@pytest.mark.parametrize("fault", ["missing", "corrupt", "cut short"])
def test_a_failed_download_leaves_nothing(cli, server, tmp_path, fault):
    if fault == "missing":
        del server.files["clue3.txt"]
    elif fault == "corrupt":
        server.files["clue3.txt"] += b"0 0 1 1\n"
    else:
        server.cut_short = "clue3.txt"
    status, _, error = cli("edges", "download")
    assert status == 1 and "clue3.txt" in error and len(error.splitlines()) == 1
    assert list(tmp_path.rglob("*")) == [tmp_path / "scratch"]


def test_the_variable_comes_before_the_cache(cli, server, tmp_path, monkeypatch):
    cli("edges", "download")
    (tmp_path / "clue1.txt").write_text(write_pieces(generate("4x4", None, None, 1)))
    monkeypatch.setenv("PENTOMATA_SETS", str(tmp_path))
    counts = [cli("edges", "show", name, "--json").json()["pieces"] for name in ("clue1", "clue2")]
    assert counts == [16, 9]


@needs_sets
@pytest.mark.parametrize("name", sets.SETS)
def test_the_pinned_checksums(name):
    assert hashlib.sha256(sets.find_set(name).read_bytes()).hexdigest() == sets.SETS[name]


def test_a_server_that_never_answers_ends_the_download(cli, server, monkeypatch):
    monkeypatch.setattr(sets, "_SECONDS_OF_SILENCE", 0.05)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        mirror = f"http://127.0.0.1:{silent.getsockname()[1]}"
        status, _, error = cli("edges", "download", "--mirror", mirror)
    assert status == 1 and "Cannot download" in error
